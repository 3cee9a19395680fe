"""Setting puzzles, and keeping the answers."""

import random
import re
import time
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from ginrummy.coach.leaks import Leak
from ginrummy.coach.puzzles.library import Difficulty, library
from ginrummy.coach.puzzles.position import read_view
from ginrummy.coach.puzzles.schedule import daily, dates_on_earth, on_offer
from ginrummy.language import _
from ginrummy.rules.moves import MalformedMove, Move
from ginrummy.server.errors import NotFound
from ginrummy.server.services.own_puzzles import after_answer, is_due, with_match
from ginrummy.server.store import puzzles
from ginrummy.server.store.database import Database
from ginrummy.server.store.puzzles import Answer, OwnPuzzle, Source
from ginrummy.table.errors import Invalid, WrongMoment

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
    friend: str | None = None  # the name of the one whom a mistake was made against
    repeat: bool = False  # set again, since all that were asked for have been answered


class Counted(NamedTuple):
    """The answer that counts, and how it has left a puzzle from a mistake."""

    this_one: bool
    first: Answer
    own: OwnPuzzle | None


class KeptBack(WrongMoment):
    def __init__(self) -> None:
        super().__init__(_("This is the daily puzzle of a day to come, so it is kept until then."))


def now() -> datetime:
    return datetime.now(UTC)


def today() -> date:
    return now().date()


def _from_library(puzzle_id: str, source: Source = Source.LIBRARY) -> Puzzle:
    entry = library()[puzzle_id]
    return Puzzle(puzzle_id, entry.position, source, entry.theme.value, entry.difficulty)


def from_mistake(db: Database, asker: str, own: OwnPuzzle) -> Puzzle:
    position, friend = with_match(db, asker, own)
    return Puzzle(own.puzzle, position, Source.MISTAKE, own.theme, own=own, friend=friend)


def _from_answer(answer: Answer, source: Source) -> Puzzle:
    if answer.puzzle in library():
        return _from_library(answer.puzzle, source)
    return Puzzle(answer.puzzle, answer.position, source, answer.theme)


def _daily_answer(db: Database, asker: str, day: date) -> Answer | None:
    return puzzles.dailies(db, asker, str(day), str(day)).get(str(day))


def daily_puzzle(db: Database, asker: str, day: date, asked_on: date | None = None) -> Puzzle:
    """A day that was answered keeps its puzzle, whatever the schedule has become.

    `asked_on` is the player's date, if `day` may be another.
    """
    if answer := _daily_answer(db, asker, day):
        return _from_answer(answer, Source.DAILY)
    if asked_on and day > asked_on:
        raise KeptBack
    return _from_library(daily(day), Source.DAILY)


def unanswered(
    db: Database,
    asker: str,
    theme: Leak | None,
    difficulty: Difficulty | None,
    day: date,
    after: str | None,
) -> Puzzle:
    """One of the library. Once all that fit are answered it is a repeat, other than `after`."""
    fitting = [
        puzzle_id
        for puzzle_id in on_offer(now(), day)
        if theme in (None, library()[puzzle_id].theme)
        and difficulty in (None, library()[puzzle_id].difficulty)
    ]
    if not fitting:
        raise NotFound(_("The library has no puzzle of that theme and difficulty."))
    answered = puzzles.results(db, asker)
    if len(answered) < GENTLE_START:
        fitting.sort(key=lambda puzzle_id: library()[puzzle_id].difficulty != Difficulty.EASY)
    if fresh := next((puzzle_id for puzzle_id in fitting if puzzle_id not in answered), None):
        return _from_library(fresh)
    others = [puzzle_id for puzzle_id in fitting if puzzle_id != after]
    return _from_library(random.choice(others or fitting))._replace(repeat=True)


def find(db: Database, asker: str, puzzle_id: str) -> Puzzle:
    """One that was answered can be opened for ever, whatever library is shipped."""
    if puzzle_id in library():
        return _from_library(puzzle_id)
    if _ID.fullmatch(puzzle_id):
        if own := puzzles.own_puzzle(db, asker, puzzle_id):
            return from_mistake(db, asker, own)
        for answer in puzzles.answers_to(db, asker, puzzle_id):
            return _from_answer(answer, Source.LIBRARY)
    raise NotFound(_("There is no puzzle with that id, or it is someone else's."))


def linked(db: Database, asker: str, puzzle_id: str, day: date | None) -> Puzzle:
    """The one that a link names. `day` is the player's date, if it is known."""
    puzzle = find(db, asker, puzzle_id)
    if day is None or puzzles.answers_to(db, asker, puzzle_id):
        return puzzle
    if daily(day) == puzzle_id and not _daily_answer(db, asker, day):
        return puzzle._replace(source=Source.DAILY)
    # It is already tomorrow somewhere, so an answer would count as tomorrow's one try.
    if (_day_of(puzzle_id) or day) > day:
        raise KeptBack
    return puzzle


def _day_of(puzzle_id: str) -> date | None:
    """The date whose daily puzzle this is, if it is that date anywhere."""
    return next((day for day in dates_on_earth(now()) if daily(day) == puzzle_id), None)


def to_answer(db: Database, asker: str, puzzle_id: str, day: date | None) -> Puzzle:
    """`day` is the player's date, if this is its daily puzzle."""
    puzzle = find(db, asker, puzzle_id)
    if day is None:
        return puzzle
    if abs(day - today()) > YEAR:
        raise Invalid(
            _("date: {day} is over a year from today. Is the device's clock right?", day=day)
        )
    if puzzle_id not in (daily(day), daily_puzzle(db, asker, day).id):
        raise Invalid(_("date: this is not the daily puzzle of {day}.", day=day))
    return puzzle


def read_answer(puzzle: Puzzle, text: str) -> Move:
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
    """Unless an earlier one counts. That same answer, sent again, still does."""
    if not (first := first_answer(db, asker, puzzle, day)):
        answered_at, own = time.time(), puzzle.own
        if own:
            source, occasion = Source.MISTAKE, str(own.misses)
            own = after_answer(own, right, answered_at)
        elif day := day or _day_of(puzzle.id):
            source, occasion = Source.DAILY, str(day)
        else:
            source, occasion = Source.LIBRARY, ""
        asked = puzzle.id, puzzle.position, puzzle.theme
        answer = Answer(source.value, occasion, *asked, str(move), right, answered_at)
        if puzzles.save_answer(db, asker, answer, own):
            return Counted(True, answer, own)
        puzzle = find(db, asker, puzzle.id)
        first = first_answer(db, asker, puzzle, day) or answer
    return Counted((first.puzzle, first.move) == (puzzle.id, str(move)), first, puzzle.own)


def first_answer(db: Database, asker: str, puzzle: Puzzle, day: date | None) -> Answer | None:
    """The one that counts; None if the puzzle is waiting for one."""
    if day:
        return _daily_answer(db, asker, day)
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
