"""The differences between two discards, each with what it is worth."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from statistics import fmean
from typing import NamedTuple

from ginrummy.coach.counting import in_order, layout_of, meld_with, melders, partners_of, wins_match
from ginrummy.coach.facts import defence, hand, outs
from ginrummy.coach.facts.base import Fact, Price, Topic
from ginrummy.coach.facts.endings import GinOnly, LastDraw, NearWall
from ginrummy.coach.facts.reads import NothingNear
from ginrummy.coach.opponents import HEEDLESS
from ginrummy.coach.outlook import Outlook
from ginrummy.coach.reading import Outcome, strongest
from ginrummy.coach.verdicts import Judge
from ginrummy.coach.wording import MOST_LISTED
from ginrummy.rules.cards import FULL_DECK, Card, Cards, cards_of, mask_of
from ginrummy.rules.melds import by_rank, is_meld
from ginrummy.rules.moves import Kind
from ginrummy.rules.outs import PARTNERS

_WORTH_SAYING = 0.3  # points
_SECOND_SHARE = 0.35  # of the first difference, for a second to be told
_FEW_DRAWS, _MANY_DRAWS = 3, 5  # that would allow a knock
_PROBABLY_HELD = 0.45
_LATE_STOCK = 16
_NEAR_WALL = 6  # draws
_CLEARLY_RISKIER = 0.12
_RISKIER = 1.3  # times, so that the two chances differ when rounded
_LIKELIER = 0.1  # cards
_CHEAP = 3  # points
_CLEARLY_MORE = 4  # points of deadwood
# From the worst harm down: the first whose chances differ by so much is told.
_HARMS: list[tuple[defence.Harm, Outcome, float]] = [
    ("gin", "gives_gin", 0.05),
    ("meld", "melds", _CLEARLY_RISKIER),
    ("knock", "allows_knock", 0.07),
    ("gin", "gives_gin", 0.025),
    ("meld", "melds", 0.04),
]


class Difference(NamedTuple):
    topic: Topic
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
            matters = self.count.draws_again or topic in (Topic.DEADWOOD, Topic.FEEDING)
            if matters and (facts := list(finders[topic]())):
                found.append(Difference(topic, points, facts[0], facts[1:]))
        return sorted(found, key=lambda difference: -difference.points)

    def breaks(self) -> Iterator[Fact]:
        ours, other = self.ours, self.other
        meld = meld_with(ours.kept, self.rival)
        looser = ours.loose.bit_count() < other.loose.bit_count()
        if meld and looser and ours.deadwood < other.deadwood:
            broken = not is_meld([card for card in meld if card != self.rival])
            yield hand.Breaks(self.discard, self.rival, meld, broken, ours.deadwood, other.deadwood)

    def _deadwood(self) -> Iterator[Fact]:
        ours, other, view = self.ours, self.other, self.view
        yield from (breaks := list(self.breaks()))
        if breaks or ours.deadwood >= other.deadwood:
            return
        danger = self.judge.knock_danger if self.count.draws_again and view.knock_limit else 1.0
        far, counts = not ours.knock_outs | other.knock_outs, (ours.deadwood, other.deadwood)
        yield hand.Leaves(self.discard, self.rival, *counts, danger, ours.needs_melds, far)
        if not self.count.draws_again:
            yield LastDraw()
            return
        yield from self._weakness()
        if view.stock <= _LATE_STOCK and view.knock_limit:
            yield hand.Late(view.stock)
        elif self.rival.points <= min(_CHEAP, view.knock_limit) and ours.loose >> self.rival & 1:
            yield hand.Cheap(self.rival, view.knock_limit)

    def _shedding(self) -> Iterator[Fact]:
        draws, others = self.ours.knock_outs.bit_count(), self.other.knock_outs.bit_count()
        if draws > others + 1 and not self.judge.best_of(Kind.KNOCK):  # else both pass one up now
            unseen = self.count.unseen.bit_count()
            yield hand.NearKnock(self.discard, self.rival, draws, others, unseen)

    def _outs(self) -> Iterator[Fact]:
        ours, other, discard, rival = self.ours, self.other, self.discard, self.rival
        kept, lost = ours.outs & ~other.helpers, other.outs & ~ours.helpers
        if not kept:
            yield from self._alongside()
            return
        wanted, spurned = _own_outs(ours, rival, kept), _own_outs(other, discard, lost)
        partners, others = _partners(ours, rival, wanted), _partners(other, discard, spurned)
        if partners is None or others is None or kept & ~wanted or lost & ~spurned:
            yield from self.more_outs()
            return
        spurned *= bool(lost)  # if all are kept anyway, they are no loss
        saved = _saved(ours, wanted)
        causes = list(self._likelier(wanted, spurned))
        if spurned and saved >= (less := _saved(other, spurned)) + _CLEARLY_MORE:
            causes.insert(0, outs.Saves(discard, rival, saved, less))
        elif not spurned and ours.deadwood >= other.deadwood + _CLEARLY_MORE:
            causes.insert(0, outs.Payoff(discard, rival, saved))
        # As many outs, or fewer, are a merit only if they are better ones.
        if wanted.bit_count() > spurned.bit_count() or causes:
            theirs = others, in_order(spurned)
            anyway = in_order(wanted & other.helpers | spurned & ours.helpers)
            yield outs.Outs(discard, rival, partners, in_order(wanted), *theirs, anyway)
            yield from (*causes, *self._weakness())

    def more_outs(self) -> Iterator[Fact]:
        ours, other, rival = self.ours, self.other, self.rival
        totals, kept = (ours.outs.bit_count(), other.outs.bit_count()), ours.outs & ~other.helpers
        # More outs are no gain if they only stand in for other cards that help, or that give gin.
        more = totals[0] > totals[1] and ours.helpers.bit_count() > other.helpers.bit_count()
        if not kept or not more or other.gin_outs.bit_count() > ours.gin_outs.bit_count():
            return
        yield outs.MoreOuts(self.discard, rival, *totals, in_order(kept))
        regrouping = kept & ours.outs_of(rival) & ~melders(rival, ours.loose)
        for out in cards_of(regrouping)[:1]:
            if (meld := meld_with(ours.kept | 1 << out, rival)) and out not in meld:
                yield outs.Frees(self.discard, rival, out, layout_of(ours.kept | 1 << out).melds)
        yield from self._weakness()

    def _likelier(self, ours: int, others: int) -> Iterator[Fact]:
        """Why no more outs than the others are worth more."""
        live = self.ours.live(ours), self.other.live(others)
        if ours.bit_count() <= others.bit_count() <= MOST_LISTED and live[0] > live[1] + _LIKELIER:
            reader = self.judge.reader
            yield from strongest(
                *(reader.of_card(c, "held", likely=True) for c in cards_of(others & ~ours)),
                *(reader.of_card(c, "held", likely=False) for c in cards_of(ours & ~others)),
            )
            yield outs.Likelier(in_order(ours), in_order(others), *live)

    def _alongside(self) -> Iterator[Fact]:
        ours, rival = self.ours, self.rival
        melding = [c for c in cards_of(ours.outs) if c in meld_with(ours.kept | 1 << c, rival)]
        melding = [c for c in melding if _saved(ours, 1 << c) > _saved(self.other, 1 << c)]
        if melding and ours.loose >> rival & 1 and not self.other.outs & ~ours.outs:
            yield outs.Alongside(self.discard, rival, in_order(mask_of(melding)))
            yield from self._weakness()

    def _gin(self) -> Iterator[Fact]:
        ours, others = self.ours.gin_outs, self.other.gin_outs
        likelier = list(self._likelier(ours, others))
        if ours.bit_count() > others.bit_count() or likelier:
            yield outs.GinOuts(self.discard, self.rival, in_order(ours), in_order(others))
            yield from likelier
            bonus = self.view.rules.gin_bonus * self.view.multiplier
            slower = self.other.knock_outs.bit_count() - self.ours.knock_outs.bit_count()
            if slower >= _MANY_DRAWS and not wins_match(self.view, bonus):
                yield outs.GinPays(bonus)
            yield from self._weakness()

    def prospects(self) -> Iterator[Difference]:
        """What is left to say of two loose cards, when nothing shows within one draw."""
        cards, unseen = (self.rival, self.discard), self.count.unseen
        many, few = (sum(not pair & ~unseen for pair in PARTNERS[card]) for card in cards)
        loose = self.ours.loose >> self.rival & self.other.loose >> self.discard & 1
        idle = not self.other.outs_of(self.discard)
        if loose and idle and many > few + 1 and self.view.stock > _LATE_STOCK:
            yield Difference(Topic.OUTS, 0, outs.Prospects(*cards[::-1], many, few), [])

    def _room(self) -> Iterator[Fact]:
        ours, others = self.ours.extensions, self.other.extensions
        own = cards_of(ours & ~self.other.helpers)
        own = tuple(c for c in own if c in meld_with(self.ours.kept | 1 << c, self.rival))
        if own and ours.bit_count() > others.bit_count():
            yield hand.Room(self.discard, self.rival, by_rank(own))

    def _weakness(self) -> Iterator[Fact]:
        """Why the discard is not worth keeping."""
        card, other = self.discard, self.other
        if meld := meld_with(other.kept, card) or meld_with(self.count.held, card):
            if (rest := tuple(c for c in meld if c != card)) in self.ours.layout.melds:
                yield hand.Spare(card, rest)
            return
        loose = (mask_of(layout_of(self.count.held).unmelded) | other.loose) & ~(1 << card)
        partners = partners_of(card, loose & ~(1 << self.rival), self.count.gone)
        awaited = cards_of(other.outs_of(card))
        held = awaited[0] if len(awaited) == 1 and not self.ours.helpers >> awaited[0] & 1 else None
        hopeless = not other.outs_of(card) and not melders(card, loose) & self.count.unseen
        if partners:
            gone = melders(card, mask_of(partners)) & self.count.gone
            yield outs.Dead(card, partners, in_order(gone), hopeless)
        elif held and other.beliefs[held].held >= _PROBABLY_HELD:
            yield from strongest(self.judge.reader.of_card(held, "held", likely=True))
            yield outs.Held(card, held, other.beliefs[held].held)
        elif hopeless and not partners_of(card, loose, FULL_DECK) and self._rival_fits():
            yield outs.Lone(card)

    def _rival_fits(self) -> bool:
        """Whether the card kept is melded or has an out, so that the other's lack is a reason."""
        return not self.ours.loose >> self.rival & 1 or bool(self.ours.outs_of(self.rival))

    def _harm(self) -> tuple[defence.Harm, Outcome, float, float] | None:
        for harm, outcome, least in _HARMS:
            ours, other = (
                getattr(self.judge.beliefs[card], outcome) for card in (self.discard, self.rival)
            )
            if other - ours >= least and other >= _RISKIER * ours:
                return harm, outcome, ours, other
        return None

    def _feeding(self) -> Iterator[Fact]:
        if found := self._harm():
            harm, _, *chances = found
            knocks = self.judge.beliefs[self.rival].allows_knock
            yield defence.Feeds(self.discard, self.rival, harm, chances[0], chances[1], knocks)
            if (draws := self.view.stock - self.view.rules.wall) <= _NEAR_WALL:
                yield NearWall(draws)

    def signs(self, fact: Fact) -> list[Fact]:
        """What a person could have noticed, if a fact rests on what the opponent may hold."""
        if not isinstance(fact, defence.Feeds) or not (found := self._harm()):
            return []
        reader, outcome, discard, rival = self.judge.reader, found[1], self.discard, self.rival
        pairs, rival_pairs = (len(self.count.their_pairs(card)) for card in (discard, rival))
        warning = reader.of_card(rival, outcome, likely=True)
        if not pairs and rival_pairs:
            return [*strongest(warning), defence.Safe(discard)]
        if warning and not isinstance(warning.fact, NothingNear):  # which is only an absence
            return [warning.fact]
        if signs := strongest(warning, reader.of_card(discard, outcome, likely=False)):
            return signs
        if pairs + 1 < rival_pairs:
            return [defence.Ways(discard, rival, pairs, rival_pairs)]
        return strongest(reader.of_ending(rival, outcome)) if outcome != "melds" else []

    def regrouping(self) -> Iterator[Fact]:
        """The hand that results, if it gives up a meld of the hand as it is shown."""
        ours = self.ours.layout
        melds = list(map(mask_of, ours.melds))
        usual = layout_of(self.count.held).melds
        if any(all((mask_of(meld) & kept).bit_count() < 2 for kept in melds) for meld in usual):
            yield hand.Regroup(self.discard, ours.melds, ours.unmelded)

    def extras(self) -> Iterator[Fact]:
        """Small merits, which never decide alone."""
        heeded = self.judge.opponent not in HEEDLESS and self.count.draws_again
        if heeded and self.ours.baited and not self.other.baited:
            yield defence.Bait(self.discard, in_order(self.ours.baited))
        if max(self.ours.deadwood, self.other.deadwood) <= self.view.knock_limit:
            yield from self.layoffs()

    def layoffs(self) -> Iterator[Fact]:
        ours, others = self.ours.layoffs, self.other.layoffs
        if ours.bit_count() < others.bit_count():
            yield defence.FewerLayoffs(self.discard, self.rival, in_order(others & ~ours))


