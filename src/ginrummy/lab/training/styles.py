"""Ways to play in a fast match: the net, the net with a quirk, and simple rules of thumb."""

import math
from typing import Any

import numpy as np

from ginrummy.kernels.arrays import Floats, Ints
from ginrummy.kernels.bitboards import (
    deadwood,
)
from ginrummy.kernels.machine import kernel
from ginrummy.kernels.policy import can_big_gin, weigh, weigh_if_needed
from ginrummy.kernels.stakes import UNIT
from ginrummy.kernels.state import (
    BIG_GIN,
    DISCARD,
    DISCARDING,
    KNOCK,
    TAKE,
    SeatState,
)
from ginrummy.lab.training.by_rote import baits, by_rules_of_thumb, rote_knock
from ginrummy.lab.training.rng import uniform

Style = Any  # one record of STYLE

STYLE = np.dtype(
    [
        # Playing by the net.
        ("temperature", "f8"),  # in points
        ("values_all", "?"),  # values even an obvious move, to learn from it
        ("wander", "f8"),  # the chance of any legal move at all, so that bad ones get values too
        ("hunts_gin", "?"),  # builds its hand as if only gin could end it
        # Playing by rules of thumb instead.
        ("simple", "?"),
        ("foresight", "f8"),  # how many draws' worth of outs count against deadwood
        ("caution", "f8"),  # points given to avoid each meld that a discard could complete
        ("thrift", "i8"),  # takes a card that melds nothing if it saves this much; 0 for never
        # Quirks of either kind of player.
        ("never_takes", "?"),
        ("bait", "f8"),  # points given for a discard of the same rank as a wanted card
        # Knocking by rote: always in the first turns, and later only with this little deadwood.
        ("by_rote", "?"),
        ("knock_turns", "i8"),
        ("late_limit", "i8"),
    ],
    align=True,
)


def style(**traits: float) -> Style:
    record = np.zeros((), STYLE)
    for trait, value in traits.items():
        record[trait] = value
    return record


@kernel
def _by_net(net: Floats, state: SeatState, how: Style, limit: int, rng: Ints) -> int:
    wanders = uniform(rng) < how.wander
    if wanders or how.never_takes or how.values_all:
        weigh(net, state, wanders or how.never_takes)
    else:
        weigh_if_needed(net, state)
    if wanders:
        return int(uniform(rng) * state.options)
    best, highest = 0, -math.inf
    for option in range(state.options):
        kind, card, worth = state.kind[option], state.card[option], state.value[option] * UNIT
        if (kind == TAKE and how.never_takes) or (kind == KNOCK and how.by_rote):
            continue
        if kind == KNOCK and state.limit > limit and deadwood(state.hand ^ 1 << card) > limit:
            continue  # this seat was told a higher limit than the real one
        if kind == DISCARD and how.bait:
            worth += how.bait * baits(state, card)
        # The highest value after Gumbel noise is a draw from the softmax.
        worth -= how.temperature * math.log(-math.log(uniform(rng) + 1e-300))
        if worth > highest:
            best, highest = option, worth
    return best


@kernel
def choose(
    net: Floats, state: SeatState, how: Style, limit: int, rng: Ints
) -> tuple[int, int, int]:
    """A move's kind and card, and its place among the seat's options if the net chose it."""
    if how.by_rote and state.phase == DISCARDING:
        if can_big_gin(state):
            return BIG_GIN, 0, -1
        card = rote_knock(state, how, limit)
        if card:
            return KNOCK, card, -1
    if how.simple:
        kind, card = by_rules_of_thumb(state, how, rng)
        return kind, card, -1
    if how.hunts_gin:
        state.limit = 0
    option = _by_net(net, state, how, limit, rng)
    return state.kind[option], state.card[option], option
