"""Threads for work that would block the event loop, behind a queue of bounded length."""

from __future__ import annotations

import asyncio
import sys
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from threading import get_ident
from typing import ParamSpec, TypeVar

from ginrummy.server.errors import Unavailable

P = ParamSpec("P")
T = TypeVar("T")

# Work that grows with a history. At each `yield` it goes to the back of its queue.
Sliced = Generator[None, None, T]

# In multiples of a job's CPU time: for each urgent job since the last, and in all.
REST, LONGEST_REST = 3, 12
LULL_SECONDS, LULL_TRIES = 0.01, 10  # waiting for a moment with no urgent job

_USUAL_TURN, _SHORT_TURN = sys.getswitchinterval(), 0.0002  # seconds with the GIL
_long_jobs: set[int] = set()


@contextmanager
def short_turns() -> Iterator[None]:
    """For a long job: a move gives up the GIL at each call to the database, and needs it back soon.

    Not for all the time, since among moves alone the switching adds a third to their cost.
    """
    _long_jobs.add(get_ident())
    sys.setswitchinterval(_SHORT_TURN)
    try:
        yield
    finally:
        _long_jobs.remove(get_ident())
        if not _long_jobs:
            sys.setswitchinterval(_USUAL_TURN)


class WorkQueue:
    def __init__(
        self,
        name: str,
        *,
        threads: int,
        length: int,
        seconds: float,
        paused: Callable[[], bool],
        gives_way_to: WorkQueue | None = None,
    ) -> None:
        """Time spent `paused` does not count against `seconds`.

        While `gives_way_to` has jobs too, each job here is followed by a rest.
        """
        self._pool = ThreadPoolExecutor(threads, name)
        self._length, self._taken = length, 0  # changed only on the event loop
        self._seconds, self._paused, self._urgent = seconds, paused, gives_way_to
        self._rested_at = 0.0
        self._jobs = self._urgent_jobs = 0

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Do the work on a thread. Unavailable if the queue is full, or the wait too long."""
        with self._place():
            return await self._on_thread(partial(work, *args, **kwargs))

    async def run_sliced(self, work: Sliced[T]) -> T:
        """Like `run`, but whatever else is waiting gets a turn between two slices."""
        with self._place():
            while (end := await self._on_thread(partial(_next_slice, work))) is None:
                pass
        result: T = end.value
        return result

    @contextmanager
    def _place(self) -> Iterator[None]:
        if self._taken == self._length:
            raise Unavailable("The server is busy; try again shortly.")
        self._taken += 1
        try:
            yield
        finally:
            self._taken -= 1

    async def _on_thread(self, work: Callable[[], T]) -> T:
        while self._paused():
            await asyncio.sleep(0.05)
        self._jobs += 1
        try:
            async with asyncio.timeout(self._seconds):
                return await asyncio.wrap_future(self._pool.submit(self._paced, work))
        except TimeoutError:
            detail = "The server or its database is slow to answer; try again shortly."
            raise Unavailable(detail) from None

    def _paced(self, work: Callable[[], T]) -> T:
        if self._urgent is None:
            return work()
        time.sleep(max(0, self._rested_at - time.monotonic()))
        for _ in range(LULL_TRIES):
            if not self._urgent._taken:
                break
            time.sleep(LULL_SECONDS)
        start = time.thread_time()
        try:
            with short_turns():
                return work()
        finally:
            before, self._urgent_jobs = self._urgent_jobs, self._urgent._jobs
            rest = min(LONGEST_REST, REST * (self._urgent_jobs - before))
            self._rested_at = time.monotonic() + rest * (time.thread_time() - start)

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)


def _next_slice(work: Sliced[T]) -> StopIteration | None:
    try:
        next(work)
    except StopIteration as end:
        return end
    return None
