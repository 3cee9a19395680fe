"""What a player has shown in the finished hands of a match. Both seats saw all of it."""

from __future__ import annotations

from operator import add
from typing import NamedTuple

from ginrummy.rules.cards import mask_of
from ginrummy.rules.hand import Hand
from ginrummy.rules.melds import deadwood_after_discards, least_deadwood, meldable
from ginrummy.rules.moves import Kind

OPENING_TURNS = 3


class Habits(NamedTuple):
    """Running counts, so that their size does not grow with the match."""

    hands: int = 0
    turns: int = 0
    gins: int = 0
    early_knocks: int = 0  # short of gin, within the opening turns
    late_knocks: int = 0  # short of gin, after them
    knock_deadwood: int = 0  # summed over those knocks
    held_back: int = 0  # hands in which the last turn passed up a legal knock
    takes: int = 0  # draws from the pile
    idle_takes: int = 0  # those that fitted no meld at the end
    patient_discards: int = 0  # hands in which the last discard did not leave the least deadwood
    opening_discards: int = 0
    opening_points: int = 0  # the points of those discards

    def after(self, hand: Hand, seat: int) -> Habits:
        """These counts with a finished hand added."""
        return Habits(*map(add, self, _shown(hand, seat)))


def _shown(hand: Hand, seat: int) -> Habits:
    actions = [action for action in hand.history if action.seat == seat]
    thrown = [a.card for a in actions if a.card and a.kind in (Kind.DISCARD, Kind.KNOCK)]
    turns = sum(action.kind in (Kind.TAKE, Kind.STOCK) for action in actions)
    if not turns:
        return Habits(hands=1)
    taken = [action.card for action in actions if action.card and action.kind is Kind.TAKE]
    kept = mask_of(hand.hands[seat])
    left = least_deadwood(kept)
    draw, last = actions[-2:]
    barred = draw.card if draw.kind is Kind.TAKE else None
    least = 0  # for big gin, which has no discard
    if last.card:
        least = min(deadwood_after_discards((*hand.hands[seat], last.card), barred).values())
    knocked = last.kind is not Kind.DISCARD
    short_of_gin = knocked and left > 0
    return Habits(
        hands=1,
        turns=turns,
        gins=int(knocked and left == 0),
        early_knocks=int(short_of_gin and turns <= OPENING_TURNS),
        late_knocks=int(short_of_gin and turns > OPENING_TURNS),
        knock_deadwood=left if knocked else 0,
        held_back=int(not knocked and least <= hand.knock_limit),
        takes=len(taken),
        idle_takes=(mask_of(taken) & ~meldable(kept)).bit_count(),
        patient_discards=int(left > least),
        opening_discards=len(thrown[:OPENING_TURNS]),
        opening_points=sum(card.points for card in thrown[:OPENING_TURNS]),
    )
