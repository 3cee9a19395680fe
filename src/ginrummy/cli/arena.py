"""`ginrummy arena`: one player against another."""

from typing import Annotated

import typer

from ginrummy.cli import contest


def arena(
    first: Annotated[str, typer.Argument(metavar="A", help=contest.PLAYER_HELP)],
    second: Annotated[str, typer.Argument(metavar="B", help="Its opponent, likewise.")],
    matches: contest.Matches = 1000,
    rules: contest.RulesName = "standard",
    house: contest.House = None,
    seed: contest.Seed = None,
    jobs: contest.Jobs = None,
    as_json: contest.AsJson = False,
) -> None:
    """Play A against B on mirrored deals, and report how often A wins."""
    from ginrummy.lab.arena import run
    from ginrummy.lab.contest import cores

    terms = contest.rules_named(rules, house)
    players = contest.player_named(first), contest.player_named(second)
    seed, jobs = contest.seed_or_fresh(seed), jobs or cores()
    with contest.progress_bar(matches) as progress:
        tally = run(*players, terms, matches=matches, seed=seed, jobs=jobs, progress=progress)
    contest.report((first, second), terms.name, seed, tally, as_json)
