"""The differences between two discards, each with what it is worth."""

from collections.abc import Callable, Iterator
from functools import reduce
from operator import or_
from statistics import fmean
from typing import NamedTuple

from ginrummy.coach.counting import in_order, layout_of, meld_with, partners_of
from ginrummy.coach.facts import defence, hand
from ginrummy.coach.facts.base import Fact, Price, Topic
from ginrummy.coach.facts.endings import GinOnly, NearWall
from ginrummy.coach.outlook import Outlook
from ginrummy.coach.verdicts import Judge
from ginrummy.players.outs import outs
from ginrummy.rules.cards import Card, Cards, cards_of, mask_of

_WORTH_SAYING = 0.3  # points
_SECOND_SHARE = 0.35  # of the first difference, for a second to be told
_ENOUGH = 0.2  # of the engine's gap, which the differences must cover to explain it
_PROBABLY_HELD = 0.45
_EARLY_STOCK = 25
_LATE_STOCK = 16
_NEAR_WALL = 6  # draws
_CLEARLY_RISKIER = 0.12
_LIKELIER = 0.1  # cards
_CHEAP = 3  # points
_CLEARLY_MORE = 4  # points of deadwood


class Difference(NamedTuple):
    points: float
    fact: Fact
    causes: list[Fact]


class Pair:
    """Two discards, and what speaks for the first against the second."""

    def __init__(self, judge: Judge, discard: Card, rival: Card) -> None:
        self.judge, self.count, self.view = judge, judge.count, judge.view
        self.discard, self.rival = discard, rival
        self.ours, self.other = judge.outlook(discard), judge.outlook(rival)

    def differences(self) -> list[Difference]:
        """The largest first. One may count for nothing, as when more outs are worse ones."""
        # Each finder gives the difference itself, and then its causes.
        finders: dict[Topic, Callable[[], Iterator[Fact]]] = {
            Topic.DEADWOOD: self._deadwood,
            Topic.SHEDDING: self._shedding,
            Topic.OUTS: self._outs,
            Topic.GIN: self._gin,
            Topic.MELDS: self._room,
            Topic.FEEDING: self._feeding,
        }
        edge, found = self.ours.edge(self.other), []
        # Draws that give gin or a knock are mostly the outs over again: tell them once.
        gins = self.ours.gin_outs ^ self.other.gin_outs
        if gins and not (self.ours.outs ^ self.other.outs) & ~gins:
            edge[Topic.GIN] += edge.pop(Topic.OUTS)
        if not self.ours.knock_outs & ~self.other.knock_outs & ~self.ours.gin_outs:
            edge[Topic.GIN] += max(0.0, edge.pop(Topic.SHEDDING))
        for topic, points in edge.items():
            if facts := list(finders[topic]()):
                found.append(Difference(points, facts[0], facts[1:]))
        return sorted(found, key=lambda difference: -difference.points)

    def leaves(self) -> Fact:
        ours, other, early = self.ours, self.other, self.view.stock >= _EARLY_STOCK
        far = not ours.knock_outs | other.knock_outs
        return hand.Leaves(self.discard, self.rival, ours.deadwood, other.deadwood, early, far)

    def _deadwood(self) -> Iterator[Fact]:
        ours, other = self.ours, self.other
        if ours.deadwood >= other.deadwood:
            return
        meld = meld_with(ours.kept, self.rival)
        if meld and ours.loose.bit_count() < other.loose.bit_count():
            freed = in_order(mask_of(meld) & other.loose)
            yield hand.Breaks(self.discard, self.rival, meld, freed, ours.deadwood, other.deadwood)
            return
        yield self.leaves()
        yield from self._weakness()
        if self.view.stock <= _LATE_STOCK:
            yield hand.Late(self.view.stock)
        elif (
            self.rival.points <= min(_CHEAP, self.view.knock_limit) and ours.loose >> self.rival & 1
        ):
            yield hand.Cheap(self.rival, self.view.knock_limit)

    def _shedding(self) -> Iterator[Fact]:
        draws, others = self.ours.knock_outs.bit_count(), self.other.knock_outs.bit_count()
        if draws > others + 1:
            unseen = self.count.unseen.bit_count()
            yield hand.NearKnock(self.discard, self.rival, draws, others, unseen)

    def _outs(self) -> Iterator[Fact]:
        kept, lost = self.ours.outs & ~self.other.outs, self.other.outs & ~self.ours.outs
        if not kept:
            yield from self._alongside()
            return
        each = [partners_of(self.rival, self.ours.kept, 1 << out) for out in cards_of(kept)]
        partners = partners_of(self.rival, self.ours.kept, kept) if all(each) else ()
        both = in_order(kept), in_order(lost)
        yield hand.Outs(self.discard, self.rival, partners, *both, len(self.ours.after))
        for out in [out for out, pair in zip(cards_of(kept), each, strict=True) if not pair][:1]:
            meld = meld_with(self.ours.kept | 1 << out, self.rival)
            if meld and self.ours.loose >> self.rival & 1:
                yield hand.Frees(self.discard, self.rival, out, meld)
        yield from self._weakness()
        if lost:
            saved, others = _saved(self.ours, kept), _saved(self.other, lost)
            if saved >= others + _CLEARLY_MORE:
                yield hand.Saves(self.discard, self.rival, saved, others)
        elif self.ours.deadwood >= self.other.deadwood + _CLEARLY_MORE:
            yield hand.Payoff(self.discard, self.rival, _saved(self.ours, kept))

    def _alongside(self) -> Iterator[Fact]:
        ours, rival = self.ours, self.rival
        melding = [c for c in cards_of(ours.outs) if c in meld_with(ours.kept | 1 << c, rival)]
        if melding and ours.loose >> rival & 1 and not self.other.outs & ~ours.outs:
            yield hand.Alongside(self.discard, rival, in_order(mask_of(melding)))
            yield from self._weakness()

    def _gin(self) -> Iterator[Fact]:
        ours, others = self.ours.gin_outs, self.other.gin_outs
        if ours & ~others:
            yield hand.GinOuts(self.discard, self.rival, in_order(ours), in_order(others))
            live = self.ours.live(ours), self.other.live(others)
            if ours.bit_count() <= others.bit_count() and live[0] > live[1] + _LIKELIER:
                yield hand.Likelier(self.discard, self.rival, *live)
            yield from self._weakness()

    def _room(self) -> Iterator[Fact]:
        ours, others = self.ours.extensions, self.other.extensions
        if ours.bit_count() > others.bit_count():
            yield hand.Room(self.discard, self.rival, in_order(ours & ~others))

    def _weakness(self) -> Iterator[Fact]:
        """Why the discard is not worth keeping."""
        card, other = self.discard, self.other
        if meld := meld_with(other.kept, card) or meld_with(self.count.held, card):
            if (rest := tuple(c for c in meld if c != card)) in self.ours.layout.melds:
                yield hand.Spare(card, rest)
            return
        awaited = other.outs & ~self.ours.outs & ~outs(other.kept ^ 1 << card)
        gone = self.count.gone & outs(other.loose) & ~outs(other.loose ^ 1 << card)
        held = max(cards_of(awaited), key=lambda c: other.beliefs[c].held, default=None)
        if gone:
            partners = partners_of(card, other.loose, gone)
            yield hand.Dead(card, partners, in_order(gone), hopeless=not self._melders())
        elif held and other.beliefs[held].held >= _PROBABLY_HELD:
            yield hand.Held(card, held, other.beliefs[held].held)
        elif not self._melders() and not other.outs & ~self.ours.outs:
            yield hand.Lone(card)

    def _melders(self) -> bool:
        """Whether any unseen card would meld the discard with loose cards of all eleven."""
        loose = mask_of(layout_of(self.count.held).unmelded)
        return bool(partners_of(self.discard, loose | self.other.loose, self.count.unseen))

    def _feeding(self) -> Iterator[Fact]:
        count, discard, rival = self.count, self.discard, self.rival
        ours, other = self.judge.beliefs[discard], self.judge.beliefs[rival]
        # From the worst harm down: the first that differs by enough is told.
        harms: list[tuple[defence.Harm, float, float, float]] = [
            ("gin", ours.gives_gin, other.gives_gin, 0.05),
            ("meld", ours.melds, other.melds, _CLEARLY_RISKIER),
            ("knock", ours.allows_knock, other.allows_knock, 0.07),
            ("gin", ours.gives_gin, other.gives_gin, 0.025),
            ("meld", ours.melds, other.melds, 0.04),
        ]
        harm = next((h for h in harms if h[2] - h[1] >= h[3]), None)
        if harm is None:
            return
        yield defence.Feeds(discard, rival, *harm[:3], other.allows_knock)
        pairs, rival_pairs = count.their_pairs(discard), count.their_pairs(rival)
        if pickups := reduce(or_, rival_pairs, 0) & count.pickups:
            yield defence.Risky(rival, in_order(pickups))
        elif not pairs:
            yield defence.Safe(discard)
        elif self.judge.ordered and (thrown := self._shunned()):
            yield defence.Shunned(discard, thrown)
        elif len(pairs) < len(rival_pairs):
            yield defence.Ways(discard, rival, len(pairs), len(rival_pairs))
        if (draws := self.view.stock - self.view.rules.wall) <= _NEAR_WALL:
            yield NearWall(draws)

    def _shunned(self) -> Cards:
        card, thrown = self.discard, self.count.their_discards()
        near = mask_of(c for c in thrown if c.rank == card.rank or abs(c - card) == 1)
        return in_order(near & mask_of(self.view.pile))

    def regrouping(self) -> Iterator[Fact]:
        """The hand that results, if it gives up a meld of the hand as it is shown."""
        ours = self.ours.layout
        melds = list(map(mask_of, ours.melds))
        usual = layout_of(self.count.held).melds
        if any(all((mask_of(meld) & kept).bit_count() < 2 for kept in melds) for meld in usual):
            yield hand.Regroup(self.discard, ours.melds, ours.unmelded)

    def extras(self) -> Iterator[Fact]:
        """Small merits, which never decide alone."""
        if self.ours.baited and not self.other.baited:
            yield defence.Bait(self.discard, in_order(self.ours.baited))
        if self.ours.knock_outs:
            yield from self.layoffs()

    def layoffs(self) -> Iterator[Fact]:
        ours, others = self.ours.layoffs, self.other.layoffs
        if ours.bit_count() < others.bit_count():
            yield defence.FewerLayoffs(self.discard, self.rival, in_order(others & ~ours))


