"""Puzzles: the daily one, the next one, and answers."""

import datetime
from contextlib import suppress
from typing import Annotated, Literal

from fastapi import FastAPI, Request
from pydantic import Field

from ginrummy.coach.leaks import Leak
from ginrummy.coach.puzzles.library import Difficulty
from ginrummy.server.errors import Invalid
from ginrummy.server.http import puzzle_shapes as shapes
from ginrummy.server.http.common import Body, asker
from ginrummy.server.services import Services
from ginrummy.server.services.puzzles import daily_puzzle, today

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
    raise Invalid(f"date: write a real day since {_FIRST_YEAR} as YYYY-MM-DD, like 2030-12-31.")


def add_routes(app: FastAPI, services: Services) -> None:
    puzzles, queue = services.puzzles, services.review_queue

    @app.get("/api/puzzles")
    async def overview(request: Request, date: str | None = None) -> shapes.PuzzleOverview:
        """The streak as it stands on the player's date, and what has been answered."""
        day = read_day(date) or today()
        return shapes.overview(await queue.run_sliced(puzzles.overview(asker(request), day)), day)

    @app.get("/api/puzzles/daily")
    async def daily(date: str | None = None) -> shapes.Puzzle:
        """The same for everyone. Without a date, today's in UTC."""
        day = read_day(date) or today()
        return await queue.run(lambda: shapes.puzzle(daily_puzzle(day)))

    @app.get("/api/puzzles/next")
    async def next_puzzle(
        request: Request,
        source: Literal["mistake", "library"] | None = None,
        theme: Leak | None = None,
        difficulty: Difficulty | None = None,
    ) -> shapes.Puzzle | None:
        """A mistake of the visitor's that is due, or else one from the library.

        Null only if mistakes alone are asked for, and none is due.
        """
        found = await queue.run_sliced(puzzles.next(asker(request), source, theme, difficulty))
        return None if found is None else await queue.run(shapes.puzzle, found)

    @app.get("/api/puzzles/{id}")
    async def puzzle(request: Request, id: str) -> shapes.Puzzle:
        """A puzzle of the library, or one that the visitor has been set."""
        return await queue.run(lambda: shapes.puzzle(puzzles.find(asker(request), id)))

    @app.post("/api/puzzles/{id}/answer")
    async def answer(request: Request, id: str, body: AnswerRequest) -> shapes.MarkedAnswer:
        """Whether the move is right, and every move with its reasons. Only a first one counts."""
        day = read_day(body.date)
        return await queue.run(
            lambda: shapes.marked(puzzles.answer(asker(request), id, body.move, day))
        )

    @app.get("/api/puzzles/{id}/answer")
    async def answered(
        request: Request, id: str, date: str | None = None
    ) -> shapes.MarkedAnswer | None:
        """The visitor's answer that counts, or null while the puzzle waits for one."""
        found = await queue.run(puzzles.answered, asker(request), id, read_day(date))
        return None if found is None else shapes.marked(found)
