"""Threads for work that would block the event loop, behind a queue of bounded length."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from ginrummy.server.errors import Refusal

P = ParamSpec("P")
T = TypeVar("T")


class WorkQueue:
    def __init__(self, name: str, *, threads: int, length: int, seconds: float) -> None:
        self._pool = ThreadPoolExecutor(threads, name)
        self._room = length  # touched only on the event loop
        self._seconds = seconds

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Do the work on a thread; 503 if the queue is full or the answer is too long coming."""
        if self._room == 0:
            raise Refusal(503, "The server is busy; try again shortly.", retry_after=1)
        self._room -= 1
        try:
            async with asyncio.timeout(self._seconds):
                return await asyncio.wrap_future(self._pool.submit(work, *args, **kwargs))
        except TimeoutError:
            detail = "The server or its database is slow to answer; try again shortly."
            raise Refusal(503, detail, retry_after=1) from None
        finally:
            self._room += 1

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
