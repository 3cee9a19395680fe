"""A view counted the slow way: sets of cards, and none of the coach's own counting."""

from functools import cache
from itertools import combinations

from ginrummy import deadwood
from ginrummy.rules.cards import DECK
from ginrummy.rules.melds import best_arrangement


def is_meld(cards):
    ranks, suits = sorted(card.rank for card in cards), {card.suit for card in cards}
    in_sequence = ranks == list(range(ranks[0], ranks[0] + len(ranks)))
    return len(ranks) >= 3 and (len(set(ranks)) == 1 or (len(suits) == 1 and in_sequence))


@cache
def pairs_for(card):
    return [set(pair) for pair in combinations(set(DECK) - {card}, 2) if is_meld([card, *pair])]


left = cache(deadwood)


@cache
def left_after_drawing(ten, card, *, may_throw_it=True):
    eleven = ten | {card}
    return min(left(eleven - {thrown}) for thrown in (eleven if may_throw_it else ten))


def lays_out(cards, melds, loose):
    """Whether these are all the cards, in an arrangement with the least deadwood."""
    laid = sorted([*loose, *(card for meld in melds for card in meld)])
    least = sum(card.points for card in loose) == left(frozenset(cards))
    return laid == sorted(cards) and all(map(is_meld, melds)) and least


def loose(cards):
    return set(best_arrangement(cards).unmelded)


def melding(card, partners, among):
    return {third for third in among if any(is_meld([card, p, third]) for p in partners - {card})}


def goes_with(card, other):
    return any(other in pair for pair in pairs_for(card))


class Table:
    """What can be counted from a view."""

    def __init__(self, view):
        self.view, self.terms = view, view.rules.terms
        self.hand = frozenset(view.hand)
        self.gone = {*view.pile, *view.pickups}
        self.unseen = set(DECK) - self.hand - self.gone
        self.possible = self.unseen | set(view.pickups)  # for the opponent to hold
        self.top = view.pile[-1] if view.pile else None
        self.legal = set(map(str, view.legal))
        self.theirs = [action for action in view.history if action.seat != view.seat]

    def ten(self, discard):
        assert f"discard {discard}" in self.legal
        return self.hand - {discard}

    def swapped(self, card, discard):
        assert card == self.top and "take" in self.legal and discard in self.hand
        return self.hand - {discard} | {card}

    def outs(self, ten, gin=False):
        if gin:
            return self.within(ten, 0)
        return {card for card in self.unseen if left(ten | {card}) < left(ten)}

    def helpers(self, ten):
        """The outs, and the cards that lengthen a meld."""
        return {card for card in self.unseen if left(ten | {card}) <= left(ten)}

    def within(self, ten, limit):
        return {card for card in self.unseen if left_after_drawing(ten, card) <= limit}

    def their_pairs(self, card):
        return [pair for pair in pairs_for(card) if pair <= self.possible]

    def doubled(self, term):
        spades = self.terms["spades_double"] and self.view.upcard.label.endswith("♠")
        return self.terms[term] * (2 if spades else 1)
