"""Which cards go together. Everything here takes and gives masks."""

from itertools import combinations

from ginrummy.rules.cards import DECK, FULL_DECK, LANE, Card, mask_of
from ginrummy.rules.melds import is_meld, meldable


def _partners(card: Card) -> list[int]:
    near = [c for c in DECK if c != card and (c.rank == card.rank or abs(c - card) <= 2)]
    return [mask_of(pair) for pair in combinations(near, 2) if is_meld((card, *pair))]


PARTNERS = {card: _partners(card) for card in DECK}  # the pairs that each card would meld with


def _other_suits(held: int) -> tuple[int, int, int]:
    """The cards moved round by one, two and three suits, to line up those of one rank."""
    twice = held | held << 4 * LANE
    return twice >> LANE, twice >> 2 * LANE, twice >> 3 * LANE


def outs(held: int) -> int:
    """The cards that would meld with two or more of these."""
    runs = held << 1 & held << 2 | held << 1 & held >> 1 | held >> 1 & held >> 2
    a, b, c = _other_suits(held)
    return (runs | a & b | a & c | b & c) & FULL_DECK & ~held


def paired(held: int) -> int:
    """The cards that share their rank with another."""
    a, b, c = _other_suits(held)
    return held & (a | b | c)


def loose(held: int) -> int:
    """The cards that belong to no meld."""
    return held & ~meldable(held)
