"""One visitor who asks for the dearest things, as often as the default rates allow."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing
from itertools import count, cycle
from random import Random

from ginrummy.lab.bench.client import LOST, Answer, Player
from ginrummy.lab.bench.crowd import LONG_HISTORY, large_terms
from ginrummy.lab.bench.load import WORKERS, beats
from ginrummy.lab.bench.options import Figure
from ginrummy.lab.bench.pages import PROGRESS, TIMEOUT_SECONDS
from ginrummy.lab.bench.sql import Visitor

# A second. Each worker counts by itself.
REQUESTS, NEW_MATCHES = WORKERS * 6000 / 60, WORKERS * 300 / 60
HOLLYWOOD_MATCHES = 10
POSITION = {"hand": "6c 6d 6h Qc Qd Qh Ac 5c 7h 8c 9s", "pile": ["Ks", "8h"]}


class Greedy:
    """It waits for no answer before the next request, and heeds no Retry-After."""

    def __init__(self, player: Player, visitor: Visitor) -> None:
        self._player, self._numbers = player, count(1)
        standard, hollywood = visitor.matches[:LONG_HISTORY], visitor.matches[LONG_HISTORY:]
        self._in_play = "none"
        self._got: dict[str, Counter[str]] = {}
        self._kinds: dict[str, Callable[[], Awaitable[Answer]]] = {
            "reviews of hands": self._each(_reviews(standard)),
            "Hollywood reviews": self._each(_reviews(hollywood)),
            "progress": self._each([PROGRESS]),
            "summaries": self._each([f"/api/matches/{id}/summary" for id, _ in standard]),
            "analyses": lambda: player.request("/api/analysis", POSITION | self._new_terms()),
            "hints": lambda: player.request(f"/api/matches/{self._in_play}/hint"),
        }

    def _each(self, paths: list[str]) -> Callable[[], Awaitable[Answer]]:
        in_turn = cycle(paths)
        return lambda: self._player.request(next(in_turn))

    def _new_terms(self) -> dict[str, object]:
        return large_terms(next(self._numbers))

    async def _new_match(self) -> Answer:
        """With a move that makes Expert think under its terms."""
        request = self._player.request
        answer = await request("/api/matches", {**self._new_terms(), "level": "expert"})
        if answer.status >= 300:
            return answer
        view = answer.json()
        self._in_play = view["id"]
        move = "pass" if "pass" in view["legal"] else view["legal"][-1]
        return await request(f"/api/matches/{view['id']}/moves", {"seq": view["seq"], "move": move})

    async def ask(self) -> None:
        """Until it is cancelled."""
        each = (REQUESTS - 2 * NEW_MATCHES) / len(self._kinds)
        with closing(self._player):
            await self._new_match()
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._repeat("new matches", self._new_match, NEW_MATCHES))
                for name, send in self._kinds.items():
                    tasks.create_task(self._repeat(name, send, each))

    async def _repeat(self, name: str, send: Callable[[], Awaitable[Answer]], rate: float) -> None:
        got = self._got[name] = Counter[str]()

        async def once() -> None:
            got["unanswered"] += 1
            try:
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    status = (await send()).status
            except LOST:
                return
            got["unanswered"] -= 1
            got["delivered" if status < 300 else f"answered {status}"] += 1

        async with asyncio.TaskGroup() as tasks:
            async for _ in beats(Random(name), 1 / rate):
                tasks.create_task(once())

    def figures(self) -> Iterator[Figure]:
        for name, got in self._got.items():
            rest, asked = +got, got.total()
            delivered = rest.pop("delivered", 0)
            others = (f"{times:,} {what}" for what, times in sorted(rest.items()))
            yield (
                f"the greedy visitor's {name}",
                delivered,
                "; ".join([f"delivered of {asked:,}", *others]),
            )


def _reviews(matches: list[tuple[str, int]]) -> list[str]:
    """Each match's review, and those of its hands."""
    return [
        f"/api/matches/{id}{f'/hands/{hand}' if hand else ''}/review"
        for id, hands in matches
        for hand in range(hands + 1)
    ]
