"""Many pairs of friends playing at once, each waiting for the other's move as the page does."""

import asyncio
import time
from contextlib import AsyncExitStack, closing
from random import Random
from typing import Any

from ginrummy.lab.bench.client import Player, Server
from ginrummy.lab.bench.load import WORKERS, Timings, allow_connections, beats
from ginrummy.lab.bench.options import Figures, Setup

LOST_SECONDS = 10  # a move that has not arrived by then is an error


class Friend:
    """One seat, with a connection for its moves and another on which it waits."""

    def __init__(self, player: Player, waiter: Player) -> None:
        self.player, self._waiter = player, waiter
        self._arrived = asyncio.Condition()

    async def follow(self) -> None:
        """Keep the player's view up to date, and go on to each rematch."""
        self._waiter.cookie, view = self.player.cookie, self.player.view
        while True:
            query = f"after={view['seq']}&present={view['present']}&tab={self.player.tab}"
            view = await self._get(f"{view['id']}?{query}")
            if view["rematch"]:
                view = await self._get(view["rematch"])
            if view["id"] != self.player.view["id"] or view["seq"] > self.player.view["seq"]:
                self.player.view = view
            async with self._arrived:
                self._arrived.notify_all()

    async def _get(self, match: str) -> Any:
        return (await self._waiter.request(f"/api/matches/{match}")).json()

    async def move_for(self, other: "Friend") -> None:
        """Make a move, and return when both have been shown it."""
        before, view = self._place, self.player.view
        if view["winner"]:  # with no tab, so that `follow` hears of it and goes on to the rematch
            asked = {"seq": view["seq"], "move": "rematch"}
            await self.player.request(f"/api/matches/{view['id']}/moves", asked)
        else:
            await self.player.move()
        async with asyncio.timeout(LOST_SECONDS):
            for friend in (other, self):
                await friend._moves_on_from(before)

    @property
    def _place(self) -> tuple[str, int]:
        return self.player.view["id"], self.player.view["seq"]

    async def _moves_on_from(self, before: tuple[str, int]) -> None:
        async with self._arrived:
            await self._arrived.wait_for(lambda: self._place != before)


class Pair:
    def __init__(self, host: Friend, joiner: Friend) -> None:
        self._both = host, joiner

    async def move(self) -> None:
        view = self._both[0].player.view
        hosts = view["legal"] or (view["winner"] and not view["ready"]["you"])
        mover, other = self._both if hosts else self._both[::-1]
        await mover.move_for(other)


async def _seat(server: Server, stack: AsyncExitStack, moves: int) -> Pair:
    host, joiner, *waiters = [stack.enter_context(closing(Player(server))) for _ in range(4)]
    await host.post("/api/matches", {"rules": "standard", "opponent": "friend"})
    link = f"/api/invites/{host.view['invite']}"
    await joiner.post(link, {})
    await host.post(link, {})
    both = [Friend(*connections) for connections in zip((host, joiner), waiters, strict=True)]
    for friend in both:
        stack.callback(asyncio.create_task(friend.follow()).cancel)
    await asyncio.sleep(0)
    pair = Pair(*both)
    for _ in range(moves):
        await pair.move()
    return pair


async def friends(setup: Setup) -> Figures:
    size, pairs = setup.matches // 2, list[Pair]()
    allow_connections(4 * size)
    async with setup.serving(setup.new_database(), WORKERS) as server, AsyncExitStack() as stack:

        async def seat(numbers: range) -> None:
            for number in numbers:
                pairs.append(await _seat(server, stack, number % 8))

        await asyncio.gather(*(seat(range(first, size, 8)) for first in range(8)))
        moves, rng = Timings(), Random(0)
        end = time.perf_counter() + (60 if setup.full else 5)

        async def play(pair: Pair) -> None:
            async for due in beats(rng):
                if due > end or not await moves.time(pair.move(), due):
                    return

        await asyncio.gather(*map(play, pairs))
    yield moves.figure(f"{size:,} matches between friends, until a move reaches the other", 99)
