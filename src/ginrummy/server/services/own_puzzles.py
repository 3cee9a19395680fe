"""Puzzles from a visitor's own mistakes. Each is made when it is first wanted."""

import time

from ginrummy import coach
from ginrummy.coach.leaks import Leak, Mistake
from ginrummy.coach.puzzles.position import puzzle_id
from ginrummy.server.services import analysing, history
from ginrummy.server.services.analysing import JudgedMatch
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


def untried(
    db: Database, asker: str, theme: Leak | None
) -> tuple[list[tuple[str, int, Mistake]], bool]:
    """Mistakes that may make a puzzle, the latest match's costliest first; and if more may."""
    matches = analysing.latest(db, asker, True, MATCHES)
    known = puzzles.considered(db, asker, [match.listed.id for match in matches])
    fresh = [
        (match.listed.id, number, mistake)
        for match in matches
        for number, mistake in _costliest(match)
        if theme in (None, mistake.kind) and (match.listed.id, number, mistake.kind) not in known
    ]
    return fresh[:MOST_TRIED], len(fresh) > MOST_TRIED or any(match.due for match in matches)


def make(db: Database, asker: str, match_id: str, number: int, mistake: Mistake) -> OwnPuzzle:
    pov = history.finished_hand(db, asker, match_id, number)
    decisions = coach.mistakes.decisions(pov.match, pov.seat)
    step, view, played = next(made for made in decisions if made[0] == mistake.step)
    unfair = OwnPuzzle(match_id, number, mistake.kind.value, step, str(played), "", "", 0, None)
    position = coach.fairness.from_mistake(view, played)
    if position is None:
        return unfair
    return unfair._replace(puzzle=puzzle_id(position), position=position, due_at=time.time())


def _costliest(match: JudgedMatch) -> list[tuple[int, Mistake]]:
    """Of each kind in each finished hand, since one fault is often made turn after turn."""
    mistakes = [
        (number, mistake)
        for number, hand in match.hands.items()
        for mistake in hand.mistakes
        if hand.finished and mistake.loss >= coach.fairness.CLEAR_LOSS
    ]
    found: dict[tuple[int, Leak], tuple[int, Mistake]] = {}
    for number, mistake in sorted(mistakes, key=lambda entry: -entry[1].loss):
        found.setdefault((number, mistake.kind), (number, mistake))
    return list(found.values())
