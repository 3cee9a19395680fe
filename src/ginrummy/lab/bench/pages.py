"""The requests that the pages make, in their order. Keep this in step with the scripts of web/."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from datetime import date
from typing import Any
from urllib.parse import urlencode

from ginrummy.lab.bench.client import LOST, Player

TIMEOUT_SECONDS = 10
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 0.4, 4
TEMPORARY = (429, 502, 503, 504)
ASIDES = ("/api/visitor/settings", "/api/friends")
PROGRESS = "/api/progress?recent=50"
ASK_AGAIN_SECONDS = 0.75  # for progress that has hands pending
FRIENDS_SECONDS = 60  # between the table's looks, for a visitor who has played no friend


class Page:
    """Each method returns when the page would have its content, or raises BenchError."""

    def __init__(self, visitor: Player, retries: Counter[str] | None = None) -> None:
        # It has connections of its own, so that the table's stays with its worker.
        self._tab = Player(visitor.server, visitor.cookie, visitor.address)
        self._retries = Counter[str]() if retries is None else retries

    async def review(self, match: str, hand: int) -> None:
        path = f"/api/matches/{match}"
        async with self._opening("/review"):
            await self._all(f"{path}/sheet", "/api/rules")
            await self._all(path, f"{path}/review")
            await self._ask(f"{path}/hands/{hand}/review")

    async def summary(self, match: str) -> None:
        with closing(self._tab):
            await self._all(f"/api/matches/{match}/result")
            await self._all(f"/api/matches/{match}/summary")

    async def progress(self, *, whole: bool = True) -> None:
        """Unless `whole`, only until the page first shows something."""
        async with self._opening("/progress"):
            paths = PROGRESS, "/api/matches?limit=10", "/api/rules", "/api/best-hand"
            progress, *_ = await asyncio.gather(*map(self._ask, paths))
            while whole and progress["pending"]:
                await asyncio.sleep(ASK_AGAIN_SECONDS)
                progress = await self._ask(PROGRESS)

    async def puzzle(self, wish: dict[str, str]) -> Any:
        """The daily one, or else the next that fits the wish. None if no mistake is due."""

        async def fetch() -> Any:
            if wish:
                return await self._ask(f"/api/puzzles/next?{urlencode(wish)}")
            puzzle = await self._ask(f"/api/puzzles/daily?date={date.today()}")
            await self._ask(f"/api/puzzles/{puzzle['id']}/answer?date={date.today()}")
            return puzzle

        async with self._opening("/puzzles"):
            return (await asyncio.gather(fetch(), self._overview()))[0]

    async def answer(self, puzzle: Any) -> None:
        day = {"date": str(date.today())} if puzzle["source"] == "daily" else {}
        with closing(self._tab):
            sent = {"move": puzzle["position"]["legal"][-1], **day}
            await self._ask(f"/api/puzzles/{puzzle['id']}/answer", sent)
            await self._overview()

    async def _overview(self) -> None:
        await self._ask(f"/api/puzzles?date={date.today()}")

    @asynccontextmanager
    async def _opening(self, page: str) -> AsyncIterator[None]:
        """The document, whose files are cached; then what every page asks and does not wait for."""
        with closing(self._tab):
            await self._tab.request(page)
            asides = [asyncio.create_task(self._aside(path)) for path in ASIDES]
            try:
                yield
            finally:
                for aside in asides:
                    aside.cancel()

    async def _aside(self, path: str) -> None:
        with suppress(*LOST):
            await self._tab.request(path)

    async def _all(self, *paths: str) -> None:
        async def whole(path: str) -> None:
            while (await self._ask(path)).get("pending"):
                pass

        await asyncio.gather(*map(whole, paths))

    async def _ask(self, path: str, content: object = None) -> Any:
        delay = FIRST_RETRY_SECONDS
        while True:
            try:
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    answer = await self._tab.request(path, content)
            except LOST:
                cause, wait = "no answer", delay
            else:
                if answer.status not in TEMPORARY:
                    return answer.json()
                cause, wait = str(answer.status), answer.retry_after or delay
            self._retries[cause] += 1
            await asyncio.sleep(wait)
            delay = min(2 * delay, LONGEST_RETRY_SECONDS)
