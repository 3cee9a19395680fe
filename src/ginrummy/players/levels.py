"""The four levels and the baseline, by name."""

from collections.abc import Callable
from importlib import import_module
from random import Random
from typing import TypedDict

from ginrummy.language import N_, _
from ginrummy.rules.moves import Move
from ginrummy.rules.view import View

Player = Callable[[View, Random], Move]

LEVELS = {
    "beginner": N_("Chases pairs, overlooks runs and forgets the discards."),
    "intermediate": N_("Builds its own hand soundly, but pays no attention to yours."),
    "advanced": N_("Counts outs, remembers your pickups and avoids feeding you."),
    "expert": N_("Trained on millions of hands. Reads your play and plays to the score."),
}
PLAYERS = (*LEVELS, "baseline")


class Level(TypedDict):
    name: str
    description: str


def described() -> list[Level]:
    return [{"name": name, "description": _(text)} for name, text in LEVELS.items()]


def player(name: str) -> Player:
    """The player of that name. Expert loads its kernels, which is slow the first time."""
    if name not in PLAYERS:
        raise ValueError(f"unknown player {name!r}: choose from {', '.join(PLAYERS)}")
    choose: Player = import_module(f"ginrummy.players.{name}").choose
    return choose
