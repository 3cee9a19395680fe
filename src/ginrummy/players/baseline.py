"""The yardstick: it plays as the EAAI competition's SimpleGinRummyPlayer does."""

from itertools import pairwise
from random import Random

from ginrummy.rules.cards import Card, mask_of
from ginrummy.rules.hand import Phase
from ginrummy.rules.melds import arrangements, deadwood_after_discards, meldable
from ginrummy.rules.moves import BIG_GIN, PASS, STOCK, TAKE, Kind, Move
from ginrummy.rules.view import View


def choose(view: View, rng: Random) -> Move:
    """Take a card that melds at once, discard to the least deadwood, knock as soon as allowed."""
    if view.phase is not Phase.DISCARD:
        if (
            TAKE in view.legal
            and meldable(mask_of(view.hand) | 1 << view.pile[-1]) >> view.pile[-1] & 1
        ):
            return TAKE
        return PASS if view.phase is Phase.OFFER else STOCK

    if BIG_GIN in view.legal:
        return BIG_GIN
    left = deadwood_after_discards(view.hand, view.taken)
    repeats = _swapped_for(view, view.hand[-1])
    left = {card: left[card] for card in left if card not in repeats} or left
    least = min(left.values())
    card = rng.choice([card for card in left if left[card] == least])
    if least > view.knock_limit:
        return Move(Kind.DISCARD, card)
    kept = [other for other in view.hand if other != card]
    return Move(Kind.KNOCK, card, rng.choice(arrangements(kept, least)).melds)


def _swapped_for(view: View, drawn: Card) -> set[Card | None]:
    """The cards already exchanged with this one. No exchange is made twice, in either direction."""
    swaps = [
        (draw.card, discard.card)
        for draw, discard in pairwise(view.history)
        if discard.kind is Kind.DISCARD and discard.seat == view.seat
    ]
    return {card for swap in swaps if drawn in swap for card in swap}
