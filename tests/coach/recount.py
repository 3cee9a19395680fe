"""Each kind of fact, checked against a count of the view that shares no code with the coach."""

from statistics import fmean

from ginrummy.players.engine import appraise, beliefs
from ginrummy.rules.melds import best_arrangement
from tests.coach.counts import Table, is_meld, lays_out, left, left_after_drawing, pairs_for


class HandFacts(Table):
    """Like the classes below: a method for each fact, of its name, that says if it is true."""

    def is_regroup(self, discard, melds, loose):
        return lays_out(self.ten(discard), melds, loose)

    def is_breaks(self, discard, rival, meld, freed, count, rival_count):
        melded = is_meld(meld) and rival in meld and set(meld) <= self.ten(discard)
        loose = set(meld) & set(best_arrangement(self.ten(rival)).unmelded)
        return melded and set(freed) == loose and self.leave(discard, rival, count, rival_count)

    def leave(self, discard, rival, count, rival_count):
        return count == left(self.ten(discard)) < left(self.ten(rival)) == rival_count

    def is_leaves(self, discard, rival, count, rival_count, early, far):
        draws = [len(self.within(self.ten(c), self.view.knock_limit)) for c in (discard, rival)]
        assert far == (draws == [0, 0])
        return self.leave(discard, rival, count, rival_count) and self.view.stock > 20 * early

    def is_near_knock(self, discard, rival, draws, rival_draws, unseen):
        counts = [len(self.within(self.ten(c), self.view.knock_limit)) for c in (discard, rival)]
        return [draws, rival_draws, unseen] == [*counts, len(self.unseen)] and draws > rival_draws

    def is_outs(self, discard, rival, partners, outs, rival_outs, unseen):
        kept, others = self.outs(self.ten(discard)), self.outs(self.ten(rival))
        right = (set(outs), set(rival_outs)) == (kept - others, others - kept)
        linked = all(any(is_meld([rival, p, out]) for p in partners) for out in outs)
        return outs and right and unseen == len(self.unseen) and (linked or not partners)

    def is_gin_outs(self, discard, rival, outs, rival_outs):
        kept, others = (self.outs(self.ten(card), gin=True) for card in (discard, rival))
        return kept - others and (set(outs), set(rival_outs)) == (kept, others)

    def is_likelier(self, discard, rival, live, rival_live):
        believed = beliefs(self.view)
        outs = [self.outs(self.ten(card), gin=True) for card in (discard, rival)]
        ours, others = (sum(1 - believed[out].held for out in each) for each in outs)
        return live > rival_live and abs(live - ours) + abs(rival_live - others) < 1e-6

    def is_payoff(self, discard, rival, points):
        ten = self.ten(discard)
        outs = self.outs(ten) - self.outs(self.ten(rival))
        return points == round(fmean(left(ten) - left_after_drawing(ten, out) for out in outs))

    def is_saves(self, discard, rival, points, rival_points):
        both = self.is_payoff(discard, rival, points), self.is_payoff(rival, discard, rival_points)
        return all(both) and points > rival_points

    def is_frees(self, discard, rival, out, meld):
        ten = self.ten(discard)
        wanted = out in self.outs(ten) - self.outs(self.ten(rival))
        return wanted and is_meld(meld) and rival in meld and set(meld) <= ten | {out}

    def is_alongside(self, discard, rival, outs):
        ten = self.ten(discard)
        melded = all(rival not in best_arrangement(ten | {out}).unmelded for out in outs)
        either = set(outs) <= self.outs(ten) & self.outs(self.ten(rival))
        return outs and melded and either and rival in best_arrangement(ten).unmelded

    def is_room(self, discard, rival, cards):
        only = self.fitting(discard, self.unseen) - self.fitting(rival, self.unseen)
        return cards and set(cards) == only

    def is_lone(self, card):
        loose = set(best_arrangement(self.hand).unmelded)
        return card in loose and not any(p & loose and p & self.unseen for p in pairs_for(card))

    def is_spare(self, card, rest):
        return {card, *rest} <= self.hand and is_meld(rest) and is_meld((card, *rest))

    def is_dead(self, card, partners, gone, hopeless):
        def melds(third):
            return any(is_meld([card, partner, third]) for partner in partners)

        held = {card, *partners} <= self.hand
        dead = gone and set(gone) <= self.gone and all(map(melds, gone))
        return held and dead and not (hopeless and any(map(melds, self.unseen)))

    def is_held(self, card, out, chance):
        wanted = any(out in pair and pair & self.hand for pair in pairs_for(card))
        return wanted and out in self.unseen and 0.4 < chance == beliefs(self.view)[out].held

    def is_cheap(self, card, limit):
        return card in self.hand and card.points <= min(3, limit) and limit == self.view.knock_limit

    def is_late(self, stock):
        return stock == self.view.stock < 20


