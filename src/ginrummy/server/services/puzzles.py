"""Setting puzzles and marking the answers. What loads Numba is imported only once it is ready."""

from __future__ import annotations

import random
import re
import time
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from typing import TYPE_CHECKING, NamedTuple

from ginrummy.coach.leaks import Leak
from ginrummy.coach.puzzles.library import Difficulty, daily, library
from ginrummy.coach.puzzles.position import read_view
from ginrummy.rules.moves import MalformedMove, Move
from ginrummy.server.errors import EngineBroken, Invalid, NotFound, Unavailable
from ginrummy.server.services.opponents import Opponents
from ginrummy.server.services.own_puzzles import OwnPuzzles, after_answer, is_due
from ginrummy.server.services.queues import Sliced
from ginrummy.server.store import puzzles
from ginrummy.server.store.database import Database
from ginrummy.server.store.puzzles import Answer, Key, OwnPuzzle, Source

if TYPE_CHECKING:
    from ginrummy.coach.hints import Advice

YEAR = timedelta(366)
RECENT = 20  # answers in an overview
GENTLE_START = 5  # until so many are answered, the easy ones come first
ROWS_A_PAGE = 50
_ONE_DAY = timedelta(1)
_ID = re.compile("[0-9a-f]{12}")


class Puzzle(NamedTuple):
    id: str
    position: str
    source: Source
    theme: str
    difficulty: Difficulty | None = None
    own: OwnPuzzle | None = None


class Marked(NamedTuple):
    puzzle: Puzzle
    move: str
    right: bool
    advice: Advice
    counted: bool
    first: Answer  # the answer that counts, which is this one if `counted`


class Overview(NamedTuple):
    streak: int
    dailies: dict[str, Answer]  # by date, over the last year
    results: dict[str, bool]  # by id
    next_due: float | None
    recent: list[Answer]


def today() -> date:
    return datetime.now(UTC).date()


def _from_library(puzzle_id: str, source: Source = Source.LIBRARY) -> Puzzle:
    entry = library()[puzzle_id]
    return Puzzle(puzzle_id, entry.position, source, entry.theme.value, entry.difficulty)


def _from_mistake(own: OwnPuzzle) -> Puzzle:
    return Puzzle(own.puzzle, own.position, Source.MISTAKE, own.theme, own=own)


def daily_puzzle(day: date) -> Puzzle:
    return _from_library(daily(day), Source.DAILY)


