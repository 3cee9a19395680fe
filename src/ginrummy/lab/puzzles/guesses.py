"""Hands that the opponent may hold, drawn from what one seat can see.

Dealing each unseen card by its own chance would give hands with far too few melds. So a Metropolis
chain swaps one card at a time, while it adjusts two weights for each card until the card is held,
and held as deadwood, as often as the engine believes.
"""

import math
from random import Random

import numpy as np

from ginrummy.coach.verdicts import Judge
from ginrummy.kernels.arrays import Doubles, Ints
from ginrummy.kernels.bitboards import loose_cards
from ginrummy.kernels.machine import kernel, lowest
from ginrummy.lab.training.rng import uniform
from ginrummy.rules.cards import mask_of
from ginrummy.rules.melds import HAND_SIZE

_HELD, _LOOSE = range(2)
_SWAPS = 100  # tried between two adjustments
_ADJUSTMENTS = 15  # between two hands
_RATE = 0.05
_DISCARDED = 60  # hands, while the weights settle


@kernel
def _weight(weights: Doubles, hand: int) -> float:
    loose, total = loose_cards(hand, 0), 0.0
    if not loose:
        return -1e9  # it would have gone gin
    while hand:
        card = lowest(hand)
        hand &= hand - 1
        total += weights[_HELD, card] + weights[_LOOSE, card] * (loose >> card & 1)
    return total


@kernel
def _walk(
    hand: int, cards: Ints, hidden: int, beliefs: Doubles, weights: Doubles, rng: Ints
) -> int:
    """The next hand. `cards` are the unseen ones, of which the first `hidden` are in the hand."""
    for _ in range(_ADJUSTMENTS):
        weight = _weight(weights, hand)
        for _ in range(_SWAPS):
            out = int(uniform(rng) * hidden)
            into = hidden + int(uniform(rng) * (len(cards) - hidden))
            swapped = hand ^ 1 << cards[out] ^ 1 << cards[into]
            proposed = _weight(weights, swapped)
            if uniform(rng) < math.exp(min(0.0, proposed - weight)):
                hand, weight = swapped, proposed
                cards[out], cards[into] = cards[into], cards[out]
        loose = loose_cards(hand, 0)
        for card in range(64):
            weights[_HELD, card] += _RATE * (beliefs[_HELD, card] - (hand >> card & 1))
            weights[_LOOSE, card] += _RATE * (beliefs[_LOOSE, card] - (loose >> card & 1))
    return hand


def guess_hands(judge: Judge, number: int, rng: Random) -> list[int]:
    """Masks of ten cards, the pickups among them."""
    view = judge.view
    hidden, unseen = HAND_SIZE - len(view.pickups), list(view.unseen)
    beliefs, weights = np.zeros((2, 64)), np.zeros((2, 64))
    for card in (*unseen, *view.pickups):
        beliefs[:, card] = judge.beliefs[card].held, judge.beliefs[card].held_as_deadwood
    beliefs[:, unseen] *= hidden / beliefs[_HELD, unseen].sum()
    beliefs[_HELD, list(view.pickups)] = 1
    rng.shuffle(unseen)
    hands = [mask_of((*unseen[:hidden], *view.pickups))]
    cards, state = np.array(unseen, np.int64), np.array([rng.getrandbits(62)], np.int64)
    for _ in range(_DISCARDED + number):
        hands.append(_walk(hands[-1], cards, hidden, beliefs, weights, state))
    return hands[-number:]
