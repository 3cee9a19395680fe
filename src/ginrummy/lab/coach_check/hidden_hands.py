"""Guessing the hidden cards without the engine, so that rollouts are a second opinion.

Ten random cards would be far weaker than a hand that has been played for some turns. So a guess
is improved by drawing and discarding until it has the deadwood of a real hand in a like position.
"""

from collections.abc import Sequence
from heapq import nsmallest
from math import dist
from random import Random
from typing import NamedTuple

from ginrummy.kernels.bitboards import deadwood
from ginrummy.players.outs import PARTNERS, outs
from ginrummy.rules.cards import cards_of, mask_of
from ginrummy.rules.match import Match
from ginrummy.rules.melds import HAND_SIZE, meldable
from ginrummy.rules.moves import Kind
from ginrummy.rules.view import View

_NEIGHBOURS = 40
_TRIES, _DRAWS = 4, 30
_CLOSE_ENOUGH = 2  # points
_REFUSAL_COST = 8  # points, for each card that the guess would meld although it was refused
_RECENT_ACTIONS = 12


class Sighting(NamedTuple):
    """What seat 0 could see of its opponent, and the deadwood that the opponent really had."""

    signs: tuple[float, ...]  # scaled so that a step of 1 in each matters about as much
    deadwood: int


def sighting(position: Match) -> Sighting:
    hand = position.hand
    thrown = [a.card.points for a in hand.history if a.seat and a.kind is Kind.DISCARD and a.card]
    signs = (len(thrown), 1.5 * len(hand.pickups(1)), hand.knock_limit / 3, sum(thrown[-2:]) / 4)
    return Sighting(signs, deadwood(mask_of(hand.hands[1])))


def likely_deadwoods(position: Match, seen: Sequence[Sighting]) -> list[int]:
    """The opponent's deadwood in the sightings that look most like this position."""
    signs = sighting(position).signs
    return [found.deadwood for found in nsmallest(_NEIGHBOURS, seen, lambda s: dist(s[0], signs))]


def redeal(position: Match, target: int, rng: Random) -> Match:
    """The position with other hidden cards: the opponent's have about `target` deadwood."""
    view = position.view(0)
    held = _guess(view, target, rng)
    stock = list(cards_of(mask_of(view.unseen) & ~held))
    rng.shuffle(stock)
    hand = position.hand._replace(hands=(view.hand, cards_of(held)), stock=tuple(stock))
    return position._replace(hand=hand)


def _refused(view: View) -> int:
    """What the opponent has lately thrown, or left on the pile."""
    lately = [a.card for a in view.history[-_RECENT_ACTIONS:] if a.kind is Kind.DISCARD and a.card]
    return mask_of(lately) & ~mask_of(view.pickups)


def _guess(view: View, target: int, rng: Random) -> int:
    unseen, pickups, refused = view.unseen, mask_of(view.pickups), _refused(view)

    def doubt(held: int) -> int:
        return _REFUSAL_COST * (outs(held) & refused).bit_count()

    def miss(held: int) -> int:
        left = deadwood(held)
        return abs(left - target) + doubt(held) if left else 1000  # gin would have been shown

    guesses = []
    for _ in range(_TRIES):
        held = _around_pickups(view, rng)
        guesses.append(held)
        for _ in range(_DRAWS):
            if deadwood(held) + doubt(held) <= target:
                break
            held |= 1 << rng.choice([card for card in unseen if not held >> card & 1])
            choices = [held ^ 1 << card for card in cards_of(held & ~pickups)]
            held = min(choices, key=lambda kept: deadwood(kept) + doubt(kept))
            guesses.append(held)
        guesses = [min(guesses, key=miss)]
        if miss(guesses[0]) <= _CLOSE_ENOUGH:
            break
    return guesses[0]


def _around_pickups(view: View, rng: Random) -> int:
    """Ten cards at random, but with a meld for each pickup that can have one."""
    held = mask_of(view.pickups)
    available = held | mask_of(view.unseen)
    for card in view.pickups:
        pairs = [pair for pair in PARTNERS[card] if not pair & ~available]
        if pairs and not meldable(held) >> card & 1 and held.bit_count() <= HAND_SIZE - 2:
            held |= rng.choice(pairs)
    return held | mask_of(rng.sample(cards_of(available & ~held), HAND_SIZE - held.bit_count()))
