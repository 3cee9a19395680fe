"""`ginrummy rating-check`: measure whether the rating and the leaks tell the truth."""

import os
from typing import Annotated

import typer

from ginrummy.cli import contest
from ginrummy.cli.errors import UsageError


def rating_check(
    seed: contest.Seed = None,
    size: Annotated[
        float, typer.Option(min=0.001, max=100, help="Scales the sample; 1 takes about 3 minutes.")
    ] = 1,
    fit: Annotated[
        bool, typer.Option("--fit", help="First refit the rating to the weights and the levels.")
    ] = False,
) -> None:
    """Check the rating and the leaks on players of known strength, and print Markdown tables."""
    if not size > 0:
        raise UsageError("--size must be a number")
    from ginrummy.coach import rating
    from ginrummy.lab.coach_check.study import ticker
    from ginrummy.lab.rating_check import study
    from ginrummy.lab.rating_check.fit import fit_scale
    from ginrummy.lab.rating_check.report import report

    if fit and not os.access(rating.PATH, os.W_OK):
        raise UsageError(f"cannot write {rating.PATH}: --fit needs a writable copy of the source")
    plan, seed = study.Plan().scaled(size), contest.seed_or_fresh(seed)
    with contest.progress_bar(study.tasks(fitting=fit), "players and terms") as progress:
        tick = ticker(progress)
        if fit:
            rating.save(fit_scale([*study.to_fit(plan, seed, tick)]))
        found = study.run(plan, seed, tick)
    print(report(found))
