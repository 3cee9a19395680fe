"""The coach's numbers that depend on the weights or the levels: `coach-check --fit` makes them."""

import json
from functools import cache
from math import exp
from pathlib import Path
from typing import NamedTuple, TypedDict

PATH = Path(__file__).with_name("fitted.json")


class Level(NamedTuple):
    """How an opponent differs from the one that the engine expects."""

    undercut_shift: float = 0.0  # added to the log-odds of an undercut
    gain_scale: float = 1.0  # of what a knock wins when it stands
    handicap: float = 0.0  # added to a faultless player's log-odds of winning a whole match


class KnockOrWait(TypedDict):
    """One cell of the Strategy page's table. Each range includes both its ends."""

    stage: str
    stock: list[int]
    deadwood: list[int]
    gin_outs: list[int]
    positions: int
    edge: float | None  # the mean points by which knocking beats waiting; None if seldom seen
    advice: str | None  # "knock", "wait" or "close"


class Fitted(NamedTuple):
    weights: str  # the version that these were fitted to
    rates: dict[str, float]  # points, for one of each of `Outlook.measures`
    levels: dict[str, Level]
    loss_cost: float  # taken from the log-odds of winning, for each point lost per decision
    usual_loss: float  # per decision, supposed of a player who has shown little
    knock_or_wait: list[KnockOrWait]

    def level(self, opponent: str) -> Level:
        """A person, or any other opponent that is not a level, is taken as the engine sees them."""
        return self.levels.get(opponent, Level())


@cache
def fitted() -> Fitted:
    found = json.loads(PATH.read_text("utf-8"))
    levels = {name: Level(**level) for name, level in found["levels"].items()}
    return Fitted(**found | {"levels": levels})


def save(numbers: Fitted) -> None:
    levels = {name: level._asdict() for name, level in numbers.levels.items()}
    PATH.write_text(json.dumps(numbers._asdict() | {"levels": levels}, indent=2) + "\n", "utf-8")
    fitted.cache_clear()


def shifted(chance: float, shift: float) -> float:
    """A chance with `shift` added to its log-odds."""
    weight = chance * exp(shift)
    return weight / (weight + 1 - chance)
