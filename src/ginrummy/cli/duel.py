"""`ginrummy duel`: test one set of weights against another, or against a one-track style."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ginrummy.cli import contest
from ginrummy.cli.errors import UsageError
from ginrummy.rules.variants import VARIANTS

if TYPE_CHECKING:
    from ginrummy.players.weights import Weights

_SECOND_HELP = (
    "Likewise, or a simple style: knock-at-once, gin-only, never-take or bait. "
    "With net- in front, A's own net plays that style."
)


def duel(
    first: Annotated[str, typer.Argument(metavar="A", help="A file of weights, or expert.")],
    second: Annotated[str, typer.Argument(metavar="B", help=_SECOND_HELP)],
    matches: contest.Matches = 10_000,
    rules: contest.RulesName = "standard",
    seed: contest.Seed = None,
    jobs: contest.Jobs = None,
    as_json: contest.AsJson = False,
) -> None:
    """Play two nets on mirrored deals, in compiled code, and report how often A wins."""
    from ginrummy.lab.contest import cores
    from ginrummy.lab.training import duel as fast
    from ginrummy.lab.training.partners import PROBES

    variant = list(VARIANTS.values()).index(contest.rules_named(rules))
    ours = _weights(first)
    theirs = ours if second in PROBES else _weights(second)
    seed = contest.seed_or_fresh(seed)
    with contest.progress_bar(matches) as progress:
        tally = fast.duel(
            ours,
            theirs,
            matches,
            their_style=PROBES.get(second, fast.AS_SERVED),
            variant=variant,
            seed=seed,
            jobs=jobs or cores(),
            progress=progress,
        )
    contest.report((first, second), rules, seed, tally, as_json)


def _weights(name: str) -> "Weights":
    from ginrummy.players.weights import SHIPPED, WeightsError, load_weights

    try:
        return load_weights(SHIPPED if name == "expert" else Path(name))
    except WeightsError as error:
        raise UsageError(str(error)) from None
