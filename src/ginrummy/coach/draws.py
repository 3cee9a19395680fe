"""Why to take the top of the pile, or to leave it."""

from collections.abc import Iterator

from ginrummy.coach.counting import in_order, meld_with
from ginrummy.coach.facts import draws
from ginrummy.coach.facts.base import Fact, Price
from ginrummy.coach.facts.endings import GinOnly, NearWall
from ginrummy.coach.opponents import HEEDLESS
from ginrummy.coach.reading import Outcome, strongest
from ginrummy.coach.verdicts import Judge
from ginrummy.rules.cards import Cards, cards_of, mask_of
from ginrummy.rules.hand import Phase
from ginrummy.rules.moves import Kind, Move
from ginrummy.rules.outs import PARTNERS

_FEW_DRAWS = 0.3  # of the unseen cards
_RISKY, _DEADLY = 0.3, 0.08  # the chances that a card melds for the opponent, and gives gin
_WORTH_DENYING = 0.15
_NEAR_WALL = 4  # draws


class Draw:
    """The hand as it is, beside the hand after taking the pile's card and the best move then.

    A poor take can leave so risky a discard that the best move wrecks the hand instead. No player
    would think of that, so with `plainly` the line is then the discard that leaves least.
    """

    def __init__(self, judge: Judge, *, plainly: bool) -> None:
        self.judge, self.view, self.top = judge, judge.view, judge.view.pile[-1]
        self.now, later = judge.outlook(None), judge.after_taking
        self.taken, knocks = later.best_outlook, later.best.move.kind is not Kind.DISCARD
        if plainly and not knocks and self.taken.deadwood >= self.now.deadwood:
            throws = sorted((Move(Kind.DISCARD, c) for c in sorted(self.view.hand)), key=later.loss)
            self.taken = min((later.outlook(m.card) for m in throws), key=lambda o: o.deadwood)
        self.discard = next(iter(cards_of(self.now.kept & ~self.taken.kept)))
        self.meld = meld_with(self.taken.kept, self.top)
        self.cuts = self.taken.deadwood < self.now.deadwood
        self.is_last_offer = self.view.phase is Phase.OFFER and self.view.dealer == self.view.seat
        self.plays_on = not knocks
        self.draws_again = self.plays_on and judge.count.draws_again

    def for_taking(self) -> tuple[list[Fact], list[Fact]]:
        """The reasons, if any, and what taking gives up."""
        if self.taken.deadwood == 0:
            return [*self._joining(), draws.GinFromPile(self.top, self.discard)], []
        swap, gains = self._swap(), [*self._new_outs(), *self._nearer_knock()]
        found = [*(list(self._rebuilding()) or self._joining()), *[swap] * self.cuts, *gains]
        if not self.meld and not swap.opens_knock:
            found = [*gains, *[swap] * self.cuts]
        hopes = list(self._stock_outs())
        if self.is_last_offer and found:
            found.append(draws.FreeTurn())
        elif self.cuts and (better := self._better_draws()).few:
            found.append(better)
            hopes.clear()  # which would be the same cards, on the other side
        found += [*self._denial(), *self._wall()]
        raises = self.taken.deadwood > self.now.deadwood
        prices = [*[swap] * raises, *self._lost_outs(), *hopes, *self._showing()]
        return found, [Price(price) for price in prices[:1]]

    def for_leaving(self) -> tuple[list[Fact], list[Fact]]:
        """The reasons, if any, and what leaving the card gives up. The swap is told just once."""
        now, taken = self.now, self.taken
        rebuilding = list(self._rebuilding()) * (taken.loose.bit_count() > now.loose.bit_count())
        swap = self._swap(() if rebuilding else self.meld)
        hopes = list(self._stock_outs())
        if self.cuts and not self.is_last_offer and not (better := self._better_draws()).few:
            hopes.append(better)
        first = hopes[:1] if now.gin_outs else []
        costs = [*self._risk(), *self._lost_outs(), *[swap] * (not self.cuts)]
        if self.meld:
            found = [*rebuilding, *costs, *hopes]
        else:
            gin_only = [GinOnly()] * (self.cuts and self.view.knock_limit == 0)
            found = [*first, *self._misfit(), *gin_only, *rebuilding, *costs, *hopes]
        if found and not hopes:
            found += self._showing()
        gains = [*[swap] * self.cuts, *self._new_outs(), *([] if rebuilding else self._joining())]
        if taken.gin_outs.bit_count() > now.gin_outs.bit_count():
            gains = [*self._new_outs(), *gains]
        return [*found, *self._wall()], [Price(gain) for gain in gains[:1]]

    def _joining(self) -> Iterator[Fact]:
        if self.meld:
            yield draws.Joins(self.top, self.meld)

    def _misfit(self) -> Iterator[Fact]:
        now = self.now
        pairs = [pair for pair in PARTNERS[self.top] if not pair & ~now.kept]
        if not self.meld and all(pair & ~now.loose for pair in pairs):
            lenders = [m for m in now.layout.melds if any(mask_of(m) & pair for pair in pairs)]
            yield draws.NoFit(self.top, tuple(lenders))

    def _showing(self) -> Iterator[Fact]:
        if self.plays_on and self.judge.opponent not in HEEDLESS:
            yield draws.Shows(self.top)

    def _swap(self, meld: Cards = ()) -> draws.Swap:
        before, after = self.now.deadwood, self.taken.deadwood
        opens = after <= self.view.knock_limit < before
        return draws.Swap(self.top, self.discard, before, after, opens, meld, self.now.needs_melds)

    def _rebuilding(self) -> Iterator[Fact]:
        melds, loose = self.taken.layout
        for meld in self.now.layout.melds:
            if all(len(set(meld) & set(kept)) < 2 for kept in melds):
                yield draws.Rebuilds(self.top, self.discard, meld, melds, loose)
                return

    def _new_outs(self) -> Iterator[Fact]:
        now, taken = self.now, self.taken
        for gin, before, after in (
            (True, now.gin_outs, taken.gin_outs),
            (False, now.outs, taken.outs),
        ):
            added = after & ~(before if gin else now.helpers)
            if self.draws_again and added and after.bit_count() > before.bit_count():
                # The totals would not add up if a card is an out on one side, and on the other
                # only lengthens a meld.
                lost = before & ~(after if gin else taken.helpers)
                whole = before & ~lost | added == after
                totals = after.bit_count(), before.bit_count() * whole
                cards = in_order(added), in_order(lost)
                yield draws.NewOuts(self.top, self.discard, *cards, *totals, gin)
                return

    def _nearer_knock(self) -> Iterator[Fact]:
        before, after = self.now.knock_outs.bit_count(), self.taken.knock_outs.bit_count()
        far = 0 < self.view.knock_limit < self.taken.deadwood
        if self.draws_again and far and after > before + 1:
            yield draws.NearerKnock(self.top, self.discard, after, before)

    def _lost_outs(self) -> Iterator[Fact]:
        now, taken = self.now, self.taken
        if not self.draws_again:
            return
        if now.gin_outs.bit_count() > taken.gin_outs.bit_count():
            lost = now.gin_outs & ~taken.gin_outs
            yield draws.CostsGin(self.top, self.discard, in_order(lost))
        elif now.outs.bit_count() > taken.outs.bit_count():
            wanted = now.outs_of(self.discard)
            if wanted & ~taken.helpers:
                yield draws.CostsOuts(self.top, self.discard, in_order(wanted))

    def _risk(self) -> Iterator[Fact]:
        belief = self.judge.beliefs[self.discard]
        gin = belief.gives_gin >= _DEADLY
        if self.plays_on and (gin or belief.melds >= _RISKY):
            outcome: Outcome = "gives_gin" if gin else "melds"
            yield from strongest(self.judge.reader.of_card(self.discard, outcome, likely=True))
            yield draws.CostsSafety(self.top, self.discard, getattr(belief, outcome), gin)

    def _stock_outs(self) -> Iterator[Fact]:
        if not self.is_last_offer and (outs := self.now.gin_outs or self.now.outs):
            yield draws.StockOuts(in_order(outs), bool(self.now.gin_outs), len(self.now.after))

    def _better_draws(self) -> draws.BetterDraws:
        left, unseen = self.taken.deadwood, len(self.now.after)
        better = self.now.within(left - 1).bit_count()
        return draws.BetterDraws(left, better, unseen, few=better < _FEW_DRAWS * unseen)

    def _denial(self) -> Iterator[Fact]:
        chance = self.taken.beliefs[self.top].melds
        if self.view.phase is Phase.OFFER and not self.is_last_offer and chance >= _WORTH_DENYING:
            yield draws.Denies(self.top, chance)

    def _wall(self) -> Iterator[Fact]:
        left = self.view.stock - self.view.rules.wall
        if self.plays_on and left <= _NEAR_WALL:
            yield NearWall(left) if left > 1 else draws.LastCard()
