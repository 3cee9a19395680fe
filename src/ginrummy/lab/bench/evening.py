"""A busy evening: many people play, and now and then open a review, their progress or a puzzle."""

import asyncio
import gc
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from itertools import cycle
from math import inf
from random import Random
from typing import Any

from ginrummy.coach.leaks import Leak
from ginrummy.lab.bench import machine
from ginrummy.lab.bench.client import STANDARD, Player, Server
from ginrummy.lab.bench.crowd import LONG_HISTORY, REVIEWED, arrive, gathering
from ginrummy.lab.bench.greedy import HOLLYWOOD_MATCHES, REQUESTS, Greedy
from ginrummy.lab.bench.load import PAUSE_SECONDS, WORKERS, Timings, allow_connections, beats
from ginrummy.lab.bench.options import Figure, Figures, Setup
from ginrummy.lab.bench.pages import FRIENDS_SECONDS, TIMEOUT_SECONDS, Page
from ginrummy.lab.bench.sql import Visitor

PROGRESS_PAGES, PUZZLES = 20, 30  # a minute, for up to 1,000 players; more for more
GRACE_SECONDS = 10  # after a round, for what was asked in it, while play goes on
THINKING_SECONDS = 2  # over a puzzle
KINDS = (
    "moves",
    "new matches",
    "looks for friends",
    "reviews",
    "summaries",
    "progress pages",
    "puzzles",
    "answers to puzzles",
)


def _new_round() -> dict[str, Timings]:
    return {kind: Timings() for kind in KINDS}


class Evening:
    """Play never stops. A round times whatever falls due while it lasts."""

    def __init__(self, setup: Setup, server: Server, tasks: asyncio.TaskGroup) -> None:
        self._setup, self._server, self._tasks, self._rng = setup, server, tasks, Random(0)
        self._timed, self._untimed = _new_round(), _new_round()
        self._start = -inf  # of the latest round
        self._hands = 0
        self._pages: set[asyncio.Task[Any]] = set()
        self._all_evening: set[asyncio.Task[Any]] = set()

    def begin(self, players: list[Player]) -> None:
        for player in players:
            self._spawn(self._play(player), self._all_evening)
            self._spawn(self._watch_friends(player), self._all_evening)
        minute = 60 / max(1, len(players) / 1000)
        self._spawn(self._open_progress(players, minute / PROGRESS_PAGES), self._all_evening)
        self._spawn(self._open_puzzles(players, minute / PUZZLES), self._all_evening)

    def end(self) -> None:
        for task in self._all_evening | self._pages:
            task.cancel()

    async def round(self) -> tuple[dict[str, Timings], list[Figure]]:
        """The timings by kind, and the other figures."""
        timed, hands = _new_round(), self._hands
        self._timed, self._start = timed, time.perf_counter()
        used = await machine.watch(self._server, self._setup.database_pid, self._setup.seconds)
        hands = self._hands - hands
        end = time.perf_counter() + GRACE_SECONDS
        while any(kind.waiting for kind in timed.values()) and time.perf_counter() < end:
            await asyncio.sleep(0.05)
        for page in self._pages:
            page.cancel()
        errors = sum(len(kind.errors) for kind in timed.values())
        return timed, [("hands finished", hands, ""), ("errors", errors, ""), *used]

    def _timings(self, kind: str, due: float | None = None) -> Timings:
        since = (due or time.perf_counter()) - self._start
        return (self._timed if 0 <= since < self._setup.seconds else self._untimed)[kind]

    def _spawn(self, work: Coroutine[Any, Any, object], among: set[asyncio.Task[Any]]) -> None:
        among.add(task := self._tasks.create_task(work))
        task.add_done_callback(among.discard)

    async def _time(
        self, kind: str, player: Player, load: Callable[[Page], Awaitable[object]]
    ) -> None:
        timings = self._timings(kind)
        await timings.time(load(Page(player, timings.retries)))

    def _open(self, kind: str, player: Player, load: Callable[[Page], Awaitable[object]]) -> None:
        self._spawn(self._time(kind, player, load), self._pages)

    async def _play(self, player: Player) -> None:
        """A move that is refused or lost is an error, after which the player looks again."""
        in_step = False
        async for due in beats(self._rng):
            if not in_step:
                kind, work = "moves", self._look(player)
            elif player.view["winner"]:
                kind, work = "new matches", self._new_match(player)
            else:
                kind, work = "moves", self._move(player)
            timings = self._timings(kind, due)
            in_step = await timings.time(work, due, TIMEOUT_SECONDS)

    async def _look(self, player: Player) -> None:
        player.view = (await player.request(f"/api/matches/{player.view['id']}")).json()

    async def _new_match(self, player: Player) -> None:
        commitment = (await player.request("/api/commitments", {})).json()
        await player.start({**STANDARD, **commitment, "nonce": player.tab})
        self._spawn(self._look_for_friends(player), self._all_evening)

    async def _move(self, player: Player) -> None:
        await player.move()
        match, hand = player.view["id"], player.view["hand_number"]
        if player.view["result"]:
            self._hands += 1
            if self._hands % REVIEWED == 0:
                self._open("reviews", player, lambda page: page.review(match, hand))
        if player.view["winner"]:
            self._open("summaries", player, lambda page: page.summary(match))

    async def _watch_friends(self, player: Player) -> None:
        async for _ in beats(self._rng, FRIENDS_SECONDS):
            await self._look_for_friends(player)

    async def _look_for_friends(self, player: Player) -> None:
        async def look() -> None:
            (await player.request("/api/friends")).json()

        await self._timings("looks for friends").time(look(), limit=TIMEOUT_SECONDS)

    async def _open_progress(self, players: list[Player], pause: float) -> None:
        async for _ in beats(self._rng, pause):
            self._open("progress pages", self._rng.choice(players), Page.progress)

    async def _open_puzzles(self, players: list[Player], pause: float) -> None:
        """The daily one, a theme's and an own mistake, in turn."""
        wishes = cycle(
            wish for leak in Leak for wish in ({}, {"theme": leak.value}, {"source": "mistake"})
        )
        async for _ in beats(self._rng, pause):
            self._spawn(self._solve(self._rng.choice(players), next(wishes)), self._pages)

    async def _solve(self, player: Player, wish: dict[str, str]) -> None:
        puzzle = None

        async def load(page: Page) -> None:
            nonlocal puzzle
            puzzle = await page.puzzle(wish)

        await self._time("puzzles", player, load)
        if puzzle:
            await asyncio.sleep(THINKING_SECONDS)
            await self._time("answers to puzzles", player, lambda page: page.answer(puzzle))


