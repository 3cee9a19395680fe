"""Each kind of fact, checked the slow way: sets of cards, and none of the coach's own counting."""

from dataclasses import astuple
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


class Recount:
    """A method for each fact, of the same name, that says whether it is true of the view."""

    def __init__(self, view):
        self.view = view
        self.hand = frozenset(view.hand)
        self.gone = {*view.pile, *view.pickups}
        self.unseen = set(DECK) - self.hand - self.gone
        self.top = view.pile[-1] if view.pile else None
        self.legal = set(map(str, view.legal))
        self.throwable = {move.card for move in view.legal if move.kind == "discard"}
        self.layout = best_arrangement(view.hand)  # the one that the page shows
        self.theirs = [action for action in view.history if action.seat != view.seat]

    def holds(self, fact):
        words = "".join(f"_{c.lower()}" if c.isupper() else c for c in type(fact).__name__)
        return getattr(self, f"is{words}")(*astuple(fact))

    def ten(self, discard):
        assert discard in self.throwable or (discard is None and len(self.hand) == 10)
        return self.hand - {discard}

    def swapped(self, card, discard):
        assert card == self.top and "take" in self.legal and discard in self.hand
        return self.hand - {discard} | {card}

    def outs(self, ten, gin=False):
        if gin:
            return self.within(ten, 0)
        return {card for card in self.unseen if left(ten | {card}) < left(ten)}

    def within(self, ten, limit):
        return {card for card in self.unseen if left_after_drawing(ten, card) <= limit}

    def taking_leaves(self, card):
        assert card == self.top
        return left_after_drawing(self.hand, card, may_throw_it=False)

    def their_pairs(self, card):
        return [pair for pair in pairs_for(card) if pair <= self.unseen | set(self.view.pickups)]

    def is_forced(self):
        return self.legal == {"stock"} and [a.kind for a in self.view.history] == ["pass", "pass"]

    def is_gin_from_pile(self, card, discard):
        return left(self.swapped(card, discard)) == 0

    def is_joins(self, card, meld):
        return card == self.top and is_meld(meld) and set(meld) - self.hand == {card}

    def is_no_fit(self, card, useless):
        fits = any(pair <= self.hand for pair in pairs_for(card))
        return not fits and useless == (self.taking_leaves(card) >= left(self.hand))

    def is_swap(self, card, discard, before, after, can_knock):
        now, then = left(self.hand), left(self.swapped(card, discard))
        return (before, after, can_knock) == (now, then, then <= self.view.knock_limit)

    def is_slight_gain(self, card, before, after):
        return (before, after) == (left(self.hand), self.taking_leaves(card))

    def is_new_outs(self, card, discard, outs, gin):
        added = self.outs(self.swapped(card, discard), gin) - self.outs(self.hand, gin)
        return outs and set(outs) == added

    def is_better_draws(self, card, better, unseen, few):
        count = len(self.within(self.hand, self.taking_leaves(card) - 1))
        return (better, unseen) == (count, len(self.unseen)) and not (few and 2 * better > unseen)

    def is_outs(self, discard, outs):
        return outs and set(outs) == self.outs(self.ten(discard))

    def is_gin_outs(self, discard, outs):
        return outs and set(outs) == self.outs(self.ten(discard), gin=True)

    def is_knock_outs(self, discard, count, unseen):
        knocks = self.within(self.ten(discard), self.view.knock_limit)
        return (count, unseen) == (len(knocks), len(self.unseen))

    def is_improving(self, discard, count, unseen):
        ten = self.ten(discard)
        return (count, unseen) == (len(self.within(ten, left(ten) - 1)), len(self.unseen))

    def is_lone(self, card):
        loose = set(self.layout.unmelded)
        return card in loose and not any(pair & loose for pair in pairs_for(card))

    def is_spare(self, card, rest):
        return {card, *rest} <= self.hand and is_meld(rest) and is_meld((card, *rest))

    def is_fading(self, card, partner, gone, live):
        needed = {third for third in set(DECK) - {card} if {partner, third} in pairs_for(card)}
        loose = {card, partner} <= set(self.layout.unmelded)
        return loose and gone and (set(gone), set(live)) == (needed & self.gone, needed - self.gone)

    def is_least(self, discard, count):
        return count == left(self.ten(discard)) == min(map(left, map(self.ten, self.throwable)))

    def is_leaves(self, discard, count, rival, rival_count):
        both = left(self.ten(discard)), left(self.ten(rival))
        return (count, rival_count) == both and count != rival_count

    def is_breaks(self, discard, rival, meld, more):
        melded = meld in self.layout.melds and rival in meld
        return melded and 0 < more == left(self.ten(rival)) - left(self.ten(discard))

    def is_lost_outs(self, discard, rival, outs, gin):
        kept, others = self.outs(self.ten(discard), gin), self.outs(self.ten(rival), gin)
        return set(outs) == kept - others and len(kept) > len(others)

    def is_prospects(self, discard, melds, rival, rival_melds):
        counts = [sum(not pair & self.gone for pair in pairs_for(c)) for c in (discard, rival)]
        return [melds, rival_melds] == counts and melds < rival_melds

    def is_risky(self, card, pickups):
        taken = {action.card for action in self.theirs if action.kind == "take"}
        linked = all(any(pickup in pair for pair in self.their_pairs(card)) for pickup in pickups)
        return card in self.hand and pickups and linked and set(pickups) <= taken

    def is_safe(self, card):
        return card in self.hand and not self.their_pairs(card)

    def is_shunned(self, card, thrown):
        theirs = {action.card for action in self.theirs if action.kind == "discard"}
        near = all(any(other in pair for pair in pairs_for(card)) for other in thrown)
        return thrown and near and set(thrown) <= theirs & set(self.view.pile)

    def is_ways(self, discard, pairs, rival, rival_pairs):
        counts = len(self.their_pairs(discard)), len(self.their_pairs(rival))
        return (pairs, rival_pairs) == counts and 0 < pairs < rival_pairs

    def is_gin(self, discard, bonus):
        return left(self.ten(discard)) == 0 and bonus == 25 * self.view.multiplier

    def is_knock(self, discard, count, limit):
        return count == left(self.ten(discard)) <= limit == self.view.knock_limit

    def is_undercut(self, discard, count, chance):
        knock = f"knock {discard}" in self.legal and count == left(self.ten(discard)) > 0
        return knock and 0 <= chance <= 1

    def is_far_from_gin(self, outs):
        return outs == max(len(self.outs(self.ten(card), gin=True)) for card in self.throwable)

    def is_turns(self, turns, early):
        draws = sum(action.kind in ("take", "stock") for action in self.theirs)
        return turns == draws and early == (turns < 6)

    def is_ambush(self, discard, count):
        return 0 < count == left(self.ten(discard)) <= self.view.knock_limit

    def is_last_turn(self, can_knock):
        return self.view.stock == 2 and can_knock == any("knock" in move for move in self.legal)

    def is_needs(self, points, yours):
        score = self.view.score if yours else self.view.opponent_score
        return score + points == self.view.rules.target

    def is_next_hand(self, yours, theirs):
        return self.is_needs(yours, True) and self.is_needs(theirs, False)
