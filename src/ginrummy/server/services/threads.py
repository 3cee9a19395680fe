"""Threads for short work that would block the event loop, behind a queue of bounded length."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar, TypeVarTuple

from ginrummy.language import _
from ginrummy.server.errors import Unavailable

T = TypeVar("T")
Args = TypeVarTuple("Args")

LENGTH, SECONDS = 2000, 8


class Threads:
    def __init__(self, name: str, count: int, ready: Callable[[], Awaitable[None]]) -> None:
        """The wait for `ready` does not count against `SECONDS`."""
        self._executor, self._ready = ThreadPoolExecutor(count, name), ready
        self._waiting = 0  # changed only on the event loop

    async def run(self, work: Callable[[*Args], T], *args: *Args) -> T:
        """Unavailable if the queue is full, or the wait too long."""
        if self._waiting == LENGTH:
            raise Unavailable(_("The server is busy; try again shortly."))
        self._waiting += 1
        try:
            await self._ready()
            async with asyncio.timeout(SECONDS):
                running = self._executor.submit(copy_context().run, lambda: work(*args))
                return await asyncio.wrap_future(running)
        except TimeoutError:
            detail = _("The server or its database is slow to answer; try again shortly.")
            raise Unavailable(detail) from None
        finally:
            self._waiting -= 1

    def stop(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)