def _own_outs(outlook: Outlook, card: Card, news: int) -> int:
    """A card's outs. One that works by regrouping counts only if it is among the `news`."""
    return outlook.outs_of(card) & (melders(card, outlook.loose) | news)


def _partners(outlook: Outlook, card: Card, wanted: int) -> Cards | None:
    """What a card would meld with; None if counting from those would not give its outs."""
    partners = mask_of(partners_of(card, outlook.loose, wanted))
    partners |= mask_of(partners_of(card, outlook.kept, wanted & ~melders(card, partners)))
    return in_order(partners) if melders(card, partners) & outlook.count.unseen == wanted else None


def _saved(outlook: Outlook, cards: int) -> int:
    return round(fmean(outlook.deadwood - outlook.after[card] for card in cards_of(cards)))


def compare(judge: Judge, discard: Card, rival: Card) -> tuple[list[Fact], list[Fact]]:
    """Why a discard beats another, and what it gives up. Both are empty if nothing shows."""
    pair = Pair(judge, discard, rival)
    differences = pair.differences()
    merits = [merit for merit in differences if merit.points > 0]
    if all(_is_slight(merit.fact) for merit in merits):
        # The rates are averages. What is plain to see beats a trifle that they happen to favour.
        plain = [merit for merit in differences if not _is_slight(merit.fact)]
        merits = plain[:1] or [*pair.prospects(), *merits]
    if not merits:
        return [], []
    # A difference that the eye can hardly see is a poor lead, whatever it is worth.
    first, *others = sorted(merits, key=lambda merit: _is_slight(merit.fact))
    least = max(_WORTH_SAYING, _SECOND_SHARE * first.points)
    gin_only = judge.view.knock_limit == 0
    others = [
        m for m in others if not (_is_tie(m.fact) or (gin_only and type(m.fact) is hand.Leaves))
    ]
    second = [merit for merit in others if merit.points >= least or _is_plain(merit.fact)][:1]
    found = list(pair.regrouping())
    for merit in (first, *second):
        # A cause that begins with a sign goes on to the estimate that the sign moves.
        signed = bool(merit.causes) and merit.causes[0].topic is Topic.READ
        told = [*pair.signs(merit.fact), merit.fact], merit.causes[: 1 + signed]
        # Fewer outs, but bigger ones: it is their size that leads.
        bigger = _is_tie(merit.fact) and outs.Saves in map(type, told[1])
        found += chain(*(told[::-1] if bigger else told))
    if gin_only and pair.ours.deadwood >= pair.other.deadwood + _CLEARLY_MORE:
        found.append(GinOnly())
    found += [*first.causes, *pair.extras()]
    topics = {merit.topic for merit in (first, *second)}
    if outs.Held in map(type, found):  # which has admitted the out, and said what it is worth
        topics |= {Topic.OUTS, Topic.GIN}
    return found, _price(Pair(judge, rival, discard), topics)


