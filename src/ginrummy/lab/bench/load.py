"""Many people playing at once."""

import asyncio
import sys
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager
from random import Random
from statistics import quantiles
from typing import NamedTuple, Protocol

from ginrummy.lab.bench.client import BenchError, Player, Server
from ginrummy.lab.bench.options import Figure

PAUSE_SECONDS = 4
WORKERS = 2
P99_SECONDS = 0.1  # a rate is sustained if its p99 is within this, with no error


class Load(NamedTuple):
    rate: float  # moves answered a second
    median: float
    p99: float
    errors: int

    @property
    def sustained(self) -> bool:
        return self.p99 <= P99_SECONDS and not self.errors


class Mover(Protocol):
    async def move(self) -> object: ...


def describe(name: str, load: Load) -> Iterator[Figure]:
    yield f"{name}: answered", load.rate, "moves a second"
    yield f"{name}: median", 1000 * load.median, "ms"
    yield f"{name}: p99", 1000 * load.p99, "ms"
    yield f"{name}: errors", load.errors, ""


def allow_connections(count: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 2 * count)), hard))


@asynccontextmanager
async def crowd(server: Server, size: int) -> AsyncIterator[list[Player]]:
    """Players who each have a connection and a match, at different points of a hand."""
    allow_connections(size)
    players: list[Player] = []

    async def seat(numbers: range) -> None:
        for number in numbers:
            players.append(player := await Player.connect(server))
            for _ in range(1 + number % 8):
                await player.move()

    try:
        await asyncio.gather(*(seat(range(first, size, 8)) for first in range(8)))
        yield players
    finally:
        for player in players:
            player.close()


async def offer(players: Sequence[Mover], rate: float, seconds: float) -> Load:
    """Have each player move at a fixed pace, from a random start, for `rate` moves a second.

    A move is timed from when it was due, so that a server that falls behind cannot hide it.
    """
    pause, start, rng = len(players) / rate, time.perf_counter() + 0.1, Random(0)
    waits: list[float] = []

    async def play(player: Mover, due: float) -> bool:
        while due < start + seconds:
            await asyncio.sleep(due - time.perf_counter())
            try:
                await player.move()
            except (BenchError, OSError, asyncio.IncompleteReadError):
                return False
            waits.append(time.perf_counter() - due)
            due += pause
        return True

    unharmed = await asyncio.gather(*(play(p, start + pause * rng.random()) for p in players))
    cuts = quantiles(waits, n=100)
    return Load(
        len(waits) / (time.perf_counter() - start), cuts[49], cuts[98], unharmed.count(False)
    )


async def review_without_rest(player: Player, reviewed: list[float]) -> None:
    """Ask for the reviews of a finished match until cancelled, noting how long each took."""
    while True:
        for hand in range(1, player.view["hand_number"] + 1):
            path = f"/api/matches/{player.view['id']}/hands/{hand}/review"
            if (await player.request(path))[0] == 200:
                reviewed.append(player.seconds)
