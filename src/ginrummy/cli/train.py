"""`ginrummy train`: make the Expert's weights, from nothing or from given ones."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from ginrummy.cli import contest
from ginrummy.cli.errors import UsageError


def train(
    out: Annotated[
        Path, typer.Option(help="The run's folder. A run that was stopped resumes from it.")
    ] = Path("runs/expert"),
    hands: Annotated[
        int | None,
        typer.Option(min=1, help="Hands to play. By default, the full recipe."),
    ] = None,
    start: Annotated[
        str | None,
        typer.Option(help="Weights to go on from, with the fine stage alone: a file, or expert."),
    ] = None,
    league: Annotated[
        list[str] | None,
        typer.Option(help="Weights that join the sparring partners. It may be repeated."),
    ] = None,
    against: Annotated[
        str | None,
        typer.Option(help="Weights to play alone, under Standard rules, for a best response."),
    ] = None,
    sparring: Annotated[
        bool, typer.Option(help="Play sparring partners too, or only itself.")
    ] = True,
    seed: Annotated[int, typer.Option(min=0, max=2**32, help="Fixes the whole run.")] = 1,
    jobs: contest.Jobs = None,
) -> None:
    """Train the Expert's nets by self-play, with checkpoints and a learning curve."""
    from ginrummy.lab.contest import cores
    from ginrummy.lab.training.recipe import RESPONSE, Recipe
    from ginrummy.players.weights import WeightsError

    try:
        from ginrummy.lab.training import run
    except ModuleNotFoundError as error:
        raise UsageError(f"training needs {error.name}: install the `train` extra") from None

    if league and against:
        raise UsageError("--against names the only opponent, so it cannot go with --league")
    recipe = Recipe(
        seed=seed, start=start, sparring=sparring, league=tuple(league or ()), against=against
    )
    recipe = replace(recipe, hands=hands or recipe.hands)
    if against:
        recipe = replace(recipe, fine=RESPONSE, outs_tried=1)
    try:
        with contest.progress_bar(recipe.hands, "hands") as progress:
            last = run.train(recipe, out, jobs or cores(), progress)
    except (run.RunError, WeightsError) as error:
        raise UsageError(str(error)) from None
    except OSError as error:
        raise UsageError(f"cannot write the run to {out}: {error.strerror}") from None
    print(f"Trained on {last.hands:,} hands. Weights: {out / 'expert.npz'}")
    print(f"Learning curve: {out / 'curve.png'}")
