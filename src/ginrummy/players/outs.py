"""Which cards would make a meld."""

from ginrummy.rules.cards import DECK, FULL_DECK, mask_of
from ginrummy.rules.melds import meldable

SAME_RANK = {card: mask_of(c for c in DECK if c.rank == card.rank and c != card) for card in DECK}


def outs(held: int) -> int:
    """The cards that would meld with two or more of these."""
    runs = held << 1 & held << 2 | held << 1 & held >> 1 | held >> 1 & held >> 2
    # Turning the suits round lines up each card with the others of its rank.
    twice = held | held << 64
    a, b, c = twice >> 16, twice >> 32, twice >> 48
    return (runs | a & b | a & c | b & c) & FULL_DECK & ~held


def loose(held: int) -> int:
    """The cards that belong to no meld."""
    return held & ~meldable(held)
