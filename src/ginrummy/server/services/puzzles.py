"""Setting puzzles, and keeping the answers."""

import random
import re
import time
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from ginrummy.coach.leaks import Leak
from ginrummy.coach.puzzles.library import Difficulty, daily, library
from ginrummy.coach.puzzles.position import read_view
from ginrummy.language import _
from ginrummy.rules.moves import MalformedMove, Move
from ginrummy.server.errors import NotFound
from ginrummy.server.services.own_puzzles import after_answer, is_due
from ginrummy.server.store import puzzles
from ginrummy.server.store.database import Database
from ginrummy.server.store.puzzles import Answer, OwnPuzzle, Source
from ginrummy.table.errors import Invalid

YEAR = timedelta(366)
GENTLE_START = 5  # until so many are answered, the easy ones come first
_ONE_DAY = timedelta(1)
_ID = re.compile("[0-9a-f]{12}")


class Puzzle(NamedTuple):
    id: str
    position: str
    source: Source
    theme: str
    difficulty: Difficulty | None = None
    own: OwnPuzzle | None = None


class Counted(NamedTuple):
    """The answer that counts, and how it has left a puzzle from a mistake."""

    this_one: bool
    first: Answer
    own: OwnPuzzle | None


def today() -> date:
    return datetime.now(UTC).date()


def _from_library(puzzle_id: str, source: Source = Source.LIBRARY) -> Puzzle:
    entry = library()[puzzle_id]
    return Puzzle(puzzle_id, entry.position, source, entry.theme.value, entry.difficulty)


def from_mistake(own: OwnPuzzle) -> Puzzle:
    return Puzzle(own.puzzle, own.position, Source.MISTAKE, own.theme, own=own)


def daily_puzzle(day: date) -> Puzzle:
    return _from_library(daily(day), Source.DAILY)


def unanswered(
    db: Database, asker: str, theme: Leak | None, difficulty: Difficulty | None
) -> Puzzle:
    """One of the library; any that fits, once all have been answered."""
    # The daily puzzles of the past, latest first, so that none to come is given away.
    ids = list(library())
    start = ids.index(daily(today() - _ONE_DAY))
    fitting = [
        puzzle_id
        for puzzle_id in reversed(ids[start:] + ids[:start])
        if theme in (None, library()[puzzle_id].theme)
        and difficulty in (None, library()[puzzle_id].difficulty)
    ]
    if not fitting:
        raise NotFound(_("The library has no puzzle of that theme and difficulty."))
    answered = puzzles.results(db, asker)
    if len(answered) < GENTLE_START:
        fitting.sort(key=lambda puzzle_id: library()[puzzle_id].difficulty != Difficulty.EASY)
    fresh = (puzzle_id for puzzle_id in fitting if puzzle_id not in answered)
    return _from_library(next(fresh, None) or random.choice(fitting))


def find(db: Database, asker: str, puzzle_id: str) -> Puzzle:
    """One that was answered can be opened for ever, whatever library is shipped."""
    if puzzle_id in library():
        return _from_library(puzzle_id)
    if _ID.fullmatch(puzzle_id):
        if own := puzzles.own_puzzle(db, asker, puzzle_id):
            return from_mistake(own)
        for answer in puzzles.answers_to(db, asker, puzzle_id):
            return Puzzle(puzzle_id, answer.position, Source.LIBRARY, answer.theme)
    raise NotFound(_("There is no puzzle with that id, or it is someone else's."))


def read_answer(puzzle: Puzzle, text: str, day: date | None) -> Move:
    """`day` is the player's date, if this is its daily puzzle."""
    if day and abs(day - today()) > YEAR:
        raise Invalid(
            _("date: {day} is over a year from today. Is the device's clock right?", day=day)
        )
    if day and daily(day) != puzzle.id:
        raise Invalid(_("date: this is not the daily puzzle of {day}.", day=day))
    try:
        move = Move.parse(text)
    except MalformedMove as error:
        raise Invalid(str(error)) from None
    if move not in (legal := read_view(puzzle.position).legal):
        moves = ", ".join(map(str, legal))
        raise Invalid(_("{move} is not legal here: choose from {moves}.", move=move, moves=moves))
    return move


def keep_answer(
    db: Database, asker: str, puzzle: Puzzle, day: date | None, move: Move, right: bool
) -> Counted:
    """Unless an earlier one counts."""
    if first := first_answer(db, asker, puzzle, day):
        return Counted(False, first, puzzle.own)
    now, own = time.time(), puzzle.own
    # It is one of three dates somewhere on Earth.
    days = (today() + shift * _ONE_DAY for shift in (0, -1, 1))
    if own:
        source, occasion, own = Source.MISTAKE, str(own.misses), after_answer(own, right, now)
    elif day := day or next((day for day in days if daily(day) == puzzle.id), None):
        source, occasion = Source.DAILY, str(day)
    else:
        source, occasion = Source.LIBRARY, ""
    answer = Answer(
        source.value, occasion, puzzle.id, puzzle.position, puzzle.theme, str(move), right, now
    )
    if puzzles.save_answer(db, asker, answer, own):
        return Counted(True, answer, own)
    puzzle = find(db, asker, puzzle.id)
    return Counted(False, first_answer(db, asker, puzzle, day) or answer, puzzle.own)


def first_answer(db: Database, asker: str, puzzle: Puzzle, day: date | None) -> Answer | None:
    """The one that counts; None if the puzzle is waiting for one."""
    if day:
        return puzzles.dailies(db, asker, str(day), str(day)).get(str(day))
    if puzzle.own and is_due(puzzle.own):
        return None
    answers = puzzles.answers_to(db, asker, puzzle.id)
    return answers[-1 if puzzle.own else 0] if answers else None


def streak(db: Database, asker: str, day: date) -> int:
    """`day` is the player's date. Its puzzle may still be answered, so it breaks no streak."""
    year = puzzles.dailies(db, asker, str(day - YEAR), str(day))
    days, at = 0, day if str(day) in year else day - _ONE_DAY
    while str(at) in year:
        days, at = days + 1, at - _ONE_DAY
        if days % YEAR.days == 0:
            year = puzzles.dailies(db, asker, str(at - YEAR), str(at))
    return days
