"""The intermediate level."""

from random import Random

from ginrummy.players.outs import loose, outs
from ginrummy.players.sense import Turn
from ginrummy.rules.cards import Card
from ginrummy.rules.moves import Move
from ginrummy.rules.view import View


class _Turn(Turn):
    def takes(self, top: Card, options: dict[Card, int]) -> bool:
        return bool(outs(self.held) >> top & 1)

    def cost(self, kept: int, card: Card, deadwood: int) -> float:
        return deadwood - 1 * outs(loose(kept)).bit_count() + self.rng.gauss(0, 1.5)

    def knocks(self, kept: int, deadwood: int) -> bool:
        return True


def choose(view: View, rng: Random) -> Move:
    return _Turn(view, rng).move()
