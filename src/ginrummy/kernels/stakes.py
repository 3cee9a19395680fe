"""What points are worth at a score: the change that they make to the chance of winning the match.

A table of chances is indexed by the points that each side still needs.
"""

import math

import numpy as np
import numpy.typing as npt

from ginrummy.kernels.jit import kernel
from ginrummy.kernels.mind import STAKES_AT, Mind

Chances = npt.NDArray[np.float64]

LONGEST_MATCH = 150
_TYPICAL = (8, 20, 35, 50)
_SHOWN = (2, 10, 22, 35, 55)
# The points in a value of 1, at a score where every point is worth the same.
UNIT = math.sqrt(sum(points**2 for points in _TYPICAL) / len(_TYPICAL))


@kernel
def gain(chances: Chances, need: int, their_need: int, points: int) -> float:
    """The change in the chance of winning if this side scores `points`, or loses them."""
    after = chances[max(0, need - max(points, 0)), max(0, their_need + min(points, 0))]
    change: float = after - chances[need, their_need]
    return change


@kernel
def swing(chances: Chances, need: int, their_need: int, multiplier: int) -> float:
    """The typical gain or loss of a hand. Values are in this unit, so that every hand matters."""
    total = 1e-18
    for points in _TYPICAL:
        total += gain(chances, need, their_need, points * multiplier) ** 2
        total += gain(chances, need, their_need, -points * multiplier) ** 2
    return math.sqrt(total / (2 * len(_TYPICAL)))


@kernel
def read_stakes(mind: Mind, chances: Chances, need: int, their_need: int, multiplier: int) -> None:
    unit = swing(chances, need, their_need, multiplier)
    at = STAKES_AT
    for points in _SHOWN:
        for signed in (points, -points):
            # Only the departure from plain points is shown.
            worth = gain(chances, need, their_need, signed * multiplier) / unit
            mind.context[at] = 2 * (worth - signed / UNIT)
            at += 1
    mind.context[at] = max(0, 60 - need / multiplier) / 30
    mind.context[at + 1] = max(0, 60 - their_need / multiplier) / 30
