"""What ten kept cards can hope for and have to fear, measured from a view. Hands are masks."""

from collections import defaultdict
from functools import cached_property, reduce
from operator import or_

from ginrummy.coach.counting import Count, layout_of, outs_among
from ginrummy.coach.facts.base import Topic
from ginrummy.coach.fitted import fitted
from ginrummy.kernels.bitboards import deadwood_after_discard
from ginrummy.players.engine import Belief
from ginrummy.players.outs import outs
from ginrummy.rules.cards import Card, cards_of, mask_of

_FULL_STOCK = 31
_FEW = 5


class Outlook:
    """`thrown` is the discard that leaves these ten; None for the hand held before a draw."""

    def __init__(
        self, count: Count, beliefs: dict[Card, Belief], kept: int, thrown: Card | None
    ) -> None:
        self.count, self.beliefs, self.kept, self.thrown = count, beliefs, kept, thrown
        self.layout = layout_of(kept)
        self.loose = mask_of(self.layout.unmelded)
        self.deadwood = self.layout.deadwood

    @cached_property
    def after(self) -> dict[Card, int]:
        """The least deadwood after drawing each unseen card and discarding."""
        return {c: deadwood_after_discard(self.kept | 1 << c) for c in self.count.unseen_cards}

    def within(self, deadwood: int) -> int:
        """The unseen cards that would bring the deadwood down to this, or lower."""
        return sum([1 << card for card, left in self.after.items() if left <= deadwood])

    @cached_property
    def outs(self) -> int:
        return outs_among(self.kept, self.count.unseen)

    @cached_property
    def gin_outs(self) -> int:
        return self.within(0)

    @cached_property
    def knock_outs(self) -> int:
        return self.within(self.count.view.knock_limit)

    @cached_property
    def extensions(self) -> int:
        """The unseen cards that would lengthen a meld."""
        return self._fitting(self.count.unseen)

    @cached_property
    def layoffs(self) -> int:
        """The cards that the opponent might hold, and could lay off on the melds at once."""
        return self._fitting(self.count.unseen | self.count.pickups)

    def _fitting(self, among: int) -> int:
        return reduce(or_, (outs(mask_of(meld)) for meld in self.layout.melds), 0) & among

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
