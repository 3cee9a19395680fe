"""How quick the server is. Each part starts real servers on loopback, on new databases."""

import asyncio
import sys
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, closing
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp

from ginrummy.lab.bench import sql as behind
from ginrummy.lab.bench.client import BenchError, Player, launch, serving, wait_for
from ginrummy.lab.bench.load import Load, crowd, offer, review_without_rest
from ginrummy.lab.bench.postgres import POSTGRES_MISSING, Cluster, find_postgres

Figure = tuple[str, float, str]  # what, how much, unit
Figures = AsyncIterator[Figure]
NewDatabase = Callable[[], str]

MATCHES = 1000
PAUSE_SECONDS = 4
WORKERS = 2


async def _start(new_database: NewDatabase, full: bool) -> Figures:
    db = new_database()
    with TemporaryDirectory() as empty:
        cache = {"NUMBA_CACHE_DIR": empty} if full else {}
        for which in ("very first start" if full else "new database", "later start"):
            start = time.perf_counter()
            with launch(db, 1, **cache) as server:
                for what, path in (("page", "/"), ("Expert ready", "/healthz")):
                    await wait_for(server, path)
                    yield f"{which}: {what}", time.perf_counter() - start, "s"


async def _move(new_database: NewDatabase, full: bool) -> Figures:
    db = new_database()
    async with serving(db) as server:
        with closing(await Player.connect(server)) as player, behind.connect(db) as sql:
            checks, moves, unseen = [], [], []
            for _ in range(30 if full else 10):
                for _ in range(100):
                    await player.request("/healthz")
                    checks.append(player.seconds)
                moves += [await player.move() for _ in range(100)]
                for _ in range(20):
                    behind.skip_seq(sql, player.view["id"])
                    player.view["seq"] += 1
                    unseen.append(await player.move())
    yield "median /healthz", 1000 * median(checks), "ms"
    yield "median move", 1000 * median(moves), "ms"
    yield "median move, against /healthz", median(moves) / median(checks), "times"
    yield "median move on a worker that must read the match first", 1000 * median(unseen), "ms"


async def _late(new_database: NewDatabase, full: bool) -> Figures:
    db = new_database()
    first: list[float] = []
    late: list[float] = []
    async with serving(db) as server:
        newcomer, stayer = await Player.connect(server), await Player.connect(server)
        with closing(newcomer), closing(stayer), behind.connect(db) as sql:
            while len(late) < (3000 if full else 600):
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


async def _stored(new_database: NewDatabase, full: bool) -> Figures:
    played, sizes = 20, (100, 100_000 if full else 5_000)
    small, large = new_database(), new_database()
    async with serving(small) as first, serving(large) as second:
        for server, db, size in zip((first, second), (small, large), sizes, strict=True):
            for _ in range(played):
                with closing(await Player.connect(server)) as player:
                    await player.finish_match()
            with behind.connect(db) as sql:
                behind.copy_matches(sql, size // played - 1)
        few, many = await Player.connect(first), await Player.connect(second)
        with closing(few), closing(many):
            pairs = [(await few.move(), await many.move()) for _ in range(3000 if full else 600)]
    for size, moves in zip(sizes, zip(*pairs, strict=True), strict=True):
        yield f"median move with {size:,} stored matches", 1000 * median(moves), "ms"


def _describe(name: str, load: Load) -> Iterator[Figure]:
    yield f"{name}: answered", load.rate, "moves a second"
    yield f"{name}: median", 1000 * load.median, "ms"
    yield f"{name}: p99", 1000 * load.p99, "ms"
    yield f"{name}: errors", load.errors, ""


async def _load(new_database: NewDatabase, full: bool) -> Figures:
    rate, seconds = MATCHES / PAUSE_SECONDS, 60 if full else 8
    name = f"{MATCHES:,} matches, a move every {PAUSE_SECONDS} s"
    async with serving(new_database(), WORKERS) as server, crowd(server, MATCHES) as players:
        for figure in _describe(name, await offer(players, rate, seconds)):
            yield figure
        reviewed: list[float] = []
        reviewers = [asyncio.create_task(review_without_rest(server, reviewed)) for _ in range(16)]
        while not reviewed and not any(reviewer.done() for reviewer in reviewers):
            await asyncio.sleep(0.5)
        start, before = time.perf_counter(), len(reviewed)
        load = await offer(players, rate, seconds / 2)
        reviews = (len(reviewed) - before) / (time.perf_counter() - start)
        for reviewer in reviewers:
            reviewer.cancel()
    name = f"the same, while {len(reviewers)} clients ask for reviews without rest"
    for figure in _describe(name, load):
        yield figure
    yield f"{name}: reviewed", reviews, "hands a second"


async def _peak(new_database: NewDatabase, full: bool) -> Figures:
    step, seconds = (100, 15) if full else (200, 3)
    figures: list[Figure] = []
    async with serving(new_database(), WORKERS) as server, crowd(server, MATCHES) as players:
        for rate in count(2 * step, step):
            load = await offer(players, rate, seconds)
            if not load.sustained:
                break
            figures = [*_describe("highest rate sustained", load)]
    for figure in figures or _describe(f"not sustained at {rate} moves a second", load):
        yield figure


async def _memory(new_database: NewDatabase, full: bool) -> Figures:
    total, size = 100_000 if full else 5_000, 50

    async def play(player: Player) -> None:
        for _ in range(total // 4 // size):
            await player.move()

    async with serving(new_database()) as server, crowd(server, size) as players:
        yield "a worker at the start", server.megabytes(), "MB"
        for quarter in range(1, 5):
            await asyncio.gather(*map(play, players))
            yield f"a worker after {quarter * total // 4:,} moves", server.megabytes(), "MB"


PARTS = {
    "start": _start,
    "move": _move,
    "late": _late,
    "stored": _stored,
    "load": _load,
    "peak": _peak,
    "memory": _memory,
}


def measure(part: str, *, postgres: bool = False, full: bool = False) -> list[Figure]:
    """One of `PARTS`. `full` is the published sizes, which take minutes rather than seconds."""

    async def collect(new_database: NewDatabase) -> list[Figure]:
        return [figure async for figure in PARTS[part](new_database, full)]

    with ExitStack() as stack:
        runner = stack.enter_context(asyncio.Runner(loop_factory=_new_loop))
        if not postgres:
            folder = stack.enter_context(TemporaryDirectory(prefix="ginrummy-bench-"))
            return runner.run(collect(lambda: str(Path(mkdtemp(dir=folder), "bench.db"))))
        if (programs := find_postgres()) is None:
            raise BenchError(POSTGRES_MISSING)
        return runner.run(collect(stack.enter_context(Cluster(programs)).new_database))


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()
