"""The four levels, and loading the engine."""

import asyncio
import logging
from collections.abc import Callable
from ctypes import c_bool
from importlib import import_module
from random import Random

from ginrummy.players.levels import LEVELS, Player, player
from ginrummy.rules.moves import Move
from ginrummy.rules.view import View
from ginrummy.server.errors import EngineBroken, WarmingUp
from ginrummy.server.services import stakes
from ginrummy.table.computer import plain_move

log = logging.getLogger(__name__)

ENGINE_LEVEL = "expert"


def load_player(level: str) -> Player:
    """A level's player, ready to answer at once. For Expert this may compile for many seconds."""
    if level == ENGINE_LEVEL:
        import_module("ginrummy.players.expert").prepare()
    return player(level)


class Opponents:
    """The four levels. All but Expert play at once; it waits for `prepare_engine`.

    `compiled` is shared by a server's workers, and is set once any of them has the engine.
    """

    def __init__(self, load: Callable[[str], Player], compiled: c_bool) -> None:
        self._load, self._compiled = load, compiled
        self._players = {level: load(level) for level in LEVELS if level != ENGINE_LEVEL}
        self._rng = Random()
        self._engine_broken = False

    def prepare_engine(self) -> None:
        try:
            self._players[ENGINE_LEVEL] = self._load(ENGINE_LEVEL)
            self._compiled.value = True
        except Exception:
            log.exception("The engine could not be loaded: Expert will play plain moves.")
            self._engine_broken = True

    @property
    def engine_ready(self) -> bool:
        return ENGINE_LEVEL in self._players

    def catching_up(self) -> bool:
        """Whether another worker has the engine, and this one has only to load it."""
        return self._compiled.value and not (self.engine_ready or self._engine_broken)

    async def caught_up(self) -> None:
        """Once any worker is healthy, a request waits for the engine and is not refused."""
        while self.catching_up():
            await asyncio.sleep(0.05)

    def require_engine(self) -> None:
        if self._engine_broken:
            raise EngineBroken
        if not self.engine_ready:
            raise WarmingUp

    def move(self, level: str, view: View) -> Move:
        if level == ENGINE_LEVEL:
            if self._engine_broken:
                return plain_move(view)
            self.require_engine()
            stakes.require(view.sheet)
        return self._players[level](view, self._rng)
