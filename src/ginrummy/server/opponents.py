"""The computer's side of the table."""

import logging
from collections.abc import Callable
from importlib import import_module
from random import Random

from ginrummy.players.levels import LEVELS, Player, player
from ginrummy.rules.match import Match
from ginrummy.rules.melds import deadwood_after_discards
from ginrummy.rules.moves import Kind, Move
from ginrummy.rules.view import View
from ginrummy.server.errors import Refusal
from ginrummy.server.game import COMPUTER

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
    """The four levels. All but Expert play at once; it waits for `prepare_engine`."""

    def __init__(self, load: Callable[[str], Player]) -> None:
        self._load = load
        self._players = {level: load(level) for level in LEVELS if level != ENGINE_LEVEL}
        self._rng = Random()
        self._engine_broken = False

    def prepare_engine(self) -> None:
        try:
            self._players[ENGINE_LEVEL] = self._load(ENGINE_LEVEL)
        except Exception:
            log.exception("The engine could not be loaded: Expert will play plain moves.")
            self._engine_broken = True

    @property
    def engine_ready(self) -> bool:
        return ENGINE_LEVEL in self._players

    def require_engine(self) -> None:
        if self._engine_broken:
            raise Refusal(503, "The engine could not be loaded; the server's log says why.")
        if not self.engine_ready:
            detail = "The engine is warming up; that takes a few seconds."
            raise Refusal(503, detail, retry_after=1, extra={"warming_up": True})

    def answer(self, match: Match, level: str) -> Match:
        """The match once it is the visitor's turn again, or the hand is over."""
        while match.hand.turn == COMPUTER and match.hand.result is None:
            match = self._move(match, level)
        return match

    def _move(self, match: Match, level: str) -> Match:
        view = match.view(COMPUTER)
        if level == ENGINE_LEVEL:
            if self._engine_broken:
                return match.play(plain_move(view))
            self.require_engine()
        try:
            return match.play(self._players[level](view, self._rng))
        except Exception:
            log.exception("The %s player failed, so a plain move was played for it.", level)
            return match.play(plain_move(view))
