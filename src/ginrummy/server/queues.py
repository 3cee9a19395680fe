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


class WorkQueue:
    def __init__(
        self, name: str, *, threads: int, length: int, seconds: float, rest: float = 0
    ) -> None:
        """With `rest`, each job is followed by a pause that many times the CPU time it took."""
        self._pool = ThreadPoolExecutor(threads, name)
        self._length = self._room = length  # touched only on the event loop
        self._seconds, self._rest = seconds, rest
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
        if not self._rest:
            return work()
        time.sleep(max(0, self._rested_at - time.monotonic()))
        start = time.thread_time()
        try:
            return work()
        finally:
            self._rested_at = time.monotonic() + self._rest * (time.thread_time() - start)

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
