"""A training run in a folder: its checkpoint, weights and learning curve."""

import csv
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

import torch
from matplotlib.figure import Figure

from ginrummy.lab.training.duel import duel
from ginrummy.lab.training.learner import Learner
from ginrummy.lab.training.partners import GREEDY
from ginrummy.lab.training.recipe import Recipe
from ginrummy.players.weights import save_weights

CHECKPOINTS = 40


class RunError(ValueError):
    """A folder that holds some other run, or a damaged one."""


class Point(NamedTuple):
    hands: int
    value_loss: float
    belief_loss: float
    wins_against_baseline: float
    margin: float


def train(recipe: Recipe, folder: Path, jobs: int, progress: Callable[[int], None]) -> Point:
    """Train, or carry on from the folder's checkpoint. Returns the curve's last point."""
    learner = Learner(recipe, jobs)
    folder.mkdir(parents=True, exist_ok=True)
    curve = _resume(learner, folder / "checkpoint.pt")
    while learner.progress < 1:
        part, losses = int(learner.progress * CHECKPOINTS), []
        while int(learner.progress * CHECKPOINTS) == part:
            losses.append(learner.run_round())
            progress(min(learner.hands, recipe.hands))
        value_loss, belief_loss = (
            sum(column) / len(losses) for column in zip(*losses, strict=True)
        )
        # The curve's matches cost a few per cent of the run.
        matches = max(20, recipe.hands // 4000)
        test = duel(learner.weights, learner.weights, matches, their_style=GREEDY, jobs=jobs)
        rate, (low, high) = test.wins / test.matches, test.interval
        curve.append(Point(learner.hands, value_loss, belief_loss, rate, (high - low) / 2))
        _save(learner, curve, folder)
    return curve[-1]


def _resume(learner: Learner, checkpoint: Path) -> list[Point]:
    if not checkpoint.exists():
        return []
    try:
        saved = torch.load(checkpoint, weights_only=True)
        recipe = saved["recipe"]
    except Exception as error:  # PyTorch has no single error for a damaged file
        raise RunError(f"{checkpoint} is not a readable checkpoint") from error
    if recipe.keys() != asdict(learner.recipe).keys():
        raise RunError(
            f"{checkpoint.parent} holds a run of another version: "
            "choose another folder, and give this one's expert.npz to --start"
        )
    for setting, value in asdict(learner.recipe).items():
        if recipe.get(setting) != value:
            raise RunError(
                f"{checkpoint.parent} holds a run with {setting} = {recipe.get(setting)}, not "
                f"{value}: repeat its options to resume it, or choose another folder"
            )
    learner.restore(saved["learner"])
    return [Point(*point) for point in saved["curve"]]


def _save(learner: Learner, curve: list[Point], folder: Path) -> None:
    save_weights(folder / "expert.npz", learner.weights)
    with (folder / "curve.csv").open("w", newline="") as file:
        csv.writer(file).writerows([Point._fields, *curve])
    _plot(curve).savefig(folder / "curve.png", dpi=100)
    saved: dict[str, Any] = {
        "recipe": asdict(learner.recipe),
        "learner": learner.state(),
        "curve": [list(point) for point in curve],
    }
    # Last, and whole or not at all: a run killed here only repeats this part.
    draft = folder / "checkpoint.draft"
    torch.save(saved, draft)
    draft.replace(folder / "checkpoint.pt")


def _plot(curve: list[Point]) -> Figure:
    figure = Figure(figsize=(7, 3.2), layout="constrained")
    axes = figure.subplots()
    millions = [point.hands / 1e6 for point in curve]
    rates = [100 * point.wins_against_baseline for point in curve]
    margins = [100 * point.margin for point in curve]
    axes.errorbar(millions, rates, margins, color="#1f6f54", ecolor="#b9d3c8", marker=".")
    axes.set(xlabel="millions of hands", ylabel="% of matches won against baseline")
    axes.spines[["top", "right"]].set_visible(False)
    return figure
