"""What one visitor's long history costs them, and everyone else."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from statistics import median

from ginrummy.lab.bench import sql as behind
from ginrummy.lab.bench.client import Player
from ginrummy.lab.bench.options import Figures, Setup
from ginrummy.lab.bench.pages import PROGRESS, Page

PLAYED = 20  # matches; the rest of a history is copies of them
WATCH_SECONDS = 5


async def _long_history(setup: Setup, size: int) -> tuple[str, str]:
    """A database, and the cookie of a visitor with that many reviewed matches in it."""
    db = setup.new_database()
    async with setup.serving(db) as server:
        with closing(Player(server)) as player:
            for _ in range(PLAYED):
                await player.finish_match()
            await Page(player).progress()
    with behind.connect(db) as sql:
        behind.copy_matches(sql, size // PLAYED - 1, same_visitors=True)
    return db, player.cookie


async def _slowest(ask: Callable[[], Awaitable[object]], during: Awaitable[object]) -> float:
    """The longest that `ask` takes, twenty times a second, until `during` is done."""
    waits, other = [0.0], asyncio.ensure_future(during)
    while not other.done():
        start = time.perf_counter()
        await ask()
        waits.append(time.perf_counter() - start)
        await asyncio.sleep(0.05)
    other.result()
    return max(waits)


async def _figures(owner: Player, other: Player) -> Figures:
    seconds = []
    for _ in range(50):
        answer = await owner.request(PROGRESS)
        seconds.append(owner.seconds)
    yield "median answer for the progress page", 1000 * median(seconds), "ms"
    yield "its size", len(json.dumps(answer.json(), separators=(",", ":"))) / 1000, "KB"

    async def delete() -> None:
        (await owner.request("/api/visitor", method="DELETE")).json()

    await other.move()
    slowest = await _slowest(other.move, asyncio.gather(delete(), asyncio.sleep(WATCH_SECONDS)))
    yield "deleting them", 1000 * owner.seconds, "ms"
    yield f"another's slowest move in the next {WATCH_SECONDS} s", 1000 * slowest, "ms"


async def long_history(setup: Setup) -> Figures:
    for size in (2_000, 20_000) if setup.full else (200, 2_000):
        db, cookie = await _long_history(setup, size)
        async with setup.serving(db) as server:
            owner, other = Player(server, cookie), Player(server)
            with closing(owner), closing(other):
                async for what, amount, unit in _figures(owner, other):
                    yield f"{size:,} matches: {what}", amount, unit
