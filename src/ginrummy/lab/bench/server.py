"""How quick the server is. Each part starts real servers on loopback, on new databases."""

import asyncio
import sys
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp

from ginrummy.lab.bench import sql as behind
from ginrummy.lab.bench.client import BenchError, Player, wait_for
from ginrummy.lab.bench.friends import friends
from ginrummy.lab.bench.history import long_history
from ginrummy.lab.bench.load import (
    PAUSE_SECONDS,
    WORKERS,
    crowd,
    describe,
    offer,
    review_without_rest,
)
from ginrummy.lab.bench.options import Figure, Figures, Setup
from ginrummy.lab.bench.postgres import POSTGRES_MISSING, Cluster, find_postgres

FIRST_RATE = 250.0  # moves a second
REVIEWERS = 16


async def _start(setup: Setup) -> Figures:
    db = setup.new_database()
    with TemporaryDirectory() as empty:
        cache = {"NUMBA_CACHE_DIR": empty} if setup.full else {}
        for which in ("very first start" if setup.full else "new database", "later start"):
            start = time.perf_counter()
            with setup.launch(db, 1, **cache) as server:
                for what, path in (("page", "/"), ("Expert ready", "/healthz")):
                    await wait_for(server, path)
                    yield f"{which}: {what}", time.perf_counter() - start, "s"


async def _move(setup: Setup) -> Figures:
    db = setup.new_database()
    async with setup.serving(db) as server:
        with closing(await Player.connect(server)) as player, behind.connect(db) as sql:
            moves, unseen = [], []
            for _ in range(30 if setup.full else 10):
                moves += [await player.move() for _ in range(100)]
                for _ in range(20):
                    behind.skip_seq(sql, player.view["id"])
                    player.view["seq"] += 1
                    unseen.append(await player.move())
    yield "median move", 1000 * median(moves), "ms"
    yield "median move on a worker that must replay the hand first", 1000 * median(unseen), "ms"


async def _late(setup: Setup) -> Figures:
    db = setup.new_database()
    first: list[float] = []
    late: list[float] = []
    async with setup.serving(db) as server:
        newcomer, stayer = await Player.connect(server), await Player.connect(server)
        with closing(newcomer), closing(stayer), behind.connect(db) as sql:
            while len(late) < (3000 if setup.full else 600):
                seconds = await stayer.move()
                if stayer.view["hand_number"] >= 30:
                    late.append(seconds)
                    while not newcomer.view or newcomer.view["result"]:
                        await newcomer.start()
                    first.append(await newcomer.move())
                if stayer.view["result"]:
                    behind.wipe_scores(sql, stayer.view["id"])
                    behind.skip_seq(sql, stayer.view["id"])
                    stayer.view |= {"seq": stayer.view["seq"] + 1}
                    # Any hand but one worth the whole target by itself can now be followed.
                    stayer.view["legal"] = ["deal"] * (stayer.view["result"]["points"] < 100)
    yield "median move in a first hand", 1000 * median(first), "ms"
    yield "median move from the 30th hand on", 1000 * median(late), "ms"


async def _stored(setup: Setup) -> Figures:
    played, sizes = 20, (100, 100_000 if setup.full else 5_000)
    small, large = setup.new_database(), setup.new_database()
    for db, size in zip((small, large), sizes, strict=True):
        async with setup.serving(db) as server:
            for _ in range(played):
                with closing(await Player.connect(server)) as player:
                    await player.finish_match()
        with behind.connect(db) as sql:
            behind.copy_matches(sql, size // played - 1)
    async with setup.serving(small) as first, setup.serving(large) as second:
        few, many = await Player.connect(first), await Player.connect(second)
        with closing(few), closing(many):
            pairs = [
                (await few.move(), await many.move()) for _ in range(3000 if setup.full else 600)
            ]
    for size, moves in zip(sizes, zip(*pairs, strict=True), strict=True):
        yield f"median move with {size:,} stored matches", 1000 * median(moves), "ms"


async def _load(setup: Setup) -> Figures:
    rate, seconds = setup.matches / PAUSE_SECONDS, 20 if setup.full else 5
    name = f"{setup.matches:,} matches, a move every {PAUSE_SECONDS} s"
    async with (
        setup.serving(setup.new_database(), WORKERS) as server,
        crowd(server, setup.matches) as players,
        crowd(server, REVIEWERS) as finished,
    ):
        await asyncio.gather(*(player.finish_match() for player in finished))
        for figure in describe(name, await offer(players, rate, seconds)):
            yield figure
        reviewed: list[float] = []
        reviewers = [asyncio.create_task(review_without_rest(p, reviewed)) for p in finished]
        while not reviewed and not any(reviewer.done() for reviewer in reviewers):
            await asyncio.sleep(0.5)
        start, before = time.perf_counter(), len(reviewed)
        load = await offer(players, rate, seconds)
        reviews = (len(reviewed) - before) / (time.perf_counter() - start)
        for reviewer in reviewers:
            reviewer.cancel()
    name = f"the same, while {len(reviewers)} clients ask for reviews without rest"
    for figure in describe(name, load):
        yield figure
    yield f"{name}: reviewed", reviews, "hands a second"


async def _peak(setup: Setup) -> Figures:
    seconds, growth = (4, 1.08) if setup.full else (2, 1.25)
    rate, best, misses = FIRST_RATE, None, 0
    async with (
        setup.serving(setup.new_database(), WORKERS) as server,
        crowd(server, setup.matches) as players,
    ):
        while misses < 2:  # in a row: one may be a hiccup of the machine's
            load = await offer(players, rate, seconds)
            best, misses = (load, 0) if load.sustained else (best, misses + 1)
            rate *= growth
    for figure in describe("highest rate sustained" if best else "none sustained", best or load):
        yield figure


async def _memory(setup: Setup) -> Figures:
    total, size = 20_000 if setup.full else 5_000, 50

    async def play(player: Player) -> None:
        for _ in range(total // 4 // size):
            await player.move()

    async with setup.serving(setup.new_database()) as server, crowd(server, size) as players:
        yield "a worker at the start", server.megabytes(), "MB"
        for quarter in range(1, 5):
            await asyncio.gather(*map(play, players))
            yield f"a worker after {quarter * total // 4:,} moves", server.megabytes(), "MB"


PARTS = {
    "start": _start,
    "move": _move,
    "late": _late,
    "stored": _stored,
    "history": long_history,
    "load": _load,
    "peak": _peak,
    "friends": friends,
    "memory": _memory,
}


ANY_VERSION = ("start", "move", "load", "peak", "memory")  # the rest rely on this one's tables


def measure(
    part: str, *, postgres: bool, full: bool, matches: int, source: Path | None
) -> list[Figure]:
    """One of `PARTS`. `Setup` describes the options."""

    async def collect(new_database: Callable[[], str]) -> list[Figure]:
        return [figure async for figure in PARTS[part](Setup(new_database, full, matches, source))]

    def run(new_database: Callable[[], str]) -> list[Figure]:
        with asyncio.Runner(loop_factory=_new_loop) as runner:
            return runner.run(collect(new_database))

    if not postgres:
        with TemporaryDirectory(prefix="ginrummy-bench-") as folder:
            return run(lambda: str(Path(mkdtemp(dir=folder), "bench.db")))
    if (programs := find_postgres()) is None:
        raise BenchError(POSTGRES_MISSING)
    with Cluster(programs) as cluster:
        return run(cluster.new_database)


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()
