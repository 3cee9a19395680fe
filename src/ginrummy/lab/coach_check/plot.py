"""The calibration plot: chances quoted, against how often the thing happened."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from ginrummy.coach.wording import frequency
from ginrummy.lab.coach_check.figures import Bin, calibration, tenth
from ginrummy.lab.coach_check.study import Study, winning_quotes
from ginrummy.players.levels import LEVELS

_FEWEST = 30  # quotes in a bin, for it to be drawn


def plot(study: Study, path: Path) -> None:
    figure = Figure(figsize=(10, 4.8), layout="constrained")
    winning, undercut = figure.subplots(1, 2)
    quotes = list(zip(study.records, winning_quotes(study.records, returning=True), strict=True))
    for level in (*LEVELS, None):
        matches = [found for record, found in quotes if level in (record.opponent, None)]
        _curve(winning, calibration(matches, tenth), level)
        knocks = [r.undercuts for r in study.records if level in (r.opponent, None)]
        _curve(undercut, calibration(knocks, frequency), level)
    _frame(winning, "Winning the match", "Matches won")
    _frame(undercut, "A knock being undercut", "Knocks undercut")
    figure.savefig(path, dpi=100)


def _curve(axes: Axes, bins: Sequence[Bin], level: str | None) -> None:
    bins = [found for found in bins if found.happened.size >= _FEWEST]
    quoted, seen = [found.quoted for found in bins], [found.happened.mean for found in bins]
    if level:
        axes.plot(quoted, seen, linewidth=1, alpha=0.7, label=level)
    else:
        margins = [found.happened.margin for found in bins]
        axes.errorbar(quoted, seen, margins, fmt="ko", markersize=4, label="all, 95% interval")


def _frame(axes: Axes, title: str, seen: str) -> None:
    axes.plot([0, 1], [0, 1], color="grey", linestyle="--", linewidth=1, zorder=0)
    axes.set(title=title, xlabel="Chance quoted", ylabel=seen, xlim=(0, 1), ylim=(0, 1))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    axes.legend(title="Opponent", loc="upper left", frameon=False)
