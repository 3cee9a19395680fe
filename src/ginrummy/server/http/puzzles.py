"""Puzzles: the daily one, the next one, and answers."""

import datetime
from contextlib import suppress
from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import Field

from ginrummy.coach.leaks import Leak
from ginrummy.coach.puzzles.library import Difficulty
from ginrummy.language import _
from ginrummy.rules.moves import Move
from ginrummy.server.errors import EngineBroken, Unavailable
from ginrummy.server.http.common import Asking, Body
from ginrummy.server.services import puzzles
from ginrummy.server.services.reports import puzzles as shown
from ginrummy.table.errors import Invalid

router = APIRouter(prefix="/api/puzzles")

_FIRST_YEAR = 1900


class AnswerRequest(Body):
    """With a daily puzzle, `date` is the one that it was asked for."""

    move: Annotated[str, Field(max_length=100)]
    date: str | None = None


def read_day(text: str | None) -> datetime.date | None:
    if text is None:
        return None
    with suppress(ValueError):
        if (day := datetime.date.fromisoformat(text.strip())).year >= _FIRST_YEAR:
            return day
    raise Invalid(
        _("date: write a real day since {year} as YYYY-MM-DD, like 2030-12-31.", year=_FIRST_YEAR)
    )


@router.get("")
async def overview(by: Asking, date: str | None = None) -> shown.PuzzleOverview:
    """The streak as it stands on the player's date, and what has been answered."""
    return await by.coach.read(shown.overview, read_day(date) or puzzles.today())


@router.get("/daily")
async def daily(by: Asking, date: str | None = None, today: str | None = None) -> shown.Puzzle:
    """The same for everyone who has yet to answer it. Without a date, today's in UTC.

    `today` is the player's date, where `date` comes from a link: a coming puzzle is then refused.
    """
    day = read_day(date) or puzzles.today()
    return shown.puzzle(await by.run(puzzles.daily_puzzle, day, read_day(today)))


@router.get("/next")
async def next_puzzle(
    by: Asking,
    source: Literal["mistake", "library"] | None = None,
    theme: Leak | None = None,
    difficulty: Difficulty | None = None,
    date: str | None = None,
    after: str | None = None,
) -> shown.Puzzle | None:
    """A mistake of the visitor's that is due, or else one from the library.

    Null only if mistakes alone are asked for, and none is due.
    """
    day = read_day(date) or puzzles.today()
    if source == "mistake":
        own = await by.coach.own_puzzle(theme)
        return shown.puzzle(await by.run(puzzles.from_mistake, own)) if own else None
    with suppress(Unavailable, EngineBroken):  # the library needs no engine
        if source is None and (own := await by.coach.own_puzzle(theme)):
            return shown.puzzle(await by.run(puzzles.from_mistake, own))
    return shown.puzzle(await by.coach.read(puzzles.unanswered, theme, difficulty, day, after))


@router.get("/{id}")
async def puzzle(by: Asking, id: str, date: str | None = None) -> shown.Puzzle:
    """A puzzle of the library, or one that the visitor has been set."""
    return shown.puzzle(await by.run(puzzles.linked, id, read_day(date)))


@router.post("/{id}/answer")
async def answer(by: Asking, id: str, body: AnswerRequest) -> shown.MarkedAnswer:
    """Whether the move is right, and every move with its reasons. Only a first one counts."""
    day = read_day(body.date)
    found = await by.run(puzzles.to_answer, id, day)
    move = puzzles.read_answer(found, body.move)
    right, options = await by.coach.with_engine(shown.mark, found.position, move)
    counted = await by.run(puzzles.keep_answer, found, day, move, right)
    return shown.marked(move, right, options, counted)


@router.get("/{id}/answer")
async def answered(by: Asking, id: str, date: str | None = None) -> shown.MarkedAnswer | None:
    """The visitor's answer that counts, or null while the puzzle waits for one."""
    day, found = read_day(date), await by.run(puzzles.find, id)
    first = await by.run(puzzles.first_answer, found, day)
    if first is None or first.puzzle != id:
        return None
    move = Move.parse(first.move)
    _right, options = await by.coach.with_engine(shown.mark, found.position, move)
    return shown.marked(move, first.solved, options, puzzles.Counted(True, first, found.own))
