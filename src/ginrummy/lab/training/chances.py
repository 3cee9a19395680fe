"""The chance of winning a match from each score, worked out from how hands tend to end."""

import numpy as np
import numpy.typing as npt

from ginrummy.kernels.jit import kernel
from ginrummy.kernels.stakes import LONGEST_MATCH, Chances
from ginrummy.lab.training.matches import MOST_POINTS

Tallies = npt.NDArray[np.float64]


def rough_tally() -> Tallies:
    """A guess to start from, which also keeps every result possible."""
    tally = np.exp(-np.abs(np.arange(-MOST_POINTS, MOST_POINTS + 1)) / 22)
    return np.asarray(tally / tally.sum())


@kernel
def _fill(chances: Chances, odds: Tallies) -> None:
    for need in range(1, LONGEST_MATCH + 1):
        chances[0, need] = 1.0
        for their_need in range(1, LONGEST_MATCH + 1):
            total = 0.0
            for points in range(1, MOST_POINTS + 1):
                total += odds[MOST_POINTS + points] * (
                    chances[need - points, their_need] if points < need else 1.0
                )
                if points < their_need:
                    total += odds[MOST_POINTS - points] * chances[need, their_need - points]
            chances[need, their_need] = total


def match_chances(tallies: Tallies) -> Chances:
    """A table for each tally of one side's points in a hand, whatever the leading axes."""
    chances = np.zeros((*tallies.shape[:-1], LONGEST_MATCH + 1, LONGEST_MATCH + 1))
    for index in np.ndindex(tallies.shape[:-1]):
        odds = tallies[index].copy()
        odds[MOST_POINTS] = 0  # the wall changes nothing
        _fill(chances[index], odds / odds.sum())
    return chances