@asynccontextmanager
async def under_way(
    setup: Setup, server: Server, visitors: list[Visitor], *, burst: bool = False
) -> AsyncIterator[Evening]:
    """An evening at which all have arrived: one by one, or connecting in a burst."""
    allow_connections(len(visitors) + int(REQUESTS * TIMEOUT_SECONDS))
    players = [arrive(server, visitor, number) for number, visitor in enumerate(visitors, 1)]
    for player, visitor in zip(players, visitors, strict=True):
        player.view = {"id": visitor.matches[-1][0]}
    gc.disable()  # its pauses would be timed as the server's
    try:
        if burst:
            await asyncio.gather(*(player.connect() for player in players))
        async with asyncio.TaskGroup() as tasks:
            evening = Evening(setup, server, tasks)
            evening.begin(players)
            await asyncio.sleep(PAUSE_SECONDS + min(PAUSE_SECONDS, setup.seconds / 15))
            yield evening
            evening.end()
    finally:
        gc.enable()
        for player in players:
            player.close()


def _describe(timed: dict[str, Timings], others: list[Figure]) -> list[Figure]:
    return [*(timed[kind].figure(kind, 99 if kind == "moves" else 95) for kind in KINDS), *others]


async def evening(setup: Setup) -> Figures:
    db = setup.new_database()
    async with gathering(setup, db) as crowd:
        visitors = crowd.players(setup.matches)
        hoarder = crowd.unjudged(LONG_HISTORY, HOLLYWOOD_MATCHES)
    async with setup.serving(db, WORKERS) as server, under_way(setup, server, visitors) as busy:
        held = await asyncio.to_thread(machine.connections, server)
        yield "matches", setup.matches, f"for {setup.seconds} s; connections by worker: {held}"
        for figure in _describe(*await busy.round()):
            yield figure
        greedy = Greedy(arrive(server, hoarder, 0), hoarder)
        asking = asyncio.create_task(greedy.ask())
        for what, amount, unit in _describe(*await busy.round()):
            yield f"beside a greedy visitor, {what}", amount, unit
        if not asking.cancel():
            asking.result()
        for figure in greedy.figures():
            yield figure
