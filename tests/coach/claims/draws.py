"""What a player takes each sentence about the pile and the stock to claim."""

from tests.coach.claims.reader import Reader, about_one_in, claims
from tests.coach.counts import is_meld, lays_out, left, pairs_for


class Draws(Reader):
    @claims("You both passed the upcard, so the stock is your only choice")
    def forced(self):
        return self.legal == {"stock"} and [a.kind for a in self.view.history] == ["pass", "pass"]

    @claims("Taking <card> and knocking with <card> is gin")
    def gin_from_pile(self, card, discard):
        return left(self.swapped(card, discard)) == 0

    @claims("<card> gives you the meld <cards>")
    def joins(self, card, meld):
        return card == self.top and is_meld(meld) and meld - self.hand == {card}

    @claims(
        "Taking <card> and throwing <card> breaks up <cards>, "
        "and leaves <melds>(?:, with <cards> loose)?"
    )
    def rebuilds(self, card, discard, broken, melds, unmelded):
        lost = is_meld(broken) and broken <= self.hand and not any(broken <= m for m in melds)
        return lost and lays_out(self.swapped(card, discard), melds, unmelded or ())

    @claims("<card> makes no meld with your cards", "<card> melds only by borrowing from <melds>")
    def no_fit(self, card, lenders=()):
        pairs = [pair for pair in pairs_for(card) if pair <= self.hand]
        held = all(is_meld(meld) and meld <= self.hand for meld in lenders)
        borrowed = all(any(pair & meld for meld in lenders) for pair in pairs)
        return card == self.top and held and borrowed and bool(pairs) == bool(lenders)

    @claims("Swapping <card> for <card> <word> your deadwood (?:from <n> to|at) <n>")
    def swap(self, discard, card, verb, before, after):
        now, then = left(self.hand), left(self.swapped(card, discard))
        change = ["keeps", "raises", "cuts"][(then > now) - (then < now)]
        return (verb, after if before is None else before, after) == (change, now, then)

    @claims("Swapping <card> for <card> makes <cards>, and cuts your deadwood from <n> to <n>")
    def swap_to_meld(self, discard, card, meld, *change):
        kept = self.joins(card, meld) and discard not in meld
        return kept and self.swap(discard, card, "cuts", *change)

    @claims("Swapping <card> for <card> cuts your deadwood from <n> to <n>, low enough to knock")
    def swap_to_knock(self, discard, card, before, after):
        return self.swap(discard, card, "cuts", before, after) and after <= self.view.knock_limit

    @claims("Swapping <card> for <card> adds <outs>")
    def new_outs(self, discard, card, outs):
        self.last = [self.outs(ten, outs.gin) for ten in (self.swapped(card, discard), self.hand)]
        had = self.last[1] if outs.gin else self.helpers(self.hand)
        self.gain = outs.count
        return self.has_next_turn and outs == self.last[0] - had

    @claims("That makes <n> in all, instead of <n>")
    def in_all(self, *counts):
        return counts == tuple(map(len, self.last)) and counts[0] - counts[1] == self.gain

    @claims("It also gives up <cards>")
    def also_loses(self, cards):
        self.gain -= len(cards)
        return cards <= self.last[1] - self.last[0]

    @claims(
        "With <card> in place of <card>, <n> unseen cards? would let you knock; as you stand, <n>"
    )
    def nearer_knock(self, card, discard, after, before):
        tens = self.swapped(card, discard), self.hand
        return [after, before] == [self.knock_draws(ten) for ten in tens]

    @claims("Swapping <card> for <card> gives up <outs>")
    def costs_gin(self, discard, card, outs):
        had, has = (self.outs(ten, gin=True) for ten in (self.hand, self.swapped(card, discard)))
        return outs.gin and outs == had - has

    @claims("Taking <card> costs you <card>, which a draw of <cards> would meld")
    def costs_outs(self, card, discard, outs):
        return self.swapped(card, discard) and outs == self.outs_of(discard, self.hand)

    @claims(
        "Throwing <card> to make room for <card> "
        "gives your opponent (?:a )?<word> <share> of the time"
    )
    def costs_safety(self, discard, card, harm, chance):
        verb = {"gin": "gives", "meld": "melds"}[harm]
        return self.swapped(card, discard) and self.harms(discard, verb, chance)

    @claims("From the stock (?:you|your loose cards) would have <outs>, <share>")
    def stock_outs(self, outs, odds):
        cards = self.outs(self.hand, outs.gin)
        return outs == cards and about_one_in(odds, cards, self.unseen)

    @claims(r"you skip a draw that might be (?:an )?<word> \(<share>\)")
    def uses_up(self, aim, odds):
        return about_one_in(odds, self.outs(self.hand, aim == "gin"), self.unseen)

    @claims(
        "(?:Only|A draw may do better:) <n> of the <n> unseen cards "
        "would get you below <n>(?: deadwood)?"
    )
    def better_draws(self, count, unseen, below):
        swaps = {left(self.hand - {card} | {self.top}) for card in self.line or self.hand}
        counts = len(self.within(self.hand, below - 1)), len(self.unseen)
        return below in swaps and (count, unseen) == counts

    @claims("No card from the stock would get you below <n>")
    def no_better_draw(self, below):
        return self.better_draws(0, len(self.unseen), below)

    @claims("Taking <card> shows your opponent part of your hand")
    def shows(self, card):
        return card == self.top and self.level not in ("beginner", "intermediate")

    @claims("Taking costs you no draw: if you pass, your opponent plays next")
    def free_turn(self):
        return [action.kind for action in self.view.history] == ["pass"]

    @claims("If you pass, <card> melds for your opponent <share> of the time")
    def denies(self, card, chance):
        return card == self.top and not self.view.history and 0.1 < chance <= 1

    @claims("A draw from the stock makes this the hand's last turn, and taking does not")
    def last_card(self):
        return self.view.stock == 3 and "stock" in self.legal