class DefenceFacts(Table):
    def is_feeds(self, discard, rival, harm, chance, rival_chance, knock_chance):
        assert knock_chance == beliefs(self.view)[rival].allows_knock
        field = {"meld": "melds", "knock": "allows_knock", "gin": "gives_gin"}[harm]
        chances = [getattr(beliefs(self.view)[card], field) for card in (discard, rival)]
        return [chance, rival_chance] == chances and chance < rival_chance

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

    def is_ways(self, discard, rival, pairs, rival_pairs):
        counts = len(self.their_pairs(discard)), len(self.their_pairs(rival))
        return (pairs, rival_pairs) == counts and 0 < pairs < rival_pairs

    def is_bait(self, discard, outs):
        near = all(any(out in pair for pair in pairs_for(discard)) for out in outs)
        return outs and near and set(outs) <= self.outs(self.ten(discard))

    def is_layoffs(self, discard, cards):
        return f"knock {discard}" in self.legal and set(cards) == self.fitting(
            discard, self.possible
        )

    def is_fewer_layoffs(self, discard, rival, cards):
        ours, others = self.fitting(discard, self.possible), self.fitting(rival, self.possible)
        return set(cards) == others - ours and len(ours) < len(others)


class DrawFacts(Table):
    def is_forced(self):
        return self.legal == {"stock"} and [a.kind for a in self.view.history] == ["pass", "pass"]

    def is_gin_from_pile(self, card, discard):
        return left(self.swapped(card, discard)) == 0

    def is_joins(self, card, meld):
        return card == self.top and is_meld(meld) and set(meld) - self.hand == {card}

    def is_rebuilds(self, card, discard, broken, melds, loose):
        lost = broken in best_arrangement(self.hand).melds and broken not in melds
        return lost and lays_out(self.swapped(card, discard), melds, loose)

    def is_no_fit(self, card, before, after):
        fits = left(self.hand | {card}) < left(self.hand)
        return not fits and (before, after) == (left(self.hand), self.taking_leaves(card))

    def is_swap(self, card, discard, before, after, opens_knock):
        now, then = left(self.hand), left(self.swapped(card, discard))
        return (before, after, opens_knock) == (now, then, then <= self.view.knock_limit < now)

    def is_new_outs(self, card, discard, outs, total, gin):
        after, before = self.outs(self.swapped(card, discard), gin), self.outs(self.hand, gin)
        return set(outs) == after - before and total == len(after) > len(before)

    def is_nearer_knock(self, card, discard, after, before):
        tens = self.swapped(card, discard), self.hand
        return [after, before] == [len(self.within(ten, self.view.knock_limit)) for ten in tens]

    def is_costs_outs(self, card, discard, outs, gin):
        after, before = self.outs(self.swapped(card, discard), gin), self.outs(self.hand, gin)
        return outs and set(outs) <= before - after and len(after) < len(before)

    def is_costs_safety(self, card, discard, chance):
        return self.swapped(card, discard) and self.their_pairs(discard) and 0.2 < chance <= 1

    def is_stock_outs(self, outs, gin, unseen):
        return outs and (set(outs), unseen) == (self.outs(self.hand, gin), len(self.unseen))

    def is_better_draws(self, card, better, unseen, few):
        count = len(self.within(self.hand, self.taking_leaves(card) - 1))
        return (better, unseen) == (count, len(self.unseen)) and not (few and 2 * better > unseen)

    def is_shows(self, card):
        return card == self.top and "take" in self.legal

    def is_free_turn(self):
        return [action.kind for action in self.view.history] == ["pass"]

    def is_denies(self, card, chance):
        return card == self.top and not self.view.history and 0.1 < chance <= 1