class Puzzles:
    def __init__(self, db: Database, own: OwnPuzzles, opponents: Opponents) -> None:
        self._db, self._own, self._opponents = db, own, opponents

    def next(
        self, asker: str, source: str | None, theme: Leak | None, difficulty: Difficulty | None
    ) -> Sliced[Puzzle | None]:
        """A mistake of the visitor's that is due, or else one from the library."""
        own = None
        if source == Source.MISTAKE:
            own = yield from self._own.due(asker, theme)
            return None if own is None else _from_mistake(own)
        if source is None:
            with suppress(Unavailable, EngineBroken):  # the library needs no engine
                own = yield from self._own.due(asker, theme)
        return _from_mistake(own) if own else self._unanswered(asker, theme, difficulty)

    def _unanswered(self, asker: str, theme: Leak | None, difficulty: Difficulty | None) -> Puzzle:
        """Or any that fits, once all have been answered."""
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
            raise NotFound("The library has no puzzle of that theme and difficulty.")
        answered = puzzles.results(self._db, asker)
        if len(answered) < GENTLE_START:
            fitting.sort(key=lambda puzzle_id: library()[puzzle_id].difficulty != Difficulty.EASY)
        fresh = (puzzle_id for puzzle_id in fitting if puzzle_id not in answered)
        return _from_library(next(fresh, None) or random.choice(fitting))

    def find(self, asker: str, puzzle_id: str) -> Puzzle:
        """One that was answered can be opened for ever, whatever library is shipped."""
        if puzzle_id in library():
            return _from_library(puzzle_id)
        if _ID.fullmatch(puzzle_id):
            if own := puzzles.own_puzzle(self._db, asker, puzzle_id):
                return _from_mistake(own)
            for answer in puzzles.answers_to(self._db, asker, puzzle_id):
                return Puzzle(puzzle_id, answer.position, Source.LIBRARY, answer.theme)
        raise NotFound("There is no puzzle with that id, or it is someone else's.")

    def answer(self, asker: str, puzzle_id: str, move: str, day: date | None) -> Marked:
        """`day` is the player's date, if this is its daily puzzle."""
        puzzle = self.find(asker, puzzle_id)
        if day and abs(day - today()) > YEAR:
            raise Invalid(f"date: {day} is over a year from today. Is the device's clock right?")
        if day and daily(day) != puzzle_id:
            raise Invalid(f"date: this is not the daily puzzle of {day}.")
        move, right, advice = self._mark(puzzle, move)
        if first := self._standing(asker, puzzle, day):
            return Marked(puzzle, move, right, advice, False, first)

        now, own = time.time(), puzzle.own
        # It is one of three dates somewhere on Earth.
        days = (today() + shift * _ONE_DAY for shift in (0, -1, 1))
        if own:
            source, occasion, own = Source.MISTAKE, str(own.misses), after_answer(own, right, now)
        elif day := day or next((day for day in days if daily(day) == puzzle_id), None):
            source, occasion = Source.DAILY, str(day)
        else:
            source, occasion = Source.LIBRARY, ""
        answer = Answer(
            source.value, occasion, puzzle_id, puzzle.position, puzzle.theme, move, right, now
        )
        if puzzles.save_answer(self._db, asker, answer, own):
            return Marked(puzzle._replace(own=own), move, right, advice, True, answer)
        puzzle = self.find(asker, puzzle_id)
        return Marked(
            puzzle, move, right, advice, False, self._standing(asker, puzzle, day) or answer
        )

    def answered(self, asker: str, puzzle_id: str, day: date | None) -> Marked | None:
        """The answer that counts, marked again; None if the puzzle is waiting for one."""
        puzzle = self.find(asker, puzzle_id)
        first = self._standing(asker, puzzle, day)
        if first is None or first.puzzle != puzzle_id:
            return None
        move, _, advice = self._mark(puzzle, first.move)
        return Marked(puzzle, move, first.solved, advice, True, first)

    def _standing(self, asker: str, puzzle: Puzzle, day: date | None) -> Answer | None:
        if day:
            return puzzles.dailies(self._db, asker, str(day), str(day)).get(str(day))
        if puzzle.own and is_due(puzzle.own):
            return None
        answers = puzzles.answers_to(self._db, asker, puzzle.id)
        return answers[-1 if puzzle.own else 0] if answers else None

    def _mark(self, puzzle: Puzzle, text: str) -> tuple[str, bool, Advice]:
        try:
            move = Move.parse(text)
        except MalformedMove as error:
            raise Invalid(str(error)) from None
        if move not in (legal := read_view(puzzle.position).legal):
            raise Invalid(f"{move} is not legal here: choose from {', '.join(map(str, legal))}.")
        self._opponents.require_engine()
        from ginrummy.coach.hints import advice_of
        from ginrummy.coach.puzzles.fairness import is_right, judge_of

        judge = judge_of(puzzle.position)
        return str(move), is_right(judge, move), advice_of(judge)

    def overview(self, asker: str, day: date) -> Sliced[Overview]:
        """`day` is the player's date. Its puzzle may still be answered, so it breaks no streak."""
        last_year = year = puzzles.dailies(self._db, asker, str(day - YEAR), str(day))
        streak, at = 0, day if str(day) in year else day - _ONE_DAY
        while str(at) in year:
            streak, at = streak + 1, at - _ONE_DAY
            if streak % YEAR.days == 0:
                yield
                year = puzzles.dailies(self._db, asker, str(at - YEAR), str(at))
        own, results = puzzles.soonest(self._db, asker), puzzles.results(self._db, asker)
        recent = puzzles.latest(self._db, asker, RECENT)
        return Overview(streak, last_year, results, own.due_at if own else None, recent)

    def answers_page(self, asker: str, after: Key) -> list[tuple[Key, Answer]]:
        return puzzles.answers_page(self._db, asker, after, ROWS_A_PAGE)

    def own_page(self, asker: str, after: Key) -> list[tuple[Key, OwnPuzzle]]:
        return puzzles.own_page(self._db, asker, after, ROWS_A_PAGE)
