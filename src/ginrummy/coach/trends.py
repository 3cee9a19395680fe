"""What each kind of leak has cost over a player's latest hands, and whether that is changing."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, variance
from typing import Literal, NamedTuple

from ginrummy.coach.leaks import JudgedHand, Leak

HANDS = 100  # the latest, over which leaks are measured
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


def counts(hand: JudgedHand) -> bool:
    return hand.finished and hand.unaided > 0


def costs(hands: Sequence[JudgedHand]) -> list[Cost]:
    """The kinds that lost anything, costliest first. `hands` are oldest first."""
    hands = [*filter(counts, hands)]
    lost = {kind: [0.0] * len(hands) for kind in Leak}
    for at, hand in enumerate(hands):
        for mistake in hand.mistakes:
            if not mistake.aided:
                lost[mistake.kind][at] += mistake.loss
    # A hand that was half played by hints is half a hand.
    shares = [hand.unaided / hand.decisions for hand in hands]
    found = [
        Cost(kind, sum(losses) / sum(shares), _trend(losses, shares))
        for kind, losses in lost.items()
        if any(losses)
    ]
    return sorted(found, key=lambda cost: -cost.points_per_hand)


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
