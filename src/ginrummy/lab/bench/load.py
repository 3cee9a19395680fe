"""Pacing many people at once, and timing what they ask for."""

import asyncio
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable
from itertools import count
from math import ceil, inf
from random import Random

from ginrummy.lab.bench.client import LOST, BenchError
from ginrummy.lab.bench.options import Figure

PAUSE_SECONDS = 4  # between a player's moves
WORKERS = 2


def allow_connections(count: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 2 * count)), hard))


async def beats(rng: Random, pause: float = PAUSE_SECONDS) -> AsyncIterator[float]:
    """Wake at a fixed pace from a random start, and give the time at which each beat was due.

    What is timed from then shows a server that falls behind.
    """
    for due in count(time.perf_counter() + pause * rng.random(), pause):
        await asyncio.sleep(due - time.perf_counter())
        yield due


class Timings:
    """How long each thing of one kind took. What has not arrived counts as taking for ever."""

    def __init__(self) -> None:
        self.seconds: list[float] = []
        self.waiting = 0
        self.errors: list[str] = []
        self.retries = Counter[str]()  # by cause

    async def time(
        self, work: Awaitable[object], start: float | None = None, limit: float | None = None
    ) -> bool:
        """Whether it was delivered, within `limit` seconds."""
        start, place = start or time.perf_counter(), len(self.seconds)
        self.seconds.append(inf)
        self.waiting += 1
        try:
            async with asyncio.timeout(limit):
                await work
        except (BenchError, *LOST) as error:
            self.errors.append(str(error) or type(error).__name__)
            return False
        finally:
            self.waiting -= 1
        self.seconds[place] = time.perf_counter() - start
        return True

    def percentile(self, rank: int) -> str:
        seconds = sorted(self.seconds)[ceil(len(self.seconds) * rank / 100) - 1]
        return "never" if seconds == inf else f"{1000 * seconds:,.0f} ms"

    def figure(self, name: str, tail: int = 95) -> Figure:
        parts = [f"delivered of {len(self.seconds):,}"]
        if self.seconds:
            parts.append(f"median {self.percentile(50)}, p{tail} {self.percentile(tail)}")
        parts += [f"{times:,} sent again after {cause}" for cause, times in self.retries.items()]
        if self.errors:
            parts.append(f"{len(self.errors):,} failed, the first with {self.errors[0]}")
        return name, len(self.seconds) - self.seconds.count(inf), "; ".join(parts)