class EndingFacts(Table):
    def is_gin(self, discard, bonus):
        return left(self.ten(discard)) == 0 and bonus == self.doubled("gin_bonus")

    def is_big_gin(self, bonus, gin_bonus):
        bonuses = self.doubled("big_gin_bonus"), self.doubled("gin_bonus")
        return left(self.hand) == 0 and (bonus, gin_bonus) == bonuses

    def is_undercut(self, discard, count, bonus, chance, gain, for_knocking, level):
        knock = f"knock {discard}" in self.legal and count == left(self.ten(discard)) > 0
        return knock and bonus == self.doubled("undercut_bonus") and 0 <= chance <= 1 <= gain

    def is_worth(self, knock, waiting, strong_chance):
        """A move that the engine is not trusted to recommend is worth at most the best one."""
        best = appraise(self.view, everything=False)[0].points
        worths = {(o.move.kind, min(o.points, best)) for o in appraise(self.view)}
        return {("knock", knock), ("discard", waiting)} <= worths

    def is_gin_hope(self, discard, outs, unseen, bonus):
        counts = len(self.unseen), self.doubled("gin_bonus")
        return outs and self.is_waiting(discard, outs) and (unseen, bonus) == counts

    def is_keeps_knock(self, discard):
        return f"knock {discard}" in self.legal and self.view.stock > 3

    def is_waiting(self, discard, outs):
        return set(outs) == self.outs(self.ten(discard), gin=True)

    def is_has_time(self, discard, chance, keeps_knock):
        assert keeps_knock == (f"knock {discard}" in self.legal)
        return chance < 0.25 and self.view.stock > 3 and self.is_threat(chance, "allows_knock")

    def is_hurry(self, chance):
        return chance > 0.25 and self.is_threat(chance, "allows_knock")

    def is_threat(self, chance, outcome="gives_gin"):
        table = beliefs(self.view)
        believed = [table[card] for card in self.unseen]
        draws = sum((1 - belief.held) * getattr(belief, outcome) for belief in believed)
        return abs(chance * sum(1 - belief.held for belief in believed) - draws) < 1e-6

    def is_gin_only(self):
        return self.view.knock_limit == 0

    def is_improving(self, discard, knock, draws, unseen):
        lower = self.within(self.ten(discard), left(self.ten(knock)) - 1)
        return f"knock {knock}" in self.legal and (draws, unseen) == (len(lower), len(self.unseen))

    def is_ambush(self, discard, count, bonus):
        low = 0 < count == left(self.ten(discard)) <= self.view.knock_limit
        return low and bonus == self.doubled("undercut_bonus")

    def is_last_turn(self, can_knock):
        return self.view.stock == 2 and can_knock == any("knock" in move for move in self.legal)

    def is_near_wall(self, draws):
        return 0 < draws == self.view.stock - 2 < 8

    def is_next_hand(self, yours, theirs, game):
        games, target, seat = self.view.sheet.games, self.terms["target"], self.view.seat
        number = next(n for n, game in enumerate(games) if max(game.points) < target)
        points = games[number].points
        named = game == (number + 1 if len(games) == 3 else None)
        return named and (yours, theirs) == (target - points[seat], target - points[1 - seat])

    def is_score(self, yours, theirs, game, moral):
        fitting = {
            "enough": yours <= min(theirs, 50),
            "undercut": theirs <= self.doubled("undercut_bonus"),
            "damage": theirs <= min(yours, 50),
            "first": theirs <= min(yours, 50),
            "desperate": theirs <= 25,
            "behind": theirs < yours,
            "ahead": yours < theirs,
        }
        return fitting[moral] and self.is_next_hand(yours, theirs, game)


class Recount(HandFacts, DefenceFacts, DrawFacts, EndingFacts):
    def is_price(self, fact):
        return self.holds(fact)

    def is_as_good(self, best):
        return str(best) in self.legal

    def is_unexplained(self, better, worse):
        return better != worse and {str(better), str(worse)} <= self.legal
