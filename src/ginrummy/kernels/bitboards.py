"""Melds and deadwood on masks: one int64, a 16-bit lane a suit, as in `rules.cards`."""

from ginrummy.kernels.arrays import Ints
from ginrummy.kernels.machine import count, kernel, leading_zeros

EACH_SUIT = 0x0001_0001_0001_0001
DECK = 0x3FFE * EACH_SUIT
# The cards whose points have a 1, 2, 4 or 8 in binary.
_ONES, _TWOS, _FOURS, _EIGHTS = (
    EACH_SUIT * sum(1 << rank for rank in range(1, 14) if min(rank, 10) & bit)
    for bit in (1, 2, 4, 8)
)


@kernel
def points(cards: int) -> int:
    low: int = count(cards & _ONES) + 2 * count(cards & _TWOS)
    high: int = 4 * count(cards & _FOURS) + 8 * count(cards & _EIGHTS)
    return low + high


@kernel
def ranks_of(cards: int) -> int:
    return (cards | cards >> 16 | cards >> 32 | cards >> 48) & 0xFFFF


@kernel
def top_points(cards: int) -> int:
    """The points of the highest card, or 0 of none."""
    rank: int = 63 - leading_zeros(ranks_of(cards) | 1)
    return min(rank, 10)


@kernel
def in_runs(cards: int) -> int:
    starts = cards & cards >> 1 & cards >> 2
    return starts | starts << 1 | starts << 2


@kernel
def in_sets(cards: int) -> int:
    c, d, h, s = cards, cards >> 16, cards >> 32, cards >> 48
    return cards & ((c & d & (h | s) | h & s & (c | d)) & 0xFFFF) * EACH_SUIT


@kernel
def completions(cards: int) -> int:
    """The other cards that would make a meld with two of these."""
    c, d, h, s = cards, cards >> 16, cards >> 32, cards >> 48
    pairs = (c & d | h & s | (c | d) & (h | s)) & 0xFFFF
    runs = cards << 1 & cards << 2 | cards >> 1 & cards >> 2 | cards << 1 & cards >> 1
    return (runs | pairs * EACH_SUIT) & DECK & ~cards


@kernel
def set_choices(candidates: int) -> int:
    """The number of ways to lay down sets from cards that are all in sets.

    Each rank offers its set or nothing, and four of a kind also any three of them.
    """
    ranks = count(ranks_of(candidates))
    ways: int = 1 << ranks
    for _ in range(count(candidates) - 3 * ranks):
        ways *= 3
    return ways


@kernel
def set_choice(candidates: int, index: int) -> int:
    chosen = 0
    ranks = ranks_of(candidates)
    while ranks:
        rank = ranks & -ranks
        ranks ^= rank
        cards = candidates & rank * EACH_SUIT
        if count(cards) == 3:
            way, index = index & 1, index >> 1
        else:
            way, index = index % 6, index // 6
        if way == 0:
            chosen |= cards
        elif way > 1:
            chosen |= cards ^ rank << 16 * (way - 2)
    return chosen


@kernel
def loose_cards(hand: int, discards: int) -> int:
    """The unmelded cards that count least once the highest `discards` (0 or 1) are thrown."""
    sets, runs = in_sets(hand), in_runs(hand)
    if not sets & runs:
        return hand & ~(sets | runs)
    best, least = 0, 1000
    for index in range(set_choices(sets)):
        rest = hand ^ set_choice(sets, index)
        loose = rest & ~in_runs(rest)
        cost = points(loose) - discards * top_points(loose)
        if cost < least:
            best, least = loose, cost
    return best


@kernel
def deadwood(hand: int) -> int:
    return points(loose_cards(hand, 0))


@kernel
def deadwood_after_discard(hand: int) -> int:
    """Of eleven cards. If all of them meld, one meld has a card to spare."""
    loose = loose_cards(hand, 1)
    return points(loose) - top_points(loose)


@kernel
def deadwoods(hands: Ints, out: Ints) -> None:
    for index in range(len(hands)):
        out[index] = deadwood(int(hands[index]))
