"""How often an agent beats a level."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple, SupportsIndex

from ginrummy.env import encoding
from ginrummy.lab import arena
from ginrummy.players.levels import player
from ginrummy.rules.moves import Move
from ginrummy.rules.variants import Rules
from ginrummy.rules.view import View


class WinRate(NamedTuple):
    matches: int
    wins: int
    rate: float
    interval: tuple[float, float]  # 95%


def win_rate(
    agent: Callable[[encoding.Observation], SupportsIndex],
    level: str,
    rules: str | Rules = "standard",
    *,
    matches: int = 1000,
    seed: int = 0,
) -> WinRate:
    """Play a function from an observation to an action against a level, on mirrored deals."""
    if matches < 1:
        raise ValueError(f"matches must be at least 1, not {matches}")

    def choose(view: View, _: Random) -> Move:
        return encoding.move_of(agent(encoding.observation(view)))

    tally = arena.run(choose, player(level), encoding.as_rules(rules), matches=matches, seed=seed)
    return WinRate(tally.matches, tally.wins, tally.wins / tally.matches, tally.interval)
