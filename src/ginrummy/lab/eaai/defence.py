"""How to defend before the referee, whose layoffs are greedier than ours."""

from collections.abc import Sequence
from itertools import combinations

from ginrummy.rules.cards import Card, Cards, cards_of, mask_of
from ginrummy.rules.melds import HAND_SIZE, Arrangement, best_arrangement, is_meld
from ginrummy.rules.showdown import layoff_cards

Melds = tuple[Cards, ...]

_REFEREE_SUITS = "chsd"  # the order in which it tries a defender's cards


def defence(knocker_melds: Melds, held: Cards) -> Melds:
    """The melds that leave a defender the least once the referee has laid off the other cards."""
    if sum(map(len, knocker_melds)) == HAND_SIZE:  # gin: no layoffs
        return best_arrangement(held).melds
    spare = cards_of(layoff_cards(knocker_melds, mask_of(held)))
    choices = (
        best_arrangement(card for card in held if card not in withheld)
        for count in range(len(spare) + 1)
        for withheld in combinations(spare, count)
    )

    def cost(choice: Arrangement) -> int:
        melded = mask_of(card for meld in choice.melds for card in meld)
        return deadwood_after_layoffs(knocker_melds, cards_of(mask_of(held) ^ melded))

    return min(choices, key=cost).melds


def deadwood_after_layoffs(knocker_melds: Melds, unmelded: Sequence[Card]) -> int:
    """The referee lays each card on the first meld that fits, even if that breaks a chain."""
    melds = [list(meld) for meld in knocker_melds]
    left = sorted(unmelded, key=lambda card: (_REFEREE_SUITS.index(str(card)[1]), card.rank))
    while fit := next(((c, meld) for c in left for meld in melds if is_meld([*meld, c])), None):
        card, meld = fit
        meld.append(card)
        left.remove(card)
    return sum(card.points for card in left)
