"""What a player takes each sentence about one's own hand to claim."""

from itertools import starmap
from math import isclose
from operator import gt
from statistics import fmean

from ginrummy.rules.melds import best_arrangement
from tests.coach.claims.reader import Reader, claims, rounds_to
from tests.coach.counts import (
    goes_with,
    is_meld,
    lays_out,
    left,
    left_after_drawing,
    loose,
    melding,
    pairs_for,
)


class Deadwood(Reader):
    @claims("Regroup: throwing <card> leaves <melds>(?:, with <cards> loose)?")
    def regroup(self, discard, melds, unmelded):
        return lays_out(self.ten(discard), melds, unmelded or ())

    @claims("Throwing <card> breaks up <cards>, and leaves <n> deadwood, not <n>")
    def breaks(self, card, meld, count, other):
        return not is_meld(meld - {card}) and self.out_of(card, meld, count, other)

    @claims("Throwing <card> out of <cards> leaves <n> deadwood, not <n>")
    def out_of(self, card, meld, count, other):
        melded = card in meld and is_meld(meld) and meld <= self.keeping(card)
        return melded and count == left(self.ten(card)) > left(self.keeping(card)) == other

    @claims(
        "Throwing <card> leaves <n> deadwood; throwing <card> leaves <n>",
        "Knocking with <card> leaves <n> deadwood; parting with <card> leaves <n>",
    )
    def leaves(self, card, count, rival, other):
        return count == left(self.ten(card)) < left(self.ten(rival)) == other

    @claims("keeping <card> costs (?:only )?<n> more deadwood")
    def costs(self, card, more):
        return left(self.keeping(card)) - left(self.ten(card)) == more > 0

    @claims(
        "But there is time to shed it: "
        "your opponent's next draw lets them end the hand just <share> of the time"
    )
    def time_to_shed(self, chance):
        return self.has_next_turn and chance <= 0.1 and self.next_draw(chance, "allows_knock")

    @claims("But low cards alone cannot get you to a knock: you need to meld more")
    def needs_melds(self):
        lowest = sorted(2 * list(range(1, 6)))[: len(loose(self.hand - {self.worse.card}))]
        return sum(lowest) > self.view.knock_limit

    @claims("keeping <card> costs <n> more deadwood, but you cannot knock next turn either way")
    def costs_far(self, card, more):
        tens = self.ten(card), self.keeping(card)
        return self.costs(card, more) and not any(map(self.knock_draws, tens))

    def knock_draws(self, ten):
        return len(self.within(ten, self.view.knock_limit))

    @claims("Throw <card> and (?:all|<n> of the) <n> unseen cards lets? you knock next turn")
    def near_knock(self, card, draws, unseen):
        counted = self.knock_draws(self.ten(card)), len(self.unseen)
        return self.has_next_turn and (draws or unseen, unseen) == counted

    @claims("Throw <card> and (?:only )?<n> would")
    def further(self, card, draws):
        return draws == self.knock_draws(self.ten(card)) < self.knock_draws(self.keeping(card))

    @claims(
        "after throwing <card>, <n> unseen cards? would let you knock next turn, instead of <n>"
    )
    def nearer(self, card, draws, others):
        counts = self.knock_draws(self.ten(card)), self.knock_draws(self.keeping(card))
        return self.has_next_turn and (draws, others) == counts

    @claims("With <card> kept, <cards> would lengthen a meld")
    def room(self, card, cards):
        ten = self.keeping(card)
        melds = (meld for each in cards for meld in best_arrangement(ten | {each}).melds)
        fit = cards <= {each for meld in melds if card in meld for each in meld}
        return fit and cards <= self.unseen - self.helpers(self.ten(card))

    @claims("You can spare <card>: <cards> is still a meld")
    def spare(self, card, rest):
        return rest <= self.ten(card) and is_meld(rest) and is_meld([card, *rest])

    @claims("<card> is cheap to keep, and helps you get down to <n> to knock")
    def cheap(self, card, limit):
        return card in loose(self.keeping(card)) and card.points <= limit == self.view.knock_limit

    @claims("With <n> cards in the stock a knock may come soon, and deadwood will count")
    def late(self, stock):
        return stock == self.view.stock < 20 and self.view.knock_limit


