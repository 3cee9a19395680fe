"""Small cases in which one thing can hold up another."""

import asyncio
import time
from collections.abc import Awaitable
from contextlib import ExitStack, closing
from statistics import median

from ginrummy.lab.bench import machine
from ginrummy.lab.bench.client import Player, Server
from ginrummy.lab.bench.crowd import LONG_HISTORY, arrive, gathering, large_terms
from ginrummy.lab.bench.evening import under_way
from ginrummy.lab.bench.load import WORKERS
from ginrummy.lab.bench.options import Figure, Figures, Setup
from ginrummy.lab.bench.pages import Page
from ginrummy.lab.bench.sql import Visitor

PATIENCE_SECONDS = 120
PAGES = ("reviews", "summaries", "progress pages", "puzzles")


async def _timed(name: str, page: Awaitable[object], start: float | None = None) -> Figure:
    start = start or time.perf_counter()
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await page
    except TimeoutError:
        return name, PATIENCE_SECONDS, "s was not enough"
    return name, time.perf_counter() - start, "s"


async def _different_terms(server: Server) -> Figure:
    """Only discards are timed, since Expert answers no draw."""
    seconds = []
    with ExitStack() as stack:
        players = [stack.enter_context(closing(Player(server))) for _ in range(8)]
        for number, player in enumerate(players, 1):
            await player.start(large_terms(number))
        for turn in range(20):
            for player in players:
                discards = player.view["after_discard"]
                await player.move()
                if discards and turn > 3:  # by when each table of chances has been made once
                    seconds.append(player.seconds)
    return "eight matches with different large terms: median discard", 1000 * median(seconds), "ms"


async def _beside_hollywood(server: Server, first: Visitor, second: Visitor) -> Figures:
    long = Page(arrive(server, first, 1)).review(*first.matches[-1])
    name = f"that Hollywood review, of {first.matches[-1][1]} hands"
    other = asyncio.create_task(_timed(name, long))
    await asyncio.sleep(0.1)
    short = Page(arrive(server, second, 2)).review(*second.matches[-1])
    yield await _timed("a review while another's Hollywood review is under way", short)
    yield await other


async def _long_unjudged(server: Server, first: Visitor, second: Visitor) -> Figures:
    name = f"with {LONG_HISTORY} unjudged matches"
    summary = Page(arrive(server, first, 3)).summary(first.matches[-1][0])
    yield await _timed(f"a summary {name}", summary)
    page, start = Page(arrive(server, second, 4)), time.perf_counter()
    yield await _timed(f"progress {name}: first shown", page.progress(whole=False), start)
    yield await _timed(f"progress {name}: all judged", page.progress(), start)


async def _burst(setup: Setup, server: Server, visitors: list[Visitor]) -> Figure:
    async with under_way(setup, server, visitors, burst=True) as busy:
        held = await asyncio.to_thread(machine.connections, server)
        timed, _ = await busy.round()
    pages = [f"{kind} {timed[kind].percentile(95)}" for kind in PAGES if timed[kind].seconds]
    errors = sum(len(kind.errors) for kind in timed.values())
    name = f"the evening with connections opened in a burst, which fell {held}; moves"
    name, delivered, moves = timed["moves"].figure(name, 99)
    return name, delivered, f"{moves}; p95 of {', '.join(pages)}; {errors} errors"


async def cases(setup: Setup) -> Figures:
    db = setup.new_database()
    async with gathering(setup, db) as crowd:
        visitors = crowd.players(setup.matches)
        alone, *reviewers = crowd.unjudged(1), crowd.unjudged(0, hollywood=1), crowd.unjudged(1)
        veterans = crowd.unjudged(LONG_HISTORY), crowd.unjudged(LONG_HISTORY)
    async with setup.serving(db) as server:  # one worker, so that the two of a case always meet
        review = Page(arrive(server, alone, 0)).review(*alone.matches[-1])
        yield await _timed("a server's first review, of a whole match", review)
        yield await _different_terms(server)
        async for figure in _beside_hollywood(server, *reviewers):
            yield figure
        async for figure in _long_unjudged(server, *veterans):
            yield figure
    async with setup.serving(db, WORKERS) as server:
        yield await _burst(setup, server, visitors)
