"""What each kind of leak has cost over a player's latest hands, and whether that is changing."""

from collections.abc import Sequence
from heapq import nlargest
from math import sqrt
from statistics import fmean, variance
from typing import Literal, NamedTuple

from ginrummy.coach.leaks import JudgedHand, Leak

HANDS = 100  # the latest, over which leaks are measured
SEVERAL = 3  # hands, in which a kind of mistake must show to be a leak
# In points of a Standard hand:
_SHOWS = 0.25  # the least that shows a kind in a hand
_LEAST_A_HAND, _LEAST_IN_ALL = 0.1, 3.0  # that a leak costs
_BLUNDER, _SLIP = 12.0, 20.0
_DRAWS = (Leak.MISSES_PICKUPS, Leak.TAKES_TOO_MUCH)
_FEWEST_FOR_A_TREND = 10
_CLEAR = 1.65  # standard errors, by which the halves must differ


class Trend(NamedTuple):
    """The points a hand in the earlier and the later half of the hands."""

    earlier: float
    lately: float
    direction: Literal["shrinking", "steady", "growing"]


class Cost(NamedTuple):
    kind: Leak
    points_per_hand: float
    trend: Trend | None  # None while the hands are few
    typical: list[int]  # the hands that show it and count in full, by their place among those given


def counts(hand: JudgedHand) -> bool:
    return hand.finished and hand.unaided > 0


def costs(hands: Sequence[JudgedHand]) -> list[Cost]:
    """The kinds that are habits, costliest first. `hands` are oldest first."""
    found = filter(None, (_cost(kind, hands) for kind in Leak))
    return sorted(found, key=lambda cost: -cost.points_per_hand)


def _cost(kind: Leak, hands: Sequence[JudgedHand]) -> Cost | None:
    # A hand in which half of such decisions were hinted is half a hand.
    parts = [hand.effort.draws if kind in _DRAWS else hand.effort.discards for hand in hands]
    shares = {
        at: part.own / (part.own + part.hinted) if part.hinted else 1
        for at, part in enumerate(parts)
        if counts(hands[at]) and (part.own or not part.hinted)
    }
    lost = [
        sum(m.loss for m in hands[at].mistakes if m.kind is kind and not m.aided) / hands[at].stake
        for at in shares
    ]
    kept = _without_slips(lost)
    least = max(_LEAST_IN_ALL, _LEAST_A_HAND * len(kept))
    if sum(loss >= _SHOWS for loss in kept) < SEVERAL or sum(kept) < least:
        return None
    typical = [at for at, whole, loss in zip(shares, lost, kept, strict=True) if 0 < whole == loss]
    points = [loss * hands[at].stake for at, loss in zip(shares, kept, strict=True)]
    return Cost(
        kind, sum(points) / sum(shares.values()), _trend(points, [*shares.values()]), typical
    )


def _without_slips(losses: list[float]) -> list[float]:
    """A huge loss that stands alone is left out, and no hand counts for much more than others."""
    _, second = nlargest(2, [*losses, 0, 0])
    usual = [0 if loss > max(_SLIP, 2 * second) else loss for loss in losses]
    _, second, third = nlargest(3, [*usual, 0, 0, 0])
    most = min(second, max(_BLUNDER, 3 * third))
    return [min(loss, most) for loss in usual]


def _trend(losses: list[float], shares: list[float]) -> Trend | None:
    if len(losses) < _FEWEST_FOR_A_TREND:
        return None
    half = len(losses) // 2
    earlier = sum(losses[:half]) / sum(shares[:half])
    lately = sum(losses[half:]) / sum(shares[half:])
    error = 2 * sqrt(variance(losses) / len(losses)) / fmean(shares)
    if abs(lately - earlier) <= _CLEAR * error:
        return Trend(earlier, lately, "steady")
    return Trend(earlier, lately, "shrinking" if lately < earlier else "growing")
