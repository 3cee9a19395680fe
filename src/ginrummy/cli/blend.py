"""`ginrummy blend`: weights between a net and one that was trained on from it."""

from pathlib import Path
from typing import Annotated

import typer

from ginrummy.cli.duel import WEIGHTS_HELP, weights_named, write_weights
from ginrummy.cli.errors import UsageError


def blend(
    old: Annotated[str, typer.Argument(help=WEIGHTS_HELP)],
    new: Annotated[str, typer.Argument(help="Weights that were trained on from those.")],
    out: Annotated[Path, typer.Argument(help="The file to write.")],
    share: Annotated[float, typer.Option(help="How far to go towards NEW, from 0 to 1.")] = 0.6,
) -> None:
    """Write weights that lie part of the way from OLD to NEW."""
    from ginrummy.lab import blend as blending

    if not 0 <= share <= 1:
        raise UsageError(f"--share must be from 0 to 1, not {share}")
    before, after = weights_named(old), weights_named(new)
    if before.net.shape != after.net.shape:
        raise UsageError(f"{old} and {new} are nets of different widths")
    write_weights(out, blending.blend(before, after, share))