class OwnOuts(Reader):
    def outs_of(self, card, ten):
        """Those that meld it with a loose card, and those with which a regrouping melds it."""
        regrouping = {out for out in self.outs(ten) if card not in loose(ten | {out})}
        return melding(card, loose(ten), self.unseen) | regrouping

    def own_outs(self, card):
        """Without those that meld it only by a regrouping, and would help without it too."""
        ten, anyway = self.keeping(card), self.helpers(self.ten(card))
        return melding(card, loose(ten), self.unseen) | self.outs_of(card, ten) - anyway

    @claims(
        "Keep <card>: with <cards> it has <outs>",
        "(?:By comparison, )?<card> with <cards> has (?:only )?<outs>",
    )
    def card_outs(self, card, partners, outs):
        ten = self.keeping(card)
        both = outs == melding(card, partners, self.unseen), outs == self.own_outs(card)
        return self.has_next_turn and partners <= ten and all(both)

    @claims(
        "Throwing <card> leaves your loose cards <n> outs?, (?:including )?<cards>; "
        "throwing <card> leaves <n>"
    )
    def more_outs(self, card, count, kept, rival, fewer):
        ours, others = self.outs(self.ten(card)), self.outs(self.ten(rival))
        return (
            self.has_next_turn
            and kept <= ours - self.helpers(self.ten(rival))
            and count == len(ours) > len(others) == fewer
        )

    @claims(
        "throwing <card> would leave your loose cards <n> outs? instead of <n>"
        "(?:: a draw of <cards> would then help)?"
    )
    def would_leave(self, card, count, fewer, kept):
        kept = kept or frozenset()
        assert len(kept) in (0, min(8, count - fewer))
        return card == self.worse.card and self.more_outs(
            card, count, kept, self.better.card, fewer
        )

    @claims("<cards> would help you either way")
    def either_way(self, cards):
        return all(cards <= self.helpers(self.ten(m.card)) for m in (self.better, self.worse))

    @claims("Throwing <card> leaves (?:only )?<outs>")
    def gin_outs(self, card, outs):
        return self.has_next_turn and outs == self.outs(self.ten(card), gin=True)

    @claims("Expect <decimal> of <cards> to be still in the stock, but only <decimal> of <cards>")
    def likelier(self, live, cards, less, others):
        believed = self.judge.beliefs
        counts = [sum(1 - believed[card].held for card in lot) for lot in (cards, others)]
        close = all(isclose(*two, abs_tol=0.051) for two in zip((live, less), counts, strict=True))
        return close and live > less and cards | others <= self.unseen

    @claims("Melding <card>, and then discarding, would cut about <n> deadwood")
    def payoff(self, card, points):
        ten = self.keeping(card)
        cuts = [left(ten) - left_after_drawing(ten, out) for out in self.own_outs(card)]
        return points == round(fmean(cuts))

    @claims(
        "Melding <card>, and then discarding, would cut about <n> deadwood; "
        "melding <card>, only <n>"
    )
    def saves(self, card, points, other, fewer):
        return self.payoff(card, points) and self.payoff(other, fewer) and points > fewer

    @claims("A draw of <card> would let you regroup into <melds>")
    def frees(self, out, melds):
        eleven = self.ten(self.better.card) | {out}
        wanted = out in self.outs(eleven - {out})
        return wanted and lays_out(eleven, melds, eleven.difference(*melds))

    @claims(
        "<card> has more room to grow: <n> pairs? of unseen cards would meld it, "
        "against <n> for <card>"
    )
    def prospects(self, card, many, few, other):
        counts = [sum(pair <= self.unseen for pair in pairs_for(each)) for each in (card, other)]
        return card in loose(self.keeping(card)) and [many, few] == counts and many > few

    @claims("Gin is worth waiting for: it pays <n> extra, and cannot be undercut")
    def gin_pays(self, bonus):
        return bonus == self.doubled("gin_bonus") and not self.ends_match(bonus)

    @claims("Keep <card>: a draw of <cards> would meld it, and would help less without it")
    def alongside(self, card, outs):
        kept, thrown = self.keeping(card), self.ten(card)
        cuts = [[left(t) - left_after_drawing(t, out) for t in (kept, thrown)] for out in outs]
        return outs <= self.helpers(thrown) & self.outs_of(card, kept) and all(starmap(gt, cuts))

    @claims("<card> has no partner among your loose cards")
    def lone(self, card):
        others = loose(self.hand) | loose(self.keeping(card))
        return card in others and not any(goes_with(card, other) for other in others)

    @claims("<cards> is weaker than it looks: <cards> (?:is|are) gone")
    def weaker(self, held, gone):
        card = self.better.card
        return card in held <= self.hand and gone == melding(card, held - {card}, self.gone)

    @claims("<cards> is a dead end: <cards> (?:is|are) gone")
    def dead(self, held, gone):
        card = self.better.card
        live = melding(card, held - {card}, self.unseen) | self.outs_of(card, self.keeping(card))
        return self.weaker(held, gone) and not live

    @claims(r"<card> would meld <card>, but your opponent may well hold it \(<share>\)")
    def held(self, out, card, chance):
        awaited = {out} == self.outs_of(card, self.keeping(card))
        return awaited and chance > 0.4 and rounds_to(chance, self.judge.beliefs[out].held)
