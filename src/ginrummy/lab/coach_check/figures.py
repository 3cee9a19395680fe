"""Means with intervals, calibration, and the fits that mend it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from math import inf, nan, sqrt
from statistics import fmean
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from ginrummy.coach.fitted import log_odds, shifted
from ginrummy.lab.coach_check.record import Quote
from ginrummy.lab.contest import Z_95

_NEWTON_STEPS = 25


class Estimate(NamedTuple):
    mean: float
    margin: float  # of the 95% interval
    size: int

    def __format__(self, spec: str) -> str:
        text = f"{self.mean:{spec}} ± {self.margin:{spec.lstrip('+')}}"
        return text.replace("-", "−")


def estimate(groups: Iterable[Sequence[float]]) -> Estimate:
    """The mean of all the values. Those of one group, such as a match, may be correlated."""
    totals = [(sum(group), len(group)) for group in groups if group]
    size = sum(count for _, count in totals)
    mean = sum(total for total, _ in totals) / size if size else nan
    if len(totals) < 2:
        return Estimate(mean, inf, size)
    spread = sum((total - mean * count) ** 2 for total, count in totals)
    return Estimate(mean, Z_95 * sqrt(spread * len(totals) / (len(totals) - 1)) / size, size)


class Bin(NamedTuple):
    quoted: float
    happened: Estimate


def calibration(matches: Sequence[Sequence[Quote]], label: Callable[[float], float]) -> list[Bin]:
    """What happened after the quotes that share each label, in the labels' order."""
    bins: defaultdict[float, defaultdict[int, list[Quote]]] = defaultdict(lambda: defaultdict(list))
    for number, quotes in enumerate(matches):
        for quote in quotes:
            bins[label(quote.chance)][number].append(quote)
    return [
        Bin(
            fmean(quote.chance for quotes in by_match.values() for quote in quotes),
            estimate([quote.happened for quote in quotes] for quotes in by_match.values()),
        )
        for _, by_match in sorted(bins.items())
    ]


def fitting_shift(quotes: Sequence[Quote]) -> float:
    """The change to the quotes' log-odds, to a tenth, that brings their mean nearest the truth."""
    seen = sum(quote.happened for quote in quotes)
    shifts = sorted((tenths / 10 for tenths in range(-40, 41)), key=abs)
    return min(shifts, key=lambda shift: abs(sum(shifted(q.chance, shift) for q in quotes) - seen))


def logistic_fit(
    rows: npt.ArrayLike, chances: Sequence[float], happened: Sequence[bool]
) -> list[float]:
    """The likeliest weights for each row's numbers, as additions to the log-odds of its chance.

    A slight ridge keeps them finite where a small sample is all wins.
    """
    x, seen = np.array(rows), np.array(happened)
    quoted = np.array([*map(log_odds, chances)])
    weights = np.zeros(x.shape[1])
    for _ in range(_NEWTON_STEPS):
        p = 1 / (1 + np.exp(-quoted - x @ weights))
        curvature = (x.T * (p * (1 - p))) @ x + np.eye(len(weights))
        weights += np.clip(np.linalg.solve(curvature, x.T @ (seen - p) - weights), -1, 1)
    return list(map(float, weights))


def tenth(chance: float) -> float:
    return min(int(10 * chance), 9)


def mean_gap(bins: Sequence[Bin]) -> float:
    """The expected calibration error: the gap between quoted and seen, weighted by bin."""
    size = sum(seen.size for _, seen in bins)
    return sum(abs(quoted - seen.mean) * seen.size for quoted, seen in bins) / size if size else nan
