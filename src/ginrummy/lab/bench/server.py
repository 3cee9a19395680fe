"""How quick the server is. Each part starts real servers on loopback, on new databases."""

import asyncio
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp

from ginrummy.lab.bench import sql as behind
from ginrummy.lab.bench.cases import cases
from ginrummy.lab.bench.client import BenchError, Player, wait_for
from ginrummy.lab.bench.evening import evening
from ginrummy.lab.bench.friends import friends
from ginrummy.lab.bench.history import long_history
from ginrummy.lab.bench.options import Figure, Figures, Setup
from ginrummy.lab.bench.postgres import POSTGRES_MISSING, Cluster, find_postgres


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
        with closing(Player(server)) as player, behind.connect(db) as sql:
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
        newcomer, stayer = Player(server), Player(server)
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
                with closing(Player(server)) as player:
                    await player.finish_match()
        with behind.connect(db) as sql:
            behind.copy_matches(sql, size // played - 1)
    async with setup.serving(small) as first, setup.serving(large) as second:
        few, many = Player(first), Player(second)
        with closing(few), closing(many):
            pairs = [
                (await few.move(), await many.move()) for _ in range(3000 if setup.full else 600)
            ]
    for size, moves in zip(sizes, zip(*pairs, strict=True), strict=True):
        yield f"median move with {size:,} stored matches", 1000 * median(moves), "ms"


PARTS = {
    "start": _start,
    "move": _move,
    "late": _late,
    "stored": _stored,
    "history": long_history,
    "evening": evening,
    "cases": cases,
    "friends": friends,
}


def measure(
    part: str,
    show: Callable[[Figure], None],
    *,
    postgres: bool,
    full: bool,
    matches: int,
    seconds: float,
    source: Path | None,
) -> None:
    """Show each figure of one of `PARTS` as it comes. `Setup` describes the options."""

    async def run(new_database: Callable[[], str], pid: int | None = None) -> None:
        async for figure in PARTS[part](Setup(new_database, full, matches, seconds, source, pid)):
            show(figure)

    with ExitStack() as stack:
        if not postgres:
            folder = stack.enter_context(TemporaryDirectory(prefix="ginrummy-bench-"))
            work = run(lambda: str(Path(mkdtemp(dir=folder), "bench.db")))
        elif programs := find_postgres():
            cluster = stack.enter_context(Cluster(programs))
            work = run(cluster.new_database, cluster.pid)
        else:
            raise BenchError(POSTGRES_MISSING)
        stack.enter_context(asyncio.Runner(loop_factory=_new_loop)).run(work)


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()
