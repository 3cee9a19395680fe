"""Melds and layoffs the slow, obvious way. It shares nothing with the rules but Card."""

from functools import cache
from itertools import combinations

from hypothesis import strategies as st

from ginrummy.rules.cards import DECK


def is_meld(cards):
    ranks = sorted(card.rank for card in cards)
    one_suit = len({card.suit for card in cards}) == 1
    in_sequence = ranks == list(range(ranks[0], ranks[0] + len(ranks)))
    return len(ranks) >= 3 and (len(set(ranks)) == 1 or (one_suit and in_sequence))


def points(cards):
    return sum(min(card.rank, 10) for card in cards)


@cache
def _melds_in(cards):
    subsets = (c for size in range(3, len(cards) + 1) for c in combinations(cards, size))
    return [frozenset(subset) for subset in subsets if is_meld(subset)]


def declarations(cards):
    """Every (melds, loose cards) that the cards can be laid out as."""
    cards = frozenset(cards)
    for count in range(4):
        for melds in combinations(_melds_in(cards), count):
            melded = frozenset().union(*melds)
            if len(melded) == sum(map(len, melds)):
                yield melds, cards - melded


def deadwood(cards):
    return min(points(loose) for _, loose in declarations(cards))


def left_after_layoffs(melds, loose):
    """The fewest points left over every order of laying off, one card at a time."""

    @cache
    def least(melds, loose):
        further = [
            least(melds - {meld} | {meld | {card}}, loose - {card})
            for card in loose
            for meld in melds
            if is_meld(meld | {card})
        ]
        return min(further, default=points(loose))

    return least(frozenset(map(frozenset, melds)), frozenset(loose))


def defender_deadwood(knocker_melds, cards):
    return min(left_after_layoffs(knocker_melds, loose) for _, loose in declarations(cards))


def crowded_decks(ranks):
    """A few neighbouring ranks, shuffled, so that melds overlap. Some wrap from king to ace."""
    windows = [[card for card in DECK if (card.rank - low) % 13 < ranks] for low in range(13)]
    return st.sampled_from(windows).flatmap(st.permutations)
