"""The coach's numbers that depend on the weights or the levels: `coach-check --fit` makes them."""

import json
from functools import cache
from math import exp, log
from pathlib import Path
from typing import NamedTuple, TypedDict

PATH = Path(__file__).with_name("fitted.json")
_SUREST = 0.995  # a chance of 0 or 1 has no log-odds


class Level(NamedTuple):
    """How an opponent differs from the one that the engine expects."""

    undercut_shift: float = 0.0  # added to the log-odds of an undercut
    gin_shift: float = 0.0  # to those of a card giving the opponent gin
    knock_shift: float = 0.0  # to those of its letting them knock,
    knock_slope: float = 1.0  # once they are multiplied by this
    handicap: float = 0.0  # added to a faultless player's log-odds of winning a whole match
    later_edge: float = 0.0  # the same, near the target, for the hands after this one
    heads: tuple[tuple[float, ...], ...] = ()  # added to the value net's last layer
    knock_lead: float = 1.0  # the share of a knock's lead over waiting, by those, that is real
    stretch: float = 1.0  # of the loss between two draws or two discards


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
    sureness: float  # by which the log-odds of winning after a move near the target are multiplied
    knock_or_wait: list[KnockOrWait]

    def level(self, opponent: str) -> Level:
        """A person, or any other opponent that is not a level, is taken to be Expert."""
        return self.levels.get(opponent, self.levels["expert"])


@cache
def fitted() -> Fitted:
    found = json.loads(PATH.read_text("utf-8"))
    levels = {
        name: Level(**level | {"heads": tuple(map(tuple, level["heads"]))})
        for name, level in found["levels"].items()
    }
    return Fitted(**found | {"levels": levels})


def save(numbers: Fitted) -> None:
    levels = {name: level._asdict() for name, level in numbers.levels.items()}
    PATH.write_text(json.dumps(numbers._asdict() | {"levels": levels}, indent=2) + "\n", "utf-8")
    fitted.cache_clear()


def shifted(chance: float, shift: float) -> float:
    """A chance with `shift` added to its log-odds."""
    weight = chance * exp(shift)
    return weight / (weight + 1 - chance)


def log_odds(chance: float) -> float:
    chance = min(max(chance, 1 - _SUREST), _SUREST)
    return log(chance / (1 - chance))


def recalibrated(chance: float, slope: float, shift: float) -> float:
    return shifted(0.5, slope * log_odds(chance) + shift)
