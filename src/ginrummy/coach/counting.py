"""The counts that a careful player keeps, made from a view. Hands are masks."""

from functools import lru_cache, reduce
from operator import or_

from ginrummy.kernels.bitboards import deadwood
from ginrummy.rules.cards import Card, Cards, cards_of, mask_of
from ginrummy.rules.melds import Arrangement, best_arrangement, by_rank
from ginrummy.rules.moves import Kind
from ginrummy.rules.outs import PARTNERS, outs
from ginrummy.rules.scoresheet import Scoresheet
from ginrummy.rules.view import View

_USUAL_DEADWOOD = 15  # of a hand that loses to gin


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


def melders(card: Card, partners: int) -> int:
    """All the cards that would meld this one with one of some partners."""
    return reduce(or_, (pair & ~partners for pair in PARTNERS[card] if pair & partners), 0)


def next_game(sheet: Scoresheet) -> int | None:
    """The number of the game that reaching the target would win; None if the match hangs on it."""
    winners = [sheet.game_winner(game) for game in sheet.games]
    decisive = len(sheet.open_games) == 1 and winners.count(0) == winners.count(1)
    return None if decisive else sheet.open_games[0] + 1


def needs(view: View) -> tuple[int, int]:
    return view.rules.target - view.score, view.rules.target - view.opponent_score


def is_near(view: View) -> bool:
    """Whether an ordinary gin or undercut would take either side to the target."""
    bonus = max(view.rules.gin_bonus, view.rules.undercut_bonus)
    return min(needs(view)) <= (bonus + _USUAL_DEADWOOD) * view.multiplier


def wins_match(view: View, points: int, *, theirs: bool = False) -> bool:
    """Whether scoring so many in this hand would win the match, for this seat or the other."""
    seat = 1 - view.seat if theirs else view.seat
    return view.sheet.after(seat, points).winner == seat


class Count:
    def __init__(self, view: View) -> None:
        self.view = view
        self.held = mask_of(view.hand)
        self.unseen_cards = view.unseen
        self.unseen = mask_of(self.unseen_cards)
        self.pickups = mask_of(view.pickups)
        self.gone = mask_of(view.pile) | self.pickups
        # After a discard now, unless the opponent ends the hand.
        self.draws_again = view.stock > view.rules.wall + 1

    def kept(self, discard: Card | None) -> int:
        return self.held if discard is None else self.held ^ 1 << discard

    def their_pairs(self, card: Card) -> list[int]:
        """The pairs that the opponent could hold and that would meld with the card."""
        return [pair for pair in PARTNERS[card] if not pair & ~self.unseen & ~self.pickups]

    def their_discards(self) -> list[Card]:
        view = self.view
        thrown = [a.card for a in view.history if a.kind is Kind.DISCARD and a.seat != view.seat]
        return [card for card in thrown if card is not None]

    def their_passes(self) -> list[Card]:
        """The cards that the opponent was offered on the pile, and left."""
        view, top, passed = self.view, self.view.upcard, []
        for seat, kind, card, _ in view.history:
            if seat != view.seat and kind in (Kind.PASS, Kind.STOCK):
                passed.append(top)
            elif kind is Kind.DISCARD and card:
                top = card
        return passed
