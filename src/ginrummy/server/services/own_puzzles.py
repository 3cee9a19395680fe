"""Puzzles from a visitor's own mistakes. Each is made when it is first wanted."""

import time

from ginrummy import coach
from ginrummy.coach.leaks import Leak, Mistake
from ginrummy.coach.puzzles.position import opponent_in, puzzle_id, write_position
from ginrummy.rules.hand import Hand
from ginrummy.server.errors import NotFound
from ginrummy.server.services import analysing, history
from ginrummy.server.services.analysing import JudgedMatch
from ginrummy.server.store import puzzles
from ginrummy.server.store.database import Database
from ginrummy.server.store.puzzles import OwnPuzzle
from ginrummy.server.store.upkeep import DAY
from ginrummy.table.errors import WrongMoment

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
    position = coach.fairness.from_mistake(view, played, pov.level or pov.other)
    if position is None:
        return unfair
    return unfair._replace(puzzle=puzzle_id(position), position=position, due_at=time.time())


def with_match(db: Database, asker: str, own: OwnPuzzle) -> tuple[str, str | None]:
    """Its position and the friend's name, with what its match can add while that exists.

    Release 1.1.0 stored neither the opponent nor their habits.
    """
    if opponent_in(own.position) not in (None, "friend"):
        return own.position, None
    try:
        pov = history.finished_hand(db, asker, own.match, own.hand)
    except (NotFound, WrongMoment):
        return own.position, None
    name = None if pov.level else pov.names[1 - pov.seat]
    if opponent_in(own.position):
        return own.position, name
    played = pov.match.hand
    match = pov.match._replace(hand=Hand.deal(played.rules, played.deck, played.dealer))
    for action in played.history[: own.step]:
        match = match.play(action.move)
    view = match.view(pov.seat)
    # After a restored backup, or two friends' devices joined, it may not be the hand or the seat.
    if write_position(view) != own.position:
        return own.position, None
    return write_position(view, pov.level or pov.other), name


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
