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
        float, typer.Option(min=0.001, max=100, help="Scales the sample; 1 takes about 17 minutes.")
    ] = 1,
    plot: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Write the calibration plot to this PNG.")
    ] = None,
    fit: Annotated[
        bool, typer.Option("--fit", help="First refit the coach to the weights and the levels.")
    ] = False,
    sample: Annotated[
        int | None, typer.Option(min=1, help="Only print this many flagged moves, explained.")
    ] = None,
) -> None:
    """Check the coach's grades, luck and chances against play, and print Markdown tables."""
    if not size > 0:
        raise UsageError("--size must be a number")
    if sample is not None:
        if fit or plot:
            raise UsageError("--sample only prints moves: leave out --fit and --plot")
        _print_sample(sample, contest.seed_or_fresh(seed))
        return
    if plot is not None:
        _require_plottable(plot)
    from ginrummy.coach import fitted
    from ginrummy.lab.coach_check.fit import fit as refit
    from ginrummy.lab.coach_check.report import report
    from ginrummy.lab.coach_check.study import Plan, run, ticker

    if fit and not os.access(fitted.PATH, os.W_OK):
        raise UsageError(f"cannot write {fitted.PATH}: --fit needs a writable copy of the source")
    plan, seed = Plan().scaled(size), contest.seed_or_fresh(seed)
    with contest.progress_bar(plan.tasks(fitting=fit), "matches and hands") as progress:
        tick = ticker(progress)
        if fit:
            refit(plan, seed, tick)
        study = run(plan, seed, tick)
    print(report(study))
    if plot is not None:
        from ginrummy.lab.coach_check.plot import plot as draw

        draw(study, plot)


def _print_sample(moves: int, seed: int) -> None:
    from ginrummy.lab.coach_check.sample import sample

    print(f"Seed {seed}.", *sample(moves, seed), sep="\n\n")


def _require_plottable(path: Path) -> None:
    """Found out now, not after minutes of work."""
    if path.suffix.lower() != ".png":
        raise UsageError(f"--plot writes a PNG, so its name must end in .png, unlike {path}")
    if not path.parent.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise UsageError(f"cannot write {path}: its folder is missing or read-only")
    if find_spec("matplotlib") is None:
        raise UsageError("--plot needs Matplotlib: install the extra `train`")
