"""The counts that a careful player keeps, made from a view. Hands are masks."""

from ginrummy.kernels.bitboards import deadwood_after_discard
from ginrummy.players.outs import PARTNERS, outs
from ginrummy.rules.cards import Card, Cards, cards_of, mask_of
from ginrummy.rules.melds import best_arrangement, by_rank, least_deadwood
from ginrummy.rules.moves import Kind
from ginrummy.rules.view import View


def in_order(mask: int) -> Cards:
    return by_rank(cards_of(mask))


def meld_with(held: int, card: Card) -> Cards:
    """The card's meld when the hand is best arranged; empty if it is deadwood."""
    return next((meld for meld in best_arrangement(cards_of(held)).melds if card in meld), ())


class Count:
    def __init__(self, view: View) -> None:
        self.view = view
        self.held = mask_of(view.hand)
        self.unseen = mask_of(view.unseen)
        self.pickups = mask_of(view.pickups)
        self.gone = mask_of(view.pile) | self.pickups

    def kept(self, discard: Card | None) -> int:
        return self.held if discard is None else self.held ^ 1 << discard

    def left(self, discard: Card | None) -> int:
        return least_deadwood(self.kept(discard))

    def outs(self, kept: int) -> int:
        now = least_deadwood(kept)
        melding = cards_of(outs(kept) & self.unseen)
        return mask_of(card for card in melding if least_deadwood(kept | 1 << card) < now)

    def draws_within(self, kept: int, deadwood: int) -> int:
        """The unseen cards that, drawn, would let a discard leave this much deadwood or less."""
        cards = cards_of(self.unseen)
        return mask_of(c for c in cards if deadwood_after_discard(kept | 1 << c) <= deadwood)

    def their_pairs(self, card: Card) -> list[int]:
        """The pairs that the opponent could hold and that would meld with the card."""
        return [pair for pair in PARTNERS[card] if not pair & ~self.unseen & ~self.pickups]

    def own_pairs(self, card: Card) -> list[int]:
        """The pairs that this seat could still collect to meld with the card."""
        return [pair for pair in PARTNERS[card] if not pair & self.gone]

    def their_discards(self) -> list[Card]:
        view = self.view
        thrown = [a.card for a in view.history if a.kind is Kind.DISCARD and a.seat != view.seat]
        return [card for card in thrown if card is not None]