def _is_slight(fact: Fact) -> bool:
    if isinstance(fact, hand.Leaves):
        return fact.rival_deadwood - fact.deadwood == 1
    if isinstance(fact, hand.NearKnock):
        return fact.draws - fact.rival_draws < _FEW_DRAWS
    if not isinstance(fact, defence.Feeds) or fact.harm != "meld":
        return False
    return fact.rival_chance - fact.chance < _CLEARLY_RISKIER


def _is_tie(fact: Fact) -> bool:
    """Whether it counts no more outs than the other discard's, and so says nothing alone."""
    if isinstance(fact, outs.Outs):
        return len(fact.outs) <= len(fact.discard_outs)
    return isinstance(fact, outs.GinOuts) and len(fact.outs) <= len(fact.rival_outs)


def _is_plain(fact: Fact) -> bool:
    """Whether any player would expect to hear of it."""
    return isinstance(fact, hand.Leaves) and fact.rival_deadwood - fact.deadwood >= _CLEARLY_MORE


def _price(rivals: Pair, told: set[Topic]) -> list[Fact]:
    """The largest merit of the rival, on a topic where the better discard claims none."""
    for topic, _, found, _causes in rivals.differences():
        # As a price, outs are always counted over the whole hand.
        fact = next(rivals.more_outs(), None) if topic is Topic.OUTS else found
        if not fact or topic in told or _is_tie(fact):
            continue
        if isinstance(fact, hand.Leaves) and told == {Topic.FEEDING}:
            # A card kept for safety is not there to meld, nor about to be shed.
            fact = replace(fact, danger=1.0, needs_melds=False)
        if isinstance(fact, hand.Leaves) or not _is_slight(fact):
            return [Price(fact)]
    return []
