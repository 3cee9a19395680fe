"""Playing a fast match without a net: knocks by rote, and discards by rules of thumb."""

import math
from typing import Any

from ginrummy.kernels.arrays import Ints
from ginrummy.kernels.bitboards import (
    EACH_SUIT,
    completions,
    deadwood,
    deadwood_after_discard,
    loose_cards,
)
from ginrummy.kernels.machine import count, kernel, lowest
from ginrummy.kernels.policy import least_left
from ginrummy.kernels.recall import recall
from ginrummy.kernels.state import (
    DISCARD,
    DISCARDING,
    FORCED,
    OFFERED,
    PASS,
    STOCK,
    TAKE,
    SeatState,
    barred,
    on_offer,
)
from ginrummy.lab.training.rng import uniform

Style = Any  # one record of `styles.STYLE`


@kernel
def rote_knock(state: SeatState, how: Style, limit: int) -> int:
    """The card to knock with, or 0."""
    left, card = least_left(state.hand, barred(state))
    turn = 1
    for event in state.log[: state.events]:
        turn += event.kind == DISCARD and not event.theirs
    due = turn <= how.knock_turns or left <= how.late_limit
    return card if due and left <= limit else 0


@kernel
def _feeds(state: SeatState, card: int) -> float:
    """The melds that a card could complete for the opponent; known pickups count for more."""
    possible, total = state.unseen | state.pickups, 0.0
    bit = 1 << card
    a, b, c = 1 << (card ^ 16), 1 << (card ^ 32), 1 << (card ^ 48)
    for pair in (a | b, a | c, b | c, bit >> 2 | bit >> 1, bit >> 1 | bit << 1, 6 << card):
        if count(pair & possible) == 2:
            total += 1 + 3 * count(pair & state.pickups)
    return total


@kernel
def baits(state: SeatState, card: int) -> bool:
    wanted = completions(loose_cards(state.hand ^ 1 << card, 0)) & state.unseen
    return bool(wanted & EACH_SUIT << (card & 15))


@kernel
def by_rules_of_thumb(state: SeatState, how: Style, rng: Ints) -> tuple[int, int]:
    hand = state.hand
    if state.phase != DISCARDING:
        top = 1 << on_offer(state)
        melds = completions(hand) & top != 0
        saving = deadwood(hand) - deadwood_after_discard(hand | top)
        if how.foresight:
            melds = melds and not loose_cards(hand | top, 1) & top
        if state.phase != FORCED and not how.never_takes and (melds or 0 < how.thrift <= saving):
            return TAKE, 0
        return (PASS if state.phase == OFFERED else STOCK), 0

    recall(state)
    best, least = 0, math.inf
    cards = hand & ~barred(state)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        kept = hand ^ 1 << card
        left = deadwood(kept)
        cost = left + how.caution * _feeds(state, card) + 0.01 * uniform(rng)
        if how.bait:
            cost -= how.bait * baits(state, card)
        outs = completions(kept) & state.unseen if how.foresight else 0
        while outs:
            after = deadwood_after_discard(kept | outs & -outs)
            outs &= outs - 1
            cost -= how.foresight * (left - after + 15 * (after == 0)) / count(state.unseen)
        if cost < least:
            best, least = card, cost
    return DISCARD, best
