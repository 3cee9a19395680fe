"""`ginrummy duel`: test one set of weights against another, or against a one-track style."""

from typing import TYPE_CHECKING, Annotated

import typer

from ginrummy.cli import contest
from ginrummy.cli.errors import UsageError

if TYPE_CHECKING:
    from ginrummy.players.weights import Weights

WEIGHTS_HELP = "A file of weights, or expert."
_SECOND_HELP = (
    "Likewise, or a simple style: knock-at-once, gin-only, never-take or bait. "
    "With net- in front, A's own net plays that style."
)
_TOLD_HELP = "Tell B that the terms are Standard's, but for the target and the games."


def duel(
    first: Annotated[str, typer.Argument(metavar="A", help=WEIGHTS_HELP)],
    second: Annotated[str, typer.Argument(metavar="B", help=_SECOND_HELP)],
    matches: contest.Matches = 10_000,
    rules: contest.RulesName = "standard",
    house: contest.House = None,
    told_standard: Annotated[bool, typer.Option("--told-standard", help=_TOLD_HELP)] = False,
    seed: contest.Seed = None,
    jobs: contest.Jobs = None,
    as_json: contest.AsJson = False,
) -> None:
    """Play two nets on mirrored deals, in compiled code, and report how often A wins."""
    from ginrummy.lab.contest import cores
    from ginrummy.lab.training import duel as fast
    from ginrummy.lab.training.partners import PROBES

    terms = contest.rules_named(rules, house)
    ours = weights_named(first)
    theirs = ours if second in PROBES else weights_named(second)
    seed = contest.seed_or_fresh(seed)
    with contest.progress_bar(matches) as progress:
        tally = fast.duel(
            ours,
            theirs,
            matches,
            their_style=PROBES.get(second, fast.AS_SERVED),
            rules=terms,
            told_standard=told_standard,
            seed=seed,
            jobs=jobs or cores(),
            progress=progress,
        )
    contest.report((first, second), terms.name, seed, tally, as_json)


def weights_named(name: str) -> "Weights":
    from ginrummy.players.weights import WeightsError, load_named

    try:
        return load_named(name)
    except WeightsError as error:
        raise UsageError(str(error)) from None
