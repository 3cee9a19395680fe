"""Why to take the top of the pile, or to leave it."""

from collections.abc import Iterator

from ginrummy.coach.counting import in_order, meld_with
from ginrummy.coach.facts import draws
from ginrummy.coach.facts.base import Fact, Price
from ginrummy.coach.facts.endings import GinOnly, NearWall
from ginrummy.coach.verdicts import Judge
from ginrummy.rules.cards import cards_of, mask_of
from ginrummy.rules.hand import Phase
from ginrummy.rules.melds import deadwood_after_discards

_FEW_DRAWS = 0.3  # of the unseen cards
_RISKY = 0.25  # the chance that a card melds for the opponent
_WORTH_DENYING = 0.15
_NEAR_WALL = 4  # draws


class Draw:
    """The hand as it is, beside the hand after taking the pile's card and discarding."""

    def __init__(self, judge: Judge) -> None:
        self.view, self.top = judge.view, judge.view.pile[-1]
        self.now, self.taken = judge.outlook(None), judge.after_taking
        self.discard = next(iter(cards_of(self.now.kept & ~self.taken.kept)))
        self.meld = meld_with(self.taken.kept, self.top)
        self.least = min(deadwood_after_discards((*self.view.hand, self.top), self.top).values())
        self.is_last_offer = self.view.phase is Phase.OFFER and self.view.dealer == self.view.seat

    def for_taking(self) -> tuple[list[Fact], list[Fact]]:
        """The reasons, if any, and what taking gives up."""
        now, taken = self.now, self.taken
        joins = [draws.Joins(self.top, self.meld)] if self.meld else []
        if taken.deadwood == 0:
            return [*joins, draws.GinFromPile(self.top, self.discard)], []
        cuts, gains = taken.deadwood < now.deadwood, [*self._new_outs(), *self._nearer_knock()]
        found = [*(list(self._rebuilding()) or joins), *[self._swap()] * cuts, *gains]
        if not self.meld and not (cuts and self._swap().opens_knock):
            found = [*gains, *[self._swap()] * cuts]
        if self.is_last_offer and found:
            found.append(draws.FreeTurn())
        elif cuts and (better := self._better_draws()).few:
            found.append(better)
        found += [*self._denial(), *self._wall()]
        prices = [
            *[self._swap()] * (taken.deadwood > now.deadwood),
            *self._lost_outs(),
            *self._stock_outs(),
            draws.Shows(self.top),
        ]
        return found, [Price(prices[0])]

    def for_leaving(self) -> tuple[list[Fact], list[Fact]]:
        """The reasons, if any, and what leaving the card gives up."""
        now, taken = self.now, self.taken
        costs = [*self._rebuilding(), *(list(self._lost_outs()) or self._risk())]
        hopes = list(self._stock_outs())
        if self.least < now.deadwood and not self.is_last_offer:
            hopes += [better] if not (better := self._better_draws()).few else []
        gains = list(self._new_outs())
        if not self.meld:
            no_fit = draws.NoFit(self.top, now.deadwood, self.least)
            first = hopes[:1] if now.gin_outs else []
            found = [*first, no_fit, *costs[:1], *hopes[len(first) :]]
            if self._swap().opens_knock:
                gains.insert(0, self._swap())
        else:
            found = [*hopes, *costs] if now.gin_outs and not costs else [*costs, *hopes]
            if taken.deadwood >= now.deadwood:
                found.insert(len(list(self._rebuilding())), self._swap())
            gains.insert(
                0,
                self._swap() if taken.deadwood < now.deadwood else draws.Joins(self.top, self.meld),
            )
        if found and self.view.knock_limit == 0 and self.least < now.deadwood:
            found.insert(1, GinOnly())
        if found and not hopes:
            found.append(draws.Shows(self.top))
        return [*found, *self._wall()], [Price(gain) for gain in gains[:1]]

    def _swap(self) -> draws.Swap:
        before, after = self.now.deadwood, self.taken.deadwood
        opens = after <= self.view.knock_limit < before
        return draws.Swap(self.top, self.discard, before, after, opens)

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
            if after.bit_count() > before.bit_count():
                added = in_order(after & ~before)
                yield draws.NewOuts(self.top, self.discard, added, after.bit_count(), gin)
                return

    def _nearer_knock(self) -> Iterator[Fact]:
        before, after = self.now.knock_outs.bit_count(), self.taken.knock_outs.bit_count()
        if 0 < self.view.knock_limit < self.taken.deadwood and after > before + 1:
            yield draws.NearerKnock(self.top, self.discard, after, before)

    def _lost_outs(self) -> Iterator[Fact]:
        """Outs that go with the discard, not those that the card taken has made needless."""
        now, taken = self.now, self.taken
        if now.gin_outs.bit_count() > taken.gin_outs.bit_count():
            lost = now.gin_outs & ~taken.gin_outs
            yield draws.CostsOuts(self.top, self.discard, in_order(lost), gin=True)
        elif now.outs.bit_count() > taken.outs.bit_count():
            lost = now.outs & ~taken.outs
            needing = [c for c in cards_of(lost) if self.discard in meld_with(now.kept | 1 << c, c)]
            if needing:
                yield draws.CostsOuts(self.top, self.discard, in_order(mask_of(needing)), gin=False)

    def _risk(self) -> Iterator[Fact]:
        if (chance := self.taken.beliefs[self.discard].melds) >= _RISKY:
            yield draws.CostsSafety(self.top, self.discard, chance)

    def _stock_outs(self) -> Iterator[Fact]:
        if not self.is_last_offer and (outs := self.now.gin_outs or self.now.outs):
            yield draws.StockOuts(in_order(outs), bool(self.now.gin_outs), len(self.now.after))

    def _better_draws(self) -> draws.BetterDraws:
        better, unseen = self.now.within(self.least - 1).bit_count(), len(self.now.after)
        return draws.BetterDraws(self.top, better, unseen, few=better < _FEW_DRAWS * unseen)

    def _denial(self) -> Iterator[Fact]:
        chance = self.taken.beliefs[self.top].melds
        if self.view.phase is Phase.OFFER and not self.is_last_offer and chance >= _WORTH_DENYING:
            yield draws.Denies(self.top, chance)

    def _wall(self) -> Iterator[Fact]:
        if (left := self.view.stock - self.view.rules.wall) <= _NEAR_WALL:
            yield NearWall(left)
