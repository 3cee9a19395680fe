"""`ginrummy puzzles`: make a library of puzzles."""

import os
from pathlib import Path
from typing import Annotated

import typer

from ginrummy.cli import contest
from ginrummy.cli.errors import UsageError


def puzzles(
    out: Annotated[Path, typer.Argument(dir_okay=False, help="The CSV file to write.")],
    seed: contest.Seed = None,
    size: Annotated[
        float, typer.Option(min=0.01, max=1, help="Scales the library; 1 takes about 5 minutes.")
    ] = 1,
) -> None:
    """Find puzzles in Expert's play, confirm each by rollouts, and print a Markdown table."""
    if not size > 0:
        raise UsageError("--size must be a number")
    if not out.parent.is_dir() or not os.access(out if out.exists() else out.parent, os.W_OK):
        raise UsageError(f"cannot write {out}: its folder is missing or read-only")
    from ginrummy.coach.puzzles.library import save
    from ginrummy.lab.puzzles.report import report
    from ginrummy.lab.puzzles.search import search, wanted

    seed = contest.seed_or_fresh(seed)
    with contest.progress_bar(wanted(size).total(), "puzzles") as progress:
        result = search(seed, size, progress)
    save((found.entry for found in result.found), out)
    print(report(seed, result))
