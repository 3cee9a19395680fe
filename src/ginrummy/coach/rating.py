"""A rating from the losses of a player's decisions. `rating-check --fit` makes its scale."""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from math import log, sqrt
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ginrummy.coach.leaks import JudgedHand

if TYPE_CHECKING:
    from numpy import ndarray

PATH = Path(__file__).with_name("rating.json")
EXPERT = 2000
FEWEST_DECISIONS = 40
HALF_LIFE = 500  # decisions, after which a hand counts half as much

_ELO = 400 / log(10)  # rating points for one unit of log-odds
_Z_95 = 1.96
_UNSEEN_LOSS = 6.0  # points: the spread allows for one more such mistake than was made


class Scale(NamedTuple):
    weights: str  # the version that it was fitted to
    slope: float  # rating points for each point lost per decision
    misfit: float  # the spread of that slope among styles of play, as a share of it
    levels: dict[str, int]  # by their results against Expert


class Rating(NamedTuple):
    value: int
    low: int  # of the 95% interval
    high: int

    @property
    def against_expert(self) -> float:
        return share_won(self.value)


class Sample(NamedTuple):
    """A hand's unaided decisions, and what they lost in the points of a Standard hand."""

    decisions: int
    loss: float
    finished: bool

    @staticmethod
    def of(hand: JudgedHand) -> "Sample":
        loss = sum(mistake.loss for mistake in hand.mistakes if not mistake.aided)
        return Sample(hand.unaided, loss / hand.stake, hand.finished)


@cache
def scale() -> Scale:
    return Scale(**json.loads(PATH.read_text("utf-8")))


def save(fitted: Scale) -> None:
    PATH.write_text(json.dumps(fitted._asdict(), indent=2) + "\n", "utf-8")
    scale.cache_clear()


def share_won(value: float) -> float:
    """Of Standard matches against Expert."""
    return float(1 / (1 + 10 ** ((EXPERT - value) / 400)))


def value_of(share: float) -> float:
    return EXPERT + _ELO * log(share / (1 - share))


def decisions_needed(hands: Iterable[JudgedHand]) -> int:
    return max(0, FEWEST_DECISIONS - sum(hand.unaided for hand in hands if hand.finished))


def rate(hands: Sequence[JudgedHand]) -> Rating | None:
    """`hands` are oldest first."""
    return rate_after(hands, [len(hands)])[0]


def rate_after(hands: Sequence[JudgedHand], ends: Iterable[int]) -> list[Rating | None]:
    """The rating as it stood after so many of the hands."""
    import numpy as np  # only now, so that the server's page is up sooner

    samples = np.array([*map(Sample.of, hands)], float).reshape(-1, 3)
    return [_rate(*samples[:end].T) for end in ends]


def _rate(decisions: "ndarray", losses: "ndarray", finished: "ndarray") -> Rating | None:
    played = decisions * finished
    if played.sum() < FEWEST_DECISIONS:
        return None
    weights = 0.5 ** ((played.sum() - played.cumsum()) / HALF_LIFE)
    # A hand that was left counts only against the player, and ages no other. Else it would pay
    # to make a hand's easy first moves and no more.
    usual = weights @ (losses * finished) / (weights @ played)
    weights *= (finished > 0) | (losses > usual * decisions)
    size, lost = weights @ decisions, weights @ losses
    loss = lost / size

    # A few large losses make up most of a total, so its variance grows with it. Its square root
    # has a steady spread, and an interval that is still sound when next to nothing was lost.
    scatter = ((weights * (losses - loss * decisions)) ** 2).sum() + _UNSEEN_LOSS**2
    variance = (scatter / (lost + _UNSEEN_LOSS) / size + loss * scale().misfit ** 2) / 4
    root, margin = sqrt(loss), _Z_95 * sqrt(variance)
    roots = root, root + margin, max(0.0, root - margin)
    return Rating(*(max(0, round(EXPERT - scale().slope * each**2)) for each in roots))


def suggested_level(rating: Rating, level: str, *, won: bool) -> str | None:
    """The level nearest to the player, if theirs is clearly another. A win is never a step down."""
    levels = scale().levels
    nearest = min(levels, key=lambda name: abs(levels[name] - rating.value))
    outgrown, outmatched = levels[level] < rating.low, levels[level] > rating.high and not won
    return nearest if nearest != level and (outgrown or outmatched) else None
