"""`ginrummy eaai`: a level against a Java player, in the EAAI competition's referee."""

from typing import Annotated

import typer

from ginrummy.cli import contest
from ginrummy.cli.errors import UsageError


def eaai(
    level: Annotated[str, typer.Argument(metavar="LEVEL", help=contest.PLAYER_HELP)],
    classpath: Annotated[
        str, typer.Option(help="The Java classpath that holds the referee and the opponent.")
    ],
    against: Annotated[
        str, typer.Option(help="The opponent's class, like ginrummy.SimpleGinRummyPlayer.")
    ],
    matches: contest.Matches = 1000,
    seed: contest.Seed = None,
    jobs: contest.Jobs = None,
    as_json: contest.AsJson = False,
) -> None:
    """Play a level against a Java player in the EAAI referee.

    The seed fixes the deals and the level's choices, but not the opponent's own random choices.
    Java takes further options from the environment variable JAVA_TOOL_OPTIONS.
    """
    from ginrummy.lab.contest import cores
    from ginrummy.lab.eaai.errors import BridgeError
    from ginrummy.lab.eaai.run import run

    player = contest.player_named(level)
    seed, jobs = contest.seed_or_fresh(seed), jobs or cores()
    try:
        with contest.progress_bar(matches) as progress:
            tally = run(
                player, classpath, against, matches=matches, seed=seed, jobs=jobs, progress=progress
            )
    except BridgeError as error:
        raise UsageError(str(error)) from None
    forfeits = {"forfeits": tally.forfeits, "opponent_forfeits": tally.opponent_forfeits}
    contest.report((level, against), "standard", seed, tally, as_json, **forfeits)
