"""Play that looks only at the deadwood. A library that it solves would teach nothing."""

from ginrummy.rules.cards import mask_of
from ginrummy.rules.hand import Phase
from ginrummy.rules.melds import deadwood, deadwood_after_discards, meldable
from ginrummy.rules.moves import TAKE, Kind, Move
from ginrummy.rules.view import View


def plain_moves(view: View) -> list[Move]:
    """Every move that it might make: any discard that leaves the least, as a knock if allowed.

    Some take a card that melds, and some a card that lowers the deadwood: both count.
    """
    if view.phase is Phase.DISCARD:
        left = deadwood_after_discards(view.hand, view.taken)
        least = min(left.values())
        kind = Kind.KNOCK if least <= view.knock_limit else Kind.DISCARD
        return [Move(kind, card) for card in left if left[card] == least]
    top = view.pile[-1]
    melds = bool(meldable(mask_of(view.hand) | 1 << top) >> top & 1)
    lowers = min(deadwood_after_discards((*view.hand, top), top).values()) < deadwood(view.hand)
    return [move for move in view.legal if (move == TAKE) in (melds, lowers)]
