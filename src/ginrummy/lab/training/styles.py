"""Ways to play at the fast table: the net, the net with a quirk, and simple rules of thumb."""

import math
from typing import Any

import numpy as np

from ginrummy.kernels.bitboards import (
    EACH_SUIT,
    completions,
    deadwood,
    deadwood_after_discard,
    loose_cards,
)
from ginrummy.kernels.jit import kernel
from ginrummy.kernels.machine import Floats, Ints, count, lowest
from ginrummy.kernels.mind import (
    DISCARD,
    DISCARDING,
    FORCED,
    KNOCK,
    OFFERED,
    PASS,
    STOCK,
    TAKE,
    Mind,
    barred,
    on_offer,
)
from ginrummy.kernels.policy import least_left, weigh, weigh_if_needed
from ginrummy.kernels.recall import recall
from ginrummy.kernels.stakes import UNIT
from ginrummy.lab.training.dice import roll

Style = Any  # one record of STYLE

STYLE = np.dtype(
    [
        # Playing by the net.
        ("temperature", "f8"),  # in points
        ("studies", "?"),  # values even an obvious move, to learn from it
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
def _rote_knock(mind: Mind, how: Style, limit: int) -> int:
    """The card to knock with, or 0."""
    left, card = least_left(mind.hand, barred(mind))
    turn = 1
    for index in range(mind.events):
        turn += mind.log[index] >> 6 == DISCARD
    due = turn <= how.knock_turns or left <= how.late_limit
    return card if due and left <= limit else 0


@kernel
def _feeds(mind: Mind, card: int) -> float:
    """The melds that a card could complete for the opponent; known pickups count for more."""
    possible, total = mind.unseen | mind.pickups, 0.0
    bit = 1 << card
    a, b, c = 1 << (card ^ 16), 1 << (card ^ 32), 1 << (card ^ 48)
    for pair in (a | b, a | c, b | c, bit >> 2 | bit >> 1, bit >> 1 | bit << 1, 6 << card):
        if count(pair & possible) == 2:
            total += 1 + 3 * count(pair & mind.pickups)
    return total


@kernel
def _baits(mind: Mind, card: int) -> bool:
    wanted = completions(loose_cards(mind.hand ^ 1 << card, 0)) & mind.unseen
    return bool(wanted & EACH_SUIT << (card & 15))


@kernel
def _by_thumb(mind: Mind, how: Style, dice: Ints) -> tuple[int, int]:
    hand = mind.hand
    if mind.phase != DISCARDING:
        top = 1 << on_offer(mind)
        melds = completions(hand) & top != 0
        saving = deadwood(hand) - deadwood_after_discard(hand | top)
        if how.foresight:
            melds = melds and not loose_cards(hand | top, 1) & top
        if mind.phase != FORCED and not how.never_takes and (melds or 0 < how.thrift <= saving):
            return TAKE, 0
        return (PASS if mind.phase == OFFERED else STOCK), 0

    recall(mind)
    best, least = 0, math.inf
    cards = hand & ~barred(mind)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        kept = hand ^ 1 << card
        left = deadwood(kept)
        cost = left + how.caution * _feeds(mind, card) + 0.01 * roll(dice)
        if how.bait:
            cost -= how.bait * _baits(mind, card)
        outs = completions(kept) & mind.unseen if how.foresight else 0
        while outs:
            after = deadwood_after_discard(kept | outs & -outs)
            outs &= outs - 1
            cost -= how.foresight * (left - after + 15 * (after == 0)) / count(mind.unseen)
        if cost < least:
            best, least = card, cost
    return DISCARD, best


@kernel
def _by_net(net: Floats, mind: Mind, how: Style, dice: Ints) -> int:
    wanders = roll(dice) < how.wander
    if wanders or how.never_takes or how.studies:
        weigh(net, mind, wanders or how.never_takes)
    else:
        weigh_if_needed(net, mind)
    if wanders:
        return int(roll(dice) * mind.options)
    best, highest = 0, -math.inf
    for option in range(mind.options):
        kind, card, worth = mind.kind[option], mind.card[option], mind.value[option] * UNIT
        if (kind == TAKE and how.never_takes) or (kind == KNOCK and how.by_rote):
            continue
        if kind == DISCARD and how.bait:
            worth += how.bait * _baits(mind, card)
        # The highest value after Gumbel noise is a draw from the softmax.
        worth -= how.temperature * math.log(-math.log(roll(dice) + 1e-300))
        if worth > highest:
            best, highest = option, worth
    return best


@kernel
def choose(net: Floats, mind: Mind, how: Style, limit: int, dice: Ints) -> tuple[int, int, int]:
    """A move's kind and card, and its place among the mind's options if the net chose it."""
    if how.by_rote and mind.phase == DISCARDING:
        card = _rote_knock(mind, how, limit)
        if card:
            return KNOCK, card, -1
    if how.simple:
        kind, card = _by_thumb(mind, how, dice)
        return kind, card, -1
    mind.limit = 0 if how.hunts_gin else limit
    option = _by_net(net, mind, how, dice)
    return mind.kind[option], mind.card[option], option
