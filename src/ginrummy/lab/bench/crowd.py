"""An evening's visitors. A few matches are played through the API, and everyone gets copies."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, closing
from itertools import count, cycle, islice
from random import Random

from ginrummy.lab.bench.client import Player, Server
from ginrummy.lab.bench.load import WORKERS
from ginrummy.lab.bench.options import Setup
from ginrummy.lab.bench.pages import Page
from ginrummy.lab.bench.sql import Copier, Snapshot, Visitor, connect
from ginrummy.rules.variants import MAX_TARGET

REVIEWED = 5  # one finished hand in so many is opened for review
EARLIER = 3  # finished matches in a player's history
UNJUDGED = 4  # one in so many of those has never been judged
LONG_HISTORY = 200
MOST_PLAYED = 24  # of which all the matches are copies
LONGEST = {
    "rules": "hollywood",
    "house": {"target": MAX_TARGET, "gin_bonus": 10, "undercut_bonus": 10},
}


def large_terms(number: int) -> dict[str, object]:
    """Different for each number, and all with one of the largest tables of chances."""
    house = {
        "target": MAX_TARGET - number % 20,
        "gin_bonus": 50 - number // 20 % 40,
        "undercut_bonus": 50 - number // 800 % 40,
    }
    return {"rules": "hollywood", "house": house}


def arrive(server: Server, visitor: Visitor, number: int) -> Player:
    """With an address of their own, from the block that is kept for benchmarks."""
    return Player(server, visitor.cookie, f"198.18.{number // 256}.{number % 256}")


class Crowd:
    def __init__(self, server: Server, copier: Copier) -> None:
        self._server, self._copier, self._rng = server, copier, Random(0)
        self._stages: list[Snapshot] = []
        self._judged: list[Snapshot] = []
        self._unjudged: list[Snapshot] = []
        self._hollywood: list[Snapshot] = []

    def players(self, size: int) -> list[Visitor]:
        """Their matches are spread evenly over all the stages that were played."""
        stages = [self._stages[n * len(self._stages) // size] for n in range(size)]
        return [self._copier.visitor([*self._history(), stage]) for stage in stages]

    def unjudged(self, matches: int, hollywood: int = 0) -> Visitor:
        """One with so many finished matches, the Hollywood ones last, that no coach has seen."""
        history = [*islice(cycle(self._unjudged), matches), *self._hollywood * hollywood]
        return self._copier.visitor(history)

    def _history(self) -> list[Snapshot]:
        rng = self._rng
        kinds = (
            self._judged if rng.randrange(UNJUDGED) else self._unjudged for _ in range(EARLIER)
        )
        return [*map(rng.choice, kinds)]

    async def play(self, matches: int) -> None:
        await asyncio.gather(self._play_hollywood(), *(self._play() for _ in range(matches)))

    async def _play(self) -> None:
        stages = []
        with closing(Player(self._server)) as player:
            for number in count(self._rng.randrange(3)):
                await player.move()
                view = player.view
                if view["result"] and not self._rng.randrange(REVIEWED):
                    await Page(player).review(view["id"], view["hand_number"])
                if number % 3 == 0:  # odd, so that draws and discards both get their turn
                    stages.append(self._snapshot(player))
                if view["winner"]:
                    break
            self._stages += stages
            self._unjudged.append(self._snapshot(player, judged=False))
            await Page(player).summary(view["id"])
            self._judged.append(self._snapshot(player))

    async def _play_hollywood(self) -> None:
        with closing(Player(self._server)) as player:
            await player.start(LONGEST)
            await player.finish_match()
            self._hollywood.append(self._snapshot(player, judged=False))

    def _snapshot(self, player: Player, *, judged: bool = True) -> Snapshot:
        hands = player.view["hand_number"] - (not player.view["result"])
        return self._copier.snapshot(player.view["id"], hands, judged=judged)


@asynccontextmanager
async def gathering(setup: Setup, db: str) -> AsyncIterator[Crowd]:
    """The visitors that are made inside this are in the database after it."""
    with ExitStack() as stack:
        async with setup.serving(db, WORKERS) as server:
            crowd = Crowd(server, copier := Copier(stack.enter_context(connect(db))))
            await crowd.play(min(MOST_PLAYED, 1 + setup.matches // 10))
        yield crowd
        copier.store()
