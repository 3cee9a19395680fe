"""`ginrummy train`: make the Expert's weights from nothing."""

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
        typer.Option(min=1, help="Hands to play. By default, as for the shipped weights."),
    ] = None,
    sparring: Annotated[
        bool, typer.Option(help="Play sparring partners too, or only itself.")
    ] = True,
    seed: Annotated[int, typer.Option(min=0, max=2**32, help="Fixes the whole run.")] = 1,
    jobs: contest.Jobs = None,
) -> None:
    """Train the Expert's nets by self-play, with checkpoints and a learning curve."""
    from ginrummy.lab.contest import cores

    try:
        from ginrummy.lab.training import run
        from ginrummy.lab.training.learner import Recipe
    except ModuleNotFoundError as error:
        raise UsageError(f"training needs {error.name}: install the `train` extra") from None

    recipe = Recipe(seed=seed, sparring=sparring)
    recipe = replace(recipe, hands=hands or recipe.hands)
    try:
        with contest.progress_bar(recipe.hands, "hands") as progress:
            last = run.train(recipe, out, jobs or cores(), progress)
    except run.RunError as error:
        raise UsageError(str(error)) from None
    except OSError as error:
        raise UsageError(f"cannot write the run to {out}: {error.strerror}") from None
    print(f"Trained on {last.hands:,} hands. Weights: {out / 'expert.npz'}")
    print(f"Learning curve: {out / 'curve.png'}")
