"""A rating from the losses of a player's decisions. `rating-check --fit` makes its scale."""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from math import log, sqrt
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ginrummy.coach.effort import Effort, Part, added
from ginrummy.coach.leaks import JudgedHand

if TYPE_CHECKING:
    from numpy import ndarray

PATH = Path(__file__).with_name("rating.json")
EXPERT = 2000
FEWEST_DECISIONS = 40
FEWEST_OF_EACH = 10  # draws, and discards
HALF_LIFE = 500  # decisions, after which a hand counts half as much

_ELO = 400 / log(10)  # rating points for one unit of log-odds
_Z_95 = 1.96
_UNSEEN_LOSS = 6.0  # points: the spread allows for one more such mistake than was made
_UNSEEN_BLUNDER = 12.0  # and the low end for a blunder, which a few matches may happen to lack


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
    return _needed(added([hand.effort for hand in hands if hand.finished]))


def _needed(effort: Effort) -> int:
    short = sum(max(0, FEWEST_OF_EACH - part.own) for part in effort[:2])
    return round(max(FEWEST_DECISIONS - effort.own, short))


def rate(hands: Sequence[JudgedHand], half_life: float = HALF_LIFE) -> Rating | None:
    """`hands` are oldest first."""
    return rate_after(hands, [len(hands)], half_life)[0]


def rate_after(
    hands: Sequence[JudgedHand], ends: Iterable[int], half_life: float = HALF_LIFE
) -> list[Rating | None]:
    """The rating as it stood after so many of the hands."""
    import numpy as np  # only now, so that the server's page is up sooner

    rows = np.array([*map(_row, hands)], float).reshape(-1, 2 * len(Part._fields) + 1)
    return [_rate(rows[:end, :-1].T, rows[:end, -1], half_life) for end in ends]


def _row(hand: JudgedHand) -> tuple[float, ...]:
    draws, discards, _ = hand.effort if hand.effort.rated else Effort()
    return *draws, *discards, hand.finished


def _effort(columns: "ndarray") -> Effort:
    """Of numbers, or of arrays with one for each hand."""
    size = len(Part._fields)
    return Effort(Part(*columns[:size]), Part(*columns[size:]))


def _rate(columns: "ndarray", finished: "ndarray", half_life: float) -> Rating | None:
    if _needed(_effort(columns @ finished)):
        return None
    each = _effort(columns)
    hinted = finished * each.hinted
    decisions = hinted + each.own
    played = decisions * finished
    weights = 0.5 ** ((played.sum() - played.cumsum()) / half_life)
    whole = _effort(columns @ (weights * finished))
    spared = whole.spared(whole.doubt)
    losses = each.loss + hinted * (spared and spared / whole.hinted)

    # A hand that was left counts only against the player, and ages no other. Else it would pay
    # to make a hand's easy first moves and no more.
    usual = weights @ (losses * finished) / (weights @ played)
    weights *= (finished > 0) | (losses > usual * decisions)
    size, lost = weights @ decisions, weights @ losses
    loss = lost / size

    # A few large losses make up most of a total, so its variance grows with it. Its square root
    # has a steady spread, and an interval that is still sound when next to nothing was lost.
    scatter = ((weights * (losses - loss * decisions)) ** 2).sum() + _UNSEEN_LOSS**2
    seen = size - whole.hinted
    variance = (scatter / (lost + _UNSEEN_LOSS) / seen + loss * scale().misfit ** 2) / 4
    # At best, the hints were opened where the player was in no more doubt than usual.
    least = max(0.0, loss - (spared - whole.spared(0)) / size)
    margin = _Z_95 * sqrt(variance)
    most = loss + _UNSEEN_BLUNDER / seen
    roots = sqrt(loss), sqrt(most) + margin, max(0.0, sqrt(least) - margin)
    return Rating(*(max(0, round(EXPERT - scale().slope * root**2)) for root in roots))


def suggested_level(rating: Rating, level: str, *, won: bool) -> str | None:
    """The level nearest to the player, if theirs is clearly another. A win is never a step down."""
    levels = scale().levels
    nearest = min(levels, key=lambda name: abs(levels[name] - rating.value))
    outgrown, outmatched = levels[level] < rating.low, levels[level] > rating.high and not won
    return nearest if nearest != level and (outgrown or outmatched) else None
