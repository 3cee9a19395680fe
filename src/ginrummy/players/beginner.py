"""Beginner: clings to pairs, overlooks runs and the pile, and is slow to add up a knock."""

from random import Random

from ginrummy.players.heuristic import Turn
from ginrummy.rules.cards import Card, cards_of
from ginrummy.rules.moves import Move
from ginrummy.rules.outs import loose, outs, paired
from ginrummy.rules.view import View

PAIR_WORTH = 6.0  # points of deadwood, for each card in a pair, however high or dead
WAVERING = 2.0  # points of deadwood: it cannot tell discards this close apart
SEES_SET = 0.6  # the chance of noticing that the pile's card makes a set
SEES_RUN = 0.3
TAKES_FOR_PAIR = 0.8  # the chance of wasting a draw on a card that only makes a pair
SURE_KNOCK = 5  # deadwood so low that it always sees the knock
SEES_KNOCK = 0.5  # the chance of seeing one with more


class _Beginner(Turn):
    def takes(self, top: Card) -> bool:
        if outs(self.held) >> top & 1:
            makes_set = sum(card.rank == top.rank for card in self.view.hand) >= 2
            return self.rng.random() < (SEES_SET if makes_set else SEES_RUN)
        makes_pair = any(card.rank == top.rank for card in cards_of(loose(self.held)))
        return makes_pair and self.rng.random() < TAKES_FOR_PAIR

    def cost(self, kept: int, card: Card, deadwood: int) -> float:
        hopes = PAIR_WORTH * paired(loose(kept)).bit_count()
        return deadwood - hopes + self.rng.uniform(0, WAVERING)

    def knocks(self, deadwood: int) -> bool:
        return deadwood <= SURE_KNOCK or self.rng.random() < SEES_KNOCK


def choose(view: View, rng: Random) -> Move:
    return _Beginner(view, rng).move()
