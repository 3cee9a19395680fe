"""Intermediate: builds its own hand soundly, ignores the other, and knocks as soon as it can."""

from random import Random

from ginrummy.players.heuristic import Turn
from ginrummy.rules.cards import Card, mask_of
from ginrummy.rules.moves import Move
from ginrummy.rules.outs import loose, outs
from ginrummy.rules.view import View

OUT_WORTH = 1.5  # points of deadwood
MEMORY = 4  # the latest discards, which it knows to be gone
WAVERING = 2.0  # the spread of its errors in judging a discard, in points


class _Intermediate(Turn):
    def takes(self, top: Card) -> bool:
        return bool(outs(self.held) >> top & 1)

    def cost(self, kept: int, card: Card, deadwood: int) -> float:
        hoped_for = outs(loose(kept)) & ~self.held & ~mask_of(self.view.pile[-MEMORY:])
        return deadwood - OUT_WORTH * hoped_for.bit_count() + self.rng.gauss(0, WAVERING)

    def knocks(self, deadwood: int) -> bool:
        return True


def choose(view: View, rng: Random) -> Move:
    return _Intermediate(view, rng).move()