def _saved(outlook: Outlook, cards: int) -> int:
    return round(fmean(outlook.deadwood - outlook.after[card] for card in cards_of(cards)))


def compare(judge: Judge, discard: Card, rival: Card, gap: float) -> tuple[list[Fact], list[Fact]]:
    """Why a discard beats another by `gap` points, and what it gives up.

    The first list is empty if the differences do not account for the gap.
    """
    pair = Pair(judge, discard, rival)
    merits = [merit for merit in pair.differences() if merit.points > 0]
    if not merits or sum(merit.points for merit in merits) * judge.view.multiplier < _ENOUGH * gap:
        merits = []
    faults = [fault.fact for fault in Pair(judge, rival, discard).differences()]
    faults = [f for f in faults if isinstance(f, hand.Leaves) or not _is_slight(f)]
    if not merits:
        return [], _price(faults, [])
    # A difference that the eye can hardly see is a poor lead, whatever it is worth.
    first, *others = sorted(merits, key=lambda merit: _is_slight(merit.fact))
    least = max(_WORTH_SAYING, _SECOND_SHARE * first.points)
    second = [merit for merit in others if merit.points >= least or _is_plain(merit.fact)][:1]
    price = _price(faults, [merit.fact for merit in (first, *second)])
    found = [*pair.regrouping(), first.fact, *first.causes[:1]]
    for merit in second:
        found += [merit.fact, *merit.causes[:1]]
    if judge.view.knock_limit == 0 and pair.ours.deadwood >= pair.other.deadwood + _CLEARLY_MORE:
        found.append(GinOnly())
    return list(dict.fromkeys([*found, *first.causes, *pair.extras()])), price


def _is_slight(fact: Fact) -> bool:
    if isinstance(fact, hand.Leaves):
        return fact.rival_deadwood - fact.deadwood == 1
    if not isinstance(fact, defence.Feeds) or fact.harm != "meld":
        return False
    return fact.rival_chance - fact.chance < _CLEARLY_RISKIER


def _is_plain(fact: Fact) -> bool:
    """Whether any player would expect to hear of it."""
    return isinstance(fact, hand.Leaves) and fact.rival_deadwood - fact.deadwood >= _CLEARLY_MORE


def _price(faults: list[Fact], told: list[Fact]) -> list[Fact]:
    """The largest fault that is one, and that no merit has admitted by naming both sides' outs."""

    def is_news(fault: Fact) -> bool:
        if isinstance(fault, hand.Outs | hand.GinOuts) and len(fault.outs) <= len(fault.rival_outs):
            return False
        return type(fault) not in {*map(type, told), hand.Alongside}

    return [Price(fault) for fault in [*filter(is_news, faults)][:1]]
