"""The hand calculator behind `ginrummy melds` and its page."""

from typing import NamedTuple

from ginrummy.language import _
from ginrummy.rules.cards import Card, CardError, Cards
from ginrummy.rules.melds import HAND_SIZE, Arrangement, best_arrangement, deadwood_after_discards


class Calculation(NamedTuple):
    arrangement: Arrangement  # of the cards as they stand
    discard: Card | None = None  # only for eleven cards
    after_discard: Arrangement | None = None


def calculate(cards: Cards) -> Calculation:
    """The best melds and, for eleven cards, the highest discard that leaves the least deadwood."""
    if not cards:
        example = "7h 8h 9h 10d"
        raise CardError(_("No cards were given: type a hand, like {example}.", example=example))
    arrangement = best_arrangement(cards)
    if len(cards) <= HAND_SIZE:
        return Calculation(arrangement)
    left = deadwood_after_discards(cards)
    discard = min(left, key=lambda card: (left[card], -card.rank, card))
    return Calculation(arrangement, discard, best_arrangement(set(cards) - {discard}))
