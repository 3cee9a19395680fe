"""Puzzles from a visitor's own mistakes. Each is made when it is first wanted."""

import time
from itertools import islice

from ginrummy.coach.leaks import Leak, Mistake
from ginrummy.coach.puzzles.position import puzzle_id
from ginrummy.server.errors import NotFound, Unavailable
from ginrummy.server.services.history import History
from ginrummy.server.services.judging import JudgedMatch, Judging
from ginrummy.server.services.opponents import Opponents
from ginrummy.server.services.queues import Sliced
from ginrummy.server.store import puzzles
from ginrummy.server.store.database import Database
from ginrummy.server.store.puzzles import OwnPuzzle
from ginrummy.server.store.upkeep import DAY

MATCHES = 20  # the latest, in which new mistakes are looked for
MOST_TRIED = 40  # mistakes in one request
DAYS_AWAY = (1, 3, 7, 14, 30)  # after each miss; the last is repeated
EARLY = 4 * 60 * 60  # so that what was missed last night is back this evening


def after_answer(own: OwnPuzzle, solved: bool, now: float) -> OwnPuzzle:
    if solved:
        return own._replace(due_at=None)
    days = DAYS_AWAY[min(own.misses, len(DAYS_AWAY) - 1)]
    return own._replace(misses=own.misses + 1, due_at=now + days * DAY - EARLY)


def is_due(own: OwnPuzzle) -> bool:
    return own.due_at is not None and own.due_at <= time.time()


class OwnPuzzles:
    def __init__(
        self, db: Database, history: History, judging: Judging, opponents: Opponents
    ) -> None:
        self._db, self._history, self._judging, self._opponents = db, history, judging, opponents

    def due(self, asker: str, theme: Leak | None) -> Sliced[OwnPuzzle | None]:
        """One that has come back, or else a new one: the latest match's costliest first.

        Unavailable if it is too soon to say that there is none.
        """
        if (own := puzzles.soonest(self._db, asker, theme)) and is_due(own):
            return own
        self._opponents.require_engine()
        matches = yield from self._judging.latest(asker, MATCHES)
        known = puzzles.considered(self._db, asker, [match.listed.id for match in matches])
        fresh = (
            (match.listed.id, number, mistake)
            for match in matches
            for number, mistake in _costliest(match)
            if theme in (None, mistake.kind)
            and (match.listed.id, number, mistake.kind) not in known
        )
        for candidate in islice(fresh, MOST_TRIED):
            yield
            try:
                own = self._make(asker, *candidate)
            except NotFound:  # deleted meanwhile
                return None
            puzzles.save_own(self._db, asker, own)
            if own.puzzle:
                return own
        if next(fresh, None) or any(match.pending for match in matches):
            raise Unavailable("Your latest matches are still being looked through.")
        return None

    def _make(self, asker: str, match_id: str, number: int, mistake: Mistake) -> OwnPuzzle:
        from ginrummy.coach.mistakes import decisions
        from ginrummy.coach.puzzles.fairness import from_mistake

        pov = self._history.finished_hand(asker, match_id, number)
        step, view, played = next(d for d in decisions(pov.match, pov.seat) if d[0] == mistake.step)
        unfair = OwnPuzzle(match_id, number, mistake.kind.value, step, str(played), "", "", 0, None)
        position = from_mistake(view, played)
        if position is None:
            return unfair
        return unfair._replace(puzzle=puzzle_id(position), position=position, due_at=time.time())


def _costliest(match: JudgedMatch) -> list[tuple[int, Mistake]]:
    """Of each kind in each finished hand, since one fault is often made turn after turn."""
    from ginrummy.coach.puzzles.fairness import CLEAR_LOSS

    mistakes = [
        (number, mistake)
        for number, hand in match.hands.items()
        for mistake in hand.mistakes
        if hand.finished and mistake.loss >= CLEAR_LOSS
    ]
    found: dict[tuple[int, Leak], tuple[int, Mistake]] = {}
    for number, mistake in sorted(mistakes, key=lambda entry: -entry[1].loss):
        found.setdefault((number, mistake.kind), (number, mistake))
    return list(found.values())
