"""Threads for work that would block the event loop, behind a queue of bounded length."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from ginrummy.server.errors import Refusal

P = ParamSpec("P")
T = TypeVar("T")

REST = 3  # times the CPU time of the job before


class WorkQueue:
    def __init__(
        self,
        name: str,
        *,
        threads: int,
        length: int,
        seconds: float,
        moves: Callable[[], int] | None = None,
    ) -> None:
        """`moves` counts the moves served: a job that held any up is followed by a rest."""
        self._pool = ThreadPoolExecutor(threads, name)
        self._length = self._room = length  # touched only on the event loop
        self._seconds, self._moves = seconds, moves
        self._rested_at = 0.0

    @property
    def idle(self) -> bool:
        return self._room == self._length

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Do the work on a thread; 503 if the queue is full or the answer is too long coming."""
        if self._room == 0:
            raise Refusal(503, "The server is busy; try again shortly.", retry_after=1)
        self._room -= 1
        try:
            async with asyncio.timeout(self._seconds):
                job = self._pool.submit(self._paced, partial(work, *args, **kwargs))
                return await asyncio.wrap_future(job)
        except TimeoutError:
            detail = "The server or its database is slow to answer; try again shortly."
            raise Refusal(503, detail, retry_after=1) from None
        finally:
            self._room += 1

    def _paced(self, work: Callable[[], T]) -> T:
        if self._moves is None:
            return work()
        time.sleep(max(0, self._rested_at - time.monotonic()))
        start, moves = time.thread_time(), self._moves()
        try:
            return work()
        finally:
            if self._moves() != moves:
                self._rested_at = time.monotonic() + REST * (time.thread_time() - start)

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
