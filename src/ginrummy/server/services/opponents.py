"""The computer's side of the table."""

import logging
from collections.abc import Callable
from ctypes import c_bool
from importlib import import_module
from random import Random

from ginrummy.players.levels import LEVELS, Player, player
from ginrummy.rules.match import Match
from ginrummy.rules.melds import deadwood_after_discards
from ginrummy.rules.moves import Kind, Move
from ginrummy.rules.view import View
from ginrummy.server.errors import EngineBroken, WarmingUp

log = logging.getLogger(__name__)

ENGINE_LEVEL = "expert"


def load_player(level: str) -> Player:
    """A level's player, ready to answer at once. For Expert this may compile for many seconds."""
    if level == ENGINE_LEVEL:
        import_module("ginrummy.players.expert").prepare()
    return player(level)


def plain_move(view: View) -> Move:
    """Never the pile; the discard that leaves least, as a knock if that is allowed."""
    if view.legal[0].kind is not Kind.DISCARD:
        return view.legal[-1]
    left = deadwood_after_discards(view.hand, view.taken)
    card = min(left, key=left.__getitem__)
    return Move(Kind.KNOCK if left[card] <= view.knock_limit else Kind.DISCARD, card)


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

    def require_engine(self) -> None:
        if self._engine_broken:
            raise EngineBroken
        if not self.engine_ready:
            raise WarmingUp

    def answer(self, match: Match, levels: tuple[str | None, str | None]) -> Match:
        """The match once it is a visitor's turn, or the hand is over. `levels` are by seat."""
        while match.hand.result is None and (level := levels[match.hand.turn]):
            match = self._move(match, level)
        return match

    def _move(self, match: Match, level: str) -> Match:
        view = match.view(match.hand.turn)
        if level == ENGINE_LEVEL:
            try:
                self.require_engine()
            except EngineBroken:
                return match.play(plain_move(view))
        try:
            return match.play(self._players[level](view, self._rng))
        except Exception:
            log.exception("The %s player failed, so a plain move was played for it.", level)
            return match.play(plain_move(view))
