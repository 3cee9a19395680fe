"""The calibration plot: chances quoted, against how often the thing happened."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from ginrummy.coach.wording import frequency
from ginrummy.lab.coach_check.figures import Bin, calibration, tenth
from ginrummy.lab.coach_check.study import Study
from ginrummy.players.levels import LEVELS

_FEWEST = 30  # quotes in a bin, for it to be drawn


def plot(study: Study, path: Path) -> None:
    figure = Figure(figsize=(10, 4.8), layout="constrained")
    winning, undercut = figure.subplots(1, 2)
    records = study.field + study.even
    for level in (*LEVELS, None):
        even = [record.winning for record in study.even if level in (record.level, None)]
        _curve(winning, calibration(even, tenth), level)
        knocks = [record.undercuts for record in records if level in (record.opponent, None)]
        _curve(undercut, calibration(knocks, frequency), level)
    _frame(winning, "Winning the match, between equals", "Matches won", "Both players")
    _frame(undercut, "A knock being undercut", "Knocks undercut", "Opponent")
    figure.savefig(path, dpi=100)


def _curve(axes: Axes, bins: Sequence[Bin], level: str | None) -> None:
    bins = [found for found in bins if found.happened.size >= _FEWEST]
    quoted, seen = [found.quoted for found in bins], [found.happened.mean for found in bins]
    if level:
        axes.plot(quoted, seen, linewidth=1, alpha=0.7, label=level)
    else:
        margins = [found.happened.margin for found in bins]
        axes.errorbar(quoted, seen, margins, fmt="ko", markersize=4, label="all, 95% interval")


def _frame(axes: Axes, title: str, seen: str, legend: str) -> None:
    axes.plot([0, 1], [0, 1], color="grey", linestyle="--", linewidth=1, zorder=0)
    axes.set(title=title, xlabel="Chance quoted", ylabel=seen, xlim=(0, 1), ylim=(0, 1))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    axes.legend(title=legend, loc="upper left", frameon=False)
