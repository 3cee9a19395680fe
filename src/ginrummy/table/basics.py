"""What a newcomer is shown about their own cards: the lessons and the guide are worded from it."""

from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

from ginrummy.rules.cards import Card, Cards, cards_of, mask_of
from ginrummy.rules.melds import (
    Arrangement,
    best_arrangement,
    by_rank,
    deadwood,
    deadwood_after_discards,
)
from ginrummy.rules.outs import outs

_OUT_WORTH = 2  # points of deadwood, in choosing a discard


class Partners(NamedTuple):
    """Two cards, and those that would make a meld with them."""

    cards: Cards
    outs: Cards


def meld_with(hand: Cards, card: Card) -> Cards | None:
    """The meld that a card would make or lengthen, if that lowers the hand's deadwood."""
    if not outs(mask_of(hand)) >> card & 1:
        return None
    held = (*hand, card)
    left = deadwood_after_discards(held, card)
    shed = min(left, key=left.__getitem__)
    melds = best_arrangement(kept for kept in held if kept != shed).melds
    return next((m for m in melds if card in m and left[shed] < deadwood(hand)), None)


def partners(loose: Cards, gone: Iterable[Card] = ()) -> list[Partners]:
    """The pairs among these cards that can still become a meld, those with most outs first."""
    live = ~mask_of(gone)
    found = [
        Partners(pair, cards_of(wanted))
        for pair in combinations(by_rank(loose), 2)
        if (wanted := outs(mask_of(pair)) & live)
    ]
    return sorted(found, key=lambda pair: -len(pair.outs))


def spare_card(laid: Arrangement, left: dict[Card, int], pairs: list[Partners]) -> Card:
    """A plain discard: the highest deadwood, unless a lower card is further from a meld."""

    def cost(card: Card) -> int:
        return left[card] + _OUT_WORTH * sum(len(p.outs) for p in pairs if card in p.cards)

    return min([card for card in laid.unmelded if card in left] or left, key=cost)
