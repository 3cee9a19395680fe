"""What ten kept cards can hope for and have to fear, measured from a view. Hands are masks."""

from collections import defaultdict
from functools import cached_property, reduce
from operator import or_

from ginrummy.coach.counting import Count, layout_of, meld_with, melders, outs_among
from ginrummy.coach.facts.base import Topic
from ginrummy.coach.fitted import fitted
from ginrummy.kernels.bitboards import deadwood, deadwood_after_discard
from ginrummy.players.engine import Belief
from ginrummy.rules.cards import Card, Cards, cards_of, mask_of
from ginrummy.rules.outs import outs
from ginrummy.rules.showdown import knock_options

_FULL_STOCK = 31
_FEW = 5
_TIME_TO_MELD = 17  # cards in the stock
_LOWEST_LOOSE = (1, 1, 2, 2, 3, 3, 4, 4, 5, 5)  # points, of cards that make no set


class Outlook:
    """`thrown` is the discard that leaves these ten; None for the hand held before a draw."""

    def __init__(
        self, count: Count, beliefs: dict[Card, Belief], kept: int, thrown: Card | None
    ) -> None:
        self.count, self.beliefs, self.kept, self.thrown = count, beliefs, kept, thrown
        self.layout = layout_of(kept)
        self.loose = mask_of(self.layout.unmelded)
        self.deadwood = self.layout.deadwood

    @property
    def needs_melds(self) -> bool:
        """Whether so many loose cards would be over the limit however low, with time to meld."""
        view, least = self.count.view, sum(_LOWEST_LOOSE[: self.loose.bit_count()])
        return least > view.knock_limit and view.stock >= _TIME_TO_MELD

    @cached_property
    def after(self) -> dict[Card, int]:
        """The least deadwood after drawing each unseen card and discarding."""
        return {c: deadwood_after_discard(self.kept | 1 << c) for c in self.count.unseen_cards}

    def within(self, most: int) -> int:
        """The unseen cards that would bring the deadwood down to this, or lower."""
        return sum([1 << card for card, left in self.after.items() if left <= most])

    @cached_property
    def outs(self) -> int:
        return outs_among(self.kept, self.count.unseen)

    def outs_of(self, card: Card) -> int:
        """All the outs that would meld one card; none if it is melded already."""
        if not self.loose >> card & 1:
            return 0
        regrouping = (c for c in cards_of(self.outs) if meld_with(self.kept | 1 << c, card))
        return melders(card, self.loose) & self.count.unseen | mask_of(regrouping)

    @cached_property
    def gin_outs(self) -> int:
        return self.within(0)

    @cached_property
    def knock_outs(self) -> int:
        return self.within(self.count.view.knock_limit)

    @cached_property
    def extensions(self) -> int:
        """The unseen cards that would lengthen a meld."""
        return _fitting(self.layout.melds) & self.count.unseen

    @cached_property
    def helpers(self) -> int:
        """The outs, and the cards that only lengthen a meld, which some players call outs too."""
        fitting = cards_of(outs(self.kept) & self.count.unseen)
        return mask_of(c for c in fitting if deadwood(self.kept | 1 << c) <= self.deadwood)

    @cached_property
    def layoffs(self) -> int:
        """The cards that the opponent might hold, and could lay off on a knock's melds at once."""
        count, view = self.count, self.count.view
        gone = (*view.pile, *cards_of(count.held & ~self.kept))
        # A knock declares the melds that give away least, which need not be those shown.
        laid = [*knock_options(cards_of(self.kept), view.knock_limit, gone), self.layout][0]
        return _fitting(laid.melds) & (count.unseen | count.pickups)

    @cached_property
    def baited(self) -> int:
        """The outs that the discard makes look safe to throw: its rank, and its neighbours."""
        card = self.thrown
        if card is None:
            return 0
        wanted = cards_of(self.outs & outs(self.loose))
        return mask_of(c for c in wanted if c.rank == card.rank or abs(c - card) == 1)

    def live(self, cards: int) -> float:
        """How many of some unseen cards are likely to be in the stock."""
        return sum(1 - self.beliefs[card].held for card in cards_of(cards))

    @cached_property
    def measures(self) -> dict[tuple[Topic, str], float]:
        """The numbers that account for most of the engine's value of a discard, by topic."""
        view, beliefs, loose = self.count.view, self.beliefs, len(self.layout.unmelded)
        late = 1 - view.stock / _FULL_STOCK
        awaited = cards_of(self.outs)
        saved = sum((1 - beliefs[c].held) * (self.deadwood - self.after[c]) for c in awaited)
        gins, knocks = self.live(self.gin_outs), self.live(self.knock_outs)
        thrown = beliefs[self.thrown] if self.thrown else Belief(0, 0, 0, 0, 0, 0)
        return {
            (Topic.DEADWOOD, "points"): self.deadwood,
            (Topic.DEADWOOD, "loose cards"): loose,
            (Topic.DEADWOOD, "loose cards, late"): loose * late,
            (Topic.SHEDDING, "draws to a knock"): knocks,
            (Topic.SHEDDING, "the first few of them"): min(knocks, _FEW),
            (Topic.OUTS, "points saved"): saved,
            (Topic.OUTS, "outs for a last meld"): self.live(self.outs) * (loose <= _FEW),
            (Topic.OUTS, "outs on their way"): sum(beliefs[c].held_as_deadwood for c in awaited),
            (Topic.GIN, "outs"): gins,
            (Topic.GIN, "outs, late"): gins * late,
            (Topic.MELDS, "extensions"): self.live(self.extensions),
            (Topic.FEEDING, "melds"): thrown.melds,
            (Topic.FEEDING, "gives gin"): thrown.gives_gin,
            (Topic.FEEDING, "allows a knock"): thrown.allows_knock,
            (Topic.FEEDING, "points saved"): thrown.saves,
        }

    def edge(self, other: "Outlook") -> dict[Topic, float]:
        """By topic, the points by which these ten cards and their discard beat the others."""
        rates, edge = fitted().rates, defaultdict[Topic, float](float)
        for (topic, name), number in self.measures.items():
            edge[topic] += rates[f"{topic}: {name}"] * (number - other.measures[topic, name])
        return edge


def _fitting(melds: tuple[Cards, ...]) -> int:
    return reduce(or_, (outs(mask_of(meld)) for meld in melds), 0)
