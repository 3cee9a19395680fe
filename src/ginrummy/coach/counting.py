"""The counts that a careful player keeps, made from a view. Hands are masks."""

from functools import lru_cache, reduce
from operator import or_

from ginrummy.kernels.bitboards import deadwood
from ginrummy.players.outs import PARTNERS, outs
from ginrummy.rules.cards import Card, Cards, cards_of, mask_of
from ginrummy.rules.melds import Arrangement, best_arrangement, by_rank
from ginrummy.rules.moves import Kind
from ginrummy.rules.scoresheet import Scoresheet
from ginrummy.rules.view import View


def in_order(mask: int) -> Cards:
    return by_rank(cards_of(mask))


@lru_cache(maxsize=1024)  # a hand changes little from one decision to the next
def layout_of(held: int) -> Arrangement:
    return best_arrangement(cards_of(held))


def meld_with(held: int, card: Card) -> Cards:
    """The card's meld when the hand is best arranged; empty if it is deadwood."""
    return next((meld for meld in layout_of(held).melds if card in meld), ())


def outs_among(held: int, cards: int) -> int:
    """Those of some cards that would meld some of a hand's deadwood, and so lower it."""
    now, fitting = deadwood(held), cards_of(outs(held) & cards)
    return mask_of(card for card in fitting if deadwood(held | 1 << card) < now)


def partners_of(card: Card, held: int, awaited: int) -> Cards:
    """The held cards that would meld with this one, given one of the `awaited`."""
    pairs = [pair for pair in PARTNERS[card] if pair & awaited and pair & held]
    return in_order(reduce(or_, pairs, 0) & held)


def next_game(sheet: Scoresheet) -> int | None:
    """The number of the game that reaching the target would win; None if it is the whole match."""
    return None if len(sheet.games) == 1 else sheet.open_games[0] + 1


class Count:
    def __init__(self, view: View) -> None:
        self.view = view
        self.held = mask_of(view.hand)
        self.unseen_cards = view.unseen
        self.unseen = mask_of(self.unseen_cards)
        self.pickups = mask_of(view.pickups)
        self.gone = mask_of(view.pile) | self.pickups

    def kept(self, discard: Card | None) -> int:
        return self.held if discard is None else self.held ^ 1 << discard

    def their_pairs(self, card: Card) -> list[int]:
        """The pairs that the opponent could hold and that would meld with the card."""
        return [pair for pair in PARTNERS[card] if not pair & ~self.unseen & ~self.pickups]

    def their_discards(self) -> list[Card]:
        view = self.view
        thrown = [a.card for a in view.history if a.kind is Kind.DISCARD and a.seat != view.seat]
        return [card for card in thrown if card is not None]
