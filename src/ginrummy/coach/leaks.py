"""The kinds of loss that a player can act on, and which kind a move's loss is."""

from __future__ import annotations

from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from ginrummy.coach.effort import Effort
from ginrummy.coach.facts.base import Topic
from ginrummy.rules.cards import Card
from ginrummy.rules.moves import Kind, Move
from ginrummy.rules.outs import outs

if TYPE_CHECKING:  # it loads Numba, which stored mistakes are read without
    from ginrummy.coach.verdicts import Judge

_HIGH = 9  # points


class Leak(StrEnum):
    KNOCKS_TOO_SOON = "knocks-too-soon"
    KNOCKS_TOO_LATE = "knocks-too-late"
    MISSES_PICKUPS = "misses-pickups"
    TAKES_TOO_MUCH = "takes-too-much"
    FEEDS_THE_OPPONENT = "feeds-the-opponent"
    CLINGS_TO_DEAD_CARDS = "clings-to-dead-cards"
    CLINGS_TO_HIGH_CARDS = "clings-to-high-cards"
    BREAKS_COMBINATIONS = "breaks-combinations"


class Mistake(NamedTuple):
    """A decision that lost anything at all."""

    step: int  # the actions before it, as in a review
    kind: Leak
    loss: float  # in points, as in a review
    aided: bool  # hinted at, or made again after a takeback


class JudgedHand(NamedTuple):
    """One seat's unforced decisions in a hand."""

    finished: bool  # if not, it was left, and may yet be played on: show nothing of it
    decisions: int
    unaided: int
    stake: float  # what the hand is played for; 1 under the Standard rules
    mistakes: tuple[Mistake, ...]  # against this opponent, for the leaks
    effort: Effort  # as against Expert, for the rating


def kind_of(judge: Judge, played: Move) -> Leak:
    """What is wrong with a move that is worse than the best one in the judge's view."""
    best = judge.best.move
    if played.card is None:
        return Leak.TAKES_TOO_MUCH if played.kind is Kind.TAKE else Leak.MISSES_PICKUPS
    if played.kind is not best.kind:
        # To knock or not is at fault, unless the choice of card lost more than that did.
        alike = judge.best_of(played.kind)
        if alike is None or 2 * judge.loss(alike) >= judge.loss(played):
            if played.kind is Kind.DISCARD:
                return Leak.KNOCKS_TOO_LATE
            return Leak.KNOCKS_TOO_SOON if best.kind is Kind.DISCARD else Leak.BREAKS_COMBINATIONS
        best = alike
    if best.card is None:  # gin, in place of big gin
        return Leak.BREAKS_COMBINATIONS
    return _kind_of_card(judge, played.card, best.card, knocking=played.kind is Kind.KNOCK)


def _kind_of_card(judge: Judge, thrown: Card, kept: Card, *, knocking: bool) -> Leak:
    """`kept` should have gone. The differences are weighed as they are in an explanation."""
    better, worse = judge.outlook(kept), judge.outlook(thrown)
    heavier = worse.deadwood > better.deadwood
    if heavier and worse.loose.bit_count() > better.loose.bit_count():
        return Leak.BREAKS_COMBINATIONS
    if knocking:  # between equal counts, only the layoffs differ
        return Leak.CLINGS_TO_HIGH_CARDS if heavier else Leak.FEEDS_THE_OPPONENT
    edge, count = better.edge(worse), judge.count
    shares = {
        Leak.BREAKS_COMBINATIONS: edge[Topic.OUTS] + edge[Topic.GIN] + edge[Topic.MELDS],
        Leak.FEEDS_THE_OPPONENT: edge[Topic.FEEDING],
    }
    if heavier:
        shares[Leak.CLINGS_TO_HIGH_CARDS] = edge[Topic.DEADWOOD] + edge[Topic.SHEDDING]
    largest = max(shares, key=shares.__getitem__)
    feeds = largest is Leak.FEEDS_THE_OPPONENT
    if feeds and any(pair & count.pickups for pair in count.their_pairs(thrown)):
        return largest
    # Dead and high cards are the safe ones to throw, and live ones are not. Unless a pickup warned
    # of the danger, the habit to mend is the one that shows in the player's own hand.
    if _is_dead(kept, worse.loose, count.gone):
        return Leak.CLINGS_TO_DEAD_CARDS
    if feeds and heavier and kept.points >= _HIGH:
        return Leak.CLINGS_TO_HIGH_CARDS
    if feeds and better.outs.bit_count() > worse.outs.bit_count():
        return Leak.BREAKS_COMBINATIONS
    return largest


def _is_dead(card: Card, loose: int, gone: int) -> bool:
    """Whether a card waits with other loose ones for outs of which half or more are gone."""
    awaited = outs(loose) & ~outs(loose & ~(1 << card))
    return 0 < awaited.bit_count() <= 2 * (awaited & gone).bit_count()
