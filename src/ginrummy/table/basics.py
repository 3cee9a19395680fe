"""What a newcomer is shown about their own cards: the lessons and the guide are worded from it."""

from collections.abc import Iterable
from typing import NamedTuple

from ginrummy.rules.cards import FULL_DECK, LANE, Card, Cards, cards_of, mask_of
from ginrummy.rules.melds import (
    Arrangement,
    best_arrangement,
    by_rank,
    deadwood,
    deadwood_after_discards,
    meldable,
)

_OUT_WORTH = 2  # points of deadwood, in choosing a discard
_RANK = sum(1 << LANE * suit for suit in range(4))


class Partners(NamedTuple):
    """Two cards, and those that would make a meld with them."""

    cards: Cards
    outs: Cards


def meld_with(hand: Cards, card: Card) -> Cards | None:
    """The meld that a card would make or lengthen, if that lowers the hand's deadwood."""
    held = (*hand, card)
    if not meldable(mask_of(held)) >> card & 1:
        return None
    left = deadwood_after_discards(held, card)
    shed = min(left, key=left.__getitem__)
    melds = best_arrangement(kept for kept in held if kept != shed).melds
    return next((m for m in melds if card in m and left[shed] < deadwood(hand)), None)


def partners(loose: Cards, gone: Iterable[Card] = ()) -> list[Partners]:
    """The pairs among these cards that can still become a meld, those with most outs first."""
    live, found = FULL_DECK & ~mask_of(gone), []
    for at, first in enumerate(cards := by_rank(loose)):
        for second in cards[at + 1 :]:
            pair = 1 << first | 1 << second
            if first.rank == second.rank:
                outs = _RANK << first.rank & ~pair
            elif second - first == 1:
                outs = 1 << first - 1 | 1 << second + 1
            else:
                outs = 1 << first + 1 if second - first == 2 else 0
            if outs & live:
                found.append(Partners((first, second), cards_of(outs & live)))
    return sorted(found, key=lambda pair: -len(pair.outs))


def spare_card(laid: Arrangement, left: dict[Card, int], pairs: list[Partners]) -> Card:
    """A plain discard: the highest deadwood, unless a lower card is further from a meld."""

    def cost(card: Card) -> int:
        return left[card] + _OUT_WORTH * sum(len(p.outs) for p in pairs if card in p.cards)

    return min([card for card in laid.unmelded if card in left] or left, key=cost)
