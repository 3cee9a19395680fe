"""`ginrummy bias`: measure, and correct, a net's leaning for or against taking and knocking."""

from pathlib import Path
from typing import Annotated

import typer

from ginrummy.cli import contest
from ginrummy.cli.duel import WEIGHTS_HELP, weights_named
from ginrummy.cli.errors import UsageError


def bias(
    weights: Annotated[str, typer.Argument(help=WEIGHTS_HELP)] = "expert",
    hands: Annotated[
        int, typer.Option(min=1, max=10_000_000, help="How many hands to play.")
    ] = 200_000,
    correct: Annotated[
        Path | None, typer.Option(help="Write the weights, less the bias found, to this file.")
    ] = None,
    seed: contest.Seed = None,
    jobs: contest.Jobs = None,
) -> None:
    """Play out a net's close choices, and report how far it misjudges taking and knocking."""
    from ginrummy.lab.contest import cores
    from ginrummy.lab.training.bias import corrected, measure
    from ginrummy.players.weights import save_weights

    net, seed = weights_named(weights), contest.seed_or_fresh(seed)
    with contest.progress_bar(hands, "hands") as progress:
        taking, knocking = measure(net, hands, seed, jobs or cores(), progress)
    for name, found in (("Taking", taking), ("Knocking", knocking)):
        print(
            f"{name} is worth {found.points:+.2f} ± {found.margin:.2f} points more than the net "
            f"says, over {found.choices:,} close choices"
        )
    print(f"seed: {seed}, hands: {hands}")
    if correct:
        try:
            save_weights(correct, corrected(net, taking.points, knocking.points))
        except OSError as error:
            raise UsageError(f"cannot write {correct}: {error.strerror}") from None
