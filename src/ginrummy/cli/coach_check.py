"""`ginrummy coach-check`: measure whether the coach tells the truth."""

import os
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from ginrummy.cli import contest
from ginrummy.cli.errors import UsageError


def coach_check(
    seed: contest.Seed = None,
    size: Annotated[
        float, typer.Option(min=0.001, max=100, help="Scales the sample; 1 takes about 3 minutes.")
    ] = 1,
    plot: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Write the calibration plot to this PNG.")
    ] = None,
) -> None:
    """Check the coach's grades, luck and chances against play, and print Markdown tables."""
    if not size > 0:
        raise UsageError("--size must be a number")
    if plot is not None:
        _require_plottable(plot)
    from ginrummy.lab.coach_check.report import report
    from ginrummy.lab.coach_check.study import Plan, run

    plan = Plan().scaled(size)
    with contest.progress_bar(plan.tasks, "matches and moves") as progress:
        study = run(plan, contest.seed_or_fresh(seed), progress)
    print(report(study))
    if plot is not None:
        from ginrummy.lab.coach_check.plot import plot as draw

        draw(study, plot)


def _require_plottable(path: Path) -> None:
    """Found out now, not after minutes of work."""
    if path.suffix.lower() != ".png":
        raise UsageError(f"--plot writes a PNG, so its name must end in .png, unlike {path}")
    if not path.parent.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise UsageError(f"cannot write {path}: its folder is missing or read-only")
    if find_spec("matplotlib") is None:
        raise UsageError("--plot needs Matplotlib: install the extra `train`")
