"""The shape of a hand: a learned embedding of each kept card's neighbourhood, shared over suits.

A card picks three rows of one table, by its neighbours in its suit, by the others of its rank,
and by its own rank. A neighbour is melded, loose, unseen, or out of reach.
"""

from typing import Any

from ginrummy.kernels.arrays import BLOCK, Floats
from ginrummy.kernels.bitboards import EACH_SUIT
from ginrummy.kernels.machine import add, at_least, count, kernel, load, lowest, multiply_add, store
from ginrummy.kernels.state import HAND_SIZE

Shape = Any  # rows of the table, by card and part

_SAME_RANK_AT = 4**4
_OWN_RANK_AT = _SAME_RANK_AT + 4**3
SHAPE_ROWS = _OWN_RANK_AT + 2 * 13
SHAPE_SCALE = 0.25  # keeps the sum of ten cards near 1


@kernel
def _two_each_side(cards: int, card: int) -> int:
    window = cards << 1 >> card - 1
    return window & 0b11 | window >> 1 & 0b1100


@kernel
def read_shape(kept: int, loose: int, unseen: int, shape: Shape) -> None:
    melded, cards = kept ^ loose, kept
    for place in range(HAND_SIZE):
        card = lowest(cards)
        cards &= cards - 1
        rank = card & 15
        others = EACH_SUIT << rank ^ 1 << card
        same_rank = count(others & loose) + 4 * count(others & melded) + 16 * count(others & unseen)
        shape[place][0] = _two_each_side(kept, card) + 16 * _two_each_side(melded | unseen, card)
        shape[place][1] = _SAME_RANK_AT + same_rank
        shape[place][2] = _OWN_RANK_AT + rank - 1 + 13 * (melded >> card & 1)


@kernel
def embed_shape(table: Floats, shape: Shape, out: Floats) -> None:
    for index in range(BLOCK):
        out[index] = 0
    total = load(out, 0)
    for card in shape:
        by_suit, by_rank = load(table, card[0] * BLOCK), load(table, card[1] * BLOCK)
        embedding = add(add(by_suit, by_rank), load(table, card[2] * BLOCK))
        total = multiply_add(total, SHAPE_SCALE, at_least(embedding, 0.0))
    store(out, 0, total)
