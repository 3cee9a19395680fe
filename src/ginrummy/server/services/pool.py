"""A process of low priority for the coach, and for all else that a move must not wait behind.

The operating system gives it what play leaves over. It never writes to the database: a process
that can be kept waiting must hold no lock that a move needs.
"""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from threading import Thread
from typing import NamedTuple, TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

import psutil

from ginrummy.language import _
from ginrummy.server.errors import TooMany, Unavailable
from ginrummy.server.interrupts import ctrl_c_held_back
from ginrummy.server.services.opponents import ENGINE_LEVEL, load_player

log = logging.getLogger(__name__)

T = TypeVar("T")
Args = TypeVarTuple("Args")

NICENESS = 10  # a tenth of a core that play wants whole: at 19 a busy machine would starve it
SECONDS = 30


class Share(NamedTuple):
    ahead: int  # jobs that may be in the next line, or under way
    most: int  # and in all


# A job waits behind its visitor's others, then behind its address's, and then with everyone's.
VISITOR, ADDRESS, EVERYONE = Share(1, 16), Share(2, 128), Share(2, 512)


class Client(NamedTuple):
    visitor: str
    address: str | None  # None has no share of its own
    hung_up: Callable[[], Awaitable[bool]]


class _Line:
    """First come, first served."""

    def __init__(self, share: Share) -> None:
        self._turns, self.room = asyncio.Semaphore(share.ahead), share.most

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        self.room -= 1
        try:
            async with self._turns:
                yield
        finally:
            self.room += 1


class Pool:
    def __init__(self, start_method: str = "spawn", niceness: int = NICENESS) -> None:
        self._context, self._niceness = multiprocessing.get_context(start_method), niceness
        self._everyone = _Line(EVERYONE)
        self._lines = WeakValueDictionary[tuple[Share, str], _Line]()

    def start(self) -> None:
        self._executor = ProcessPoolExecutor(1, self._context, _begin, (self._niceness,))
        with ctrl_c_held_back():
            self._executor.submit(int)  # which starts the process

    def stop(self) -> None:
        self._executor.shutdown(cancel_futures=True)

    async def run(self, client: Client, job: Callable[[*Args], T], *args: *Args) -> T:
        """The job and all that goes with it must be picklable."""
        keys = [(VISITOR, client.visitor), *([(ADDRESS, client.address)] if client.address else [])]
        own = [self._lines.setdefault(key, _Line(key[0])) for key in keys]
        if any(line.room <= 0 for line in own):
            raise TooMany(_("You are asking the coach too much at once; try again shortly."))
        with suppress(TimeoutError):
            async with asyncio.timeout(SECONDS), AsyncExitStack() as turns:
                for line in own:
                    await turns.enter_async_context(line.turn())
                if self._everyone.room > 0:
                    await turns.enter_async_context(self._everyone.turn())
                    if not await client.hung_up():
                        return await self._submit(job, *args)
        raise Unavailable(_("The server is busy; try again shortly."))

    async def _submit(self, job: Callable[[*Args], T], *args: *Args) -> T:
        executor = self._executor
        try:
            return await asyncio.get_running_loop().run_in_executor(executor, job, *args)
        except BrokenExecutor:
            if executor is self._executor:
                log.warning("The coach's process has died, so another is being started.")
                self.start()
            raise Unavailable(_("The coach is starting again; try again shortly.")) from None


def _begin(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the worker decides when to stop
    Thread(target=_load_engine_and_follow_worker, daemon=True).start()
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(niceness)


def _load_engine_and_follow_worker() -> None:
    with suppress(Exception):  # the worker meets the same, and logs it
        load_player(ENGINE_LEVEL)
    if worker := multiprocessing.parent_process():
        worker.join()
        os._exit(0)  # it was killed, so nobody is left to stop this process
