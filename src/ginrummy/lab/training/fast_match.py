"""A match between two seats' states, in compiled code. Tests hold it equal to the rules."""

from typing import Any

import numpy as np

from ginrummy.kernels.arrays import aligned
from ginrummy.kernels.bitboards import deadwood, in_runs, in_sets
from ginrummy.kernels.machine import count, kernel
from ginrummy.kernels.policy import least_left
from ginrummy.kernels.showdown import knock_points
from ginrummy.kernels.stakes import enter, next_deals
from ginrummy.kernels.state import (
    BIG_GIN,
    DISCARD,
    DISCARDING,
    DRAWING,
    FORCED,
    HAND_SIZE,
    KNOCK,
    MOST_GAMES,
    OFFERED,
    PASS,
    SEAT_STATE,
    STOCK,
    TAKE,
    WALL,
    log_event,
    on_offer,
    terms_of,
)
from ginrummy.rules.cards import DECK
from ginrummy.rules.habits import OPENING_TURNS
from ginrummy.rules.variants import Rules

FastMatch = Any  # one record of FAST_MATCH

FAST_MATCH = np.dtype(
    [
        ("seats", SEAT_STATE, 2),
        # The limit and multiplier that each seat is told, by upcard. Seat 0 is told the truth.
        ("limits", "i8", (2, 64)),
        ("multipliers", "i8", (2, 64)),
        ("pile_draw_cap", "i8"),
        ("dealer", "i8"),
        # The hand.
        ("deck", "i8", len(DECK)),
        ("limit", "i8"),
        ("pile", "i8"),
        ("pile_draws", "i8"),
        ("turn", "i8"),
        ("over", "?"),
        ("knocked", "?"),  # by the seat whose turn it is
        ("knock_card", "i8"),  # 0 for big gin
    ],
    align=True,
)


def new_match(rules: Rules, told: Rules | None = None) -> FastMatch:
    """Seat 1 may be `told` other terms, of the same target and games."""
    match = aligned(1, FAST_MATCH)[0]
    match["pile_draw_cap"] = rules.pile_draw_cap
    for seat, terms in enumerate((rules, told or rules)):
        match["seats"][seat]["terms"] = terms_of(terms)
        match["limits"][seat, list(DECK)] = [*map(terms.knock_limit, DECK)]
        match["multipliers"][seat, list(DECK)] = [*map(terms.multiplier, DECK)]
    return match


@kernel
def start(match: FastMatch, dealer: int) -> None:
    match.dealer = dealer
    for state in match.seats:
        for game in range(MOST_GAMES):
            state.sheet[game, 0] = state.sheet[game, 1] = 0
        habits = state.their_habits
        habits.hands = habits.turns = habits.gins = habits.early_knocks = habits.late_knocks = 0
        habits.knock_deadwood = habits.held_back = habits.takes = habits.idle_takes = 0
        habits.patient_discards = habits.opening_discards = habits.opening_points = 0


@kernel
def deal(match: FastMatch) -> None:
    upcard = match.deck[2 * HAND_SIZE]
    match.limit = match.limits[0, upcard]
    match.pile, match.pile_draws, match.turn = 1 << upcard, 0, 1 - match.dealer
    match.over = match.knocked = False
    for seat in range(2):
        state = match.seats[seat]
        state.dealt = seat == match.dealer
        state.hand = state.events = 0
        for place in range(HAND_SIZE):
            state.hand |= 1 << match.deck[HAND_SIZE * state.dealt + place]
        state.limit, state.multiplier = match.limits[seat, upcard], match.multipliers[seat, upcard]
        state.upcard, state.stock, state.phase = upcard, 31, OFFERED


@kernel
def play(match: FastMatch, kind: int, card: int) -> None:
    """Make a legal move. A knock leaves the cards in place, so that it can be taken back."""
    mover, other = match.seats[match.turn], match.seats[1 - match.turn]
    if kind in (KNOCK, BIG_GIN):
        match.over, match.knocked, match.knock_card = True, True, card
        return
    if kind == STOCK:
        mover.hand |= 1 << match.deck[52 - mover.stock]
        mover.stock = other.stock = mover.stock - 1
        mover.phase, match.pile_draws, card = DISCARDING, 0, 0
    elif kind == TAKE:
        card = on_offer(mover)
        mover.hand |= 1 << card
        match.pile ^= 1 << card
        mover.phase, match.pile_draws = DISCARDING, match.pile_draws + 1
    elif kind == PASS:
        card, other.phase = mover.upcard, FORCED if mover.dealt else OFFERED
        match.turn = 1 - match.turn
    else:
        mover.hand ^= 1 << card
        match.pile |= 1 << card
        other.phase, match.turn = DRAWING, 1 - match.turn
        match.over = mover.stock <= WALL or match.pile_draws >= match.pile_draw_cap
    log_event(mover, kind, card, False)
    log_event(other, kind, card, True)


@kernel
def points_for_knock(match: FastMatch, card: int) -> int:
    """What the seat to move would score, before doubling; negative if undercut."""
    hand, defender = match.seats[match.turn].hand, match.seats[1 - match.turn].hand
    terms = match.seats[0].terms
    if not card:
        big_gin: int = terms.big_gin_bonus + deadwood(defender)
        return big_gin
    kept, gone = hand ^ 1 << card, match.pile | 1 << card
    return knock_points(kept, gone, defender, terms.gin_bonus, terms.undercut_bonus)


@kernel
def points_for(match: FastMatch, seat: int) -> int:
    """What a finished hand scored for a seat, before doubling; negative if for the other."""
    if not match.knocked:
        return 0
    points = points_for_knock(match, match.knock_card)
    return points if seat == match.turn else -points


@kernel
def score(match: FastMatch, points: int) -> None:
    """Enter seat 0's points, as from `points_for`, and pass on the deal."""
    if points:
        first, second = match.seats[0], match.seats[1]
        doubled = abs(points) * first.multiplier
        enter(first.sheet, first.terms, int(points < 0), doubled)
        enter(second.sheet, first.terms, int(points > 0), doubled)
        match.dealer = 1 - next_deals(first.terms.winner_deals, first.dealt, points > 0)


@kernel
def games_won(match: FastMatch, seat: int) -> int:
    state, won = match.seats[seat], 0
    for game in range(state.terms.games):
        won += state.sheet[game, 0] >= state.terms.target
    return won


@kernel
def count_habits(match: FastMatch, seat: int) -> None:
    """Show the other seat what this one did in a finished hand, as `rules.habits` does."""
    state, habits = match.seats[seat], match.seats[1 - seat].their_habits
    knocked = match.knocked and seat == match.turn
    turns = taken = bar = last = 0
    for event in state.log[: state.events]:
        if event.theirs or event.kind == PASS:
            continue
        if event.kind == DISCARD:
            last = event.card
            habits.opening_discards += turns <= OPENING_TURNS
            habits.opening_points += min(last & 15, 10) * (turns <= OPENING_TURNS)
        else:
            bar = 1 << event.card if event.kind == TAKE else 0
            turns, taken = turns + 1, taken | bar
            habits.takes += event.kind == TAKE
    habits.hands += 1
    if not turns:
        return
    kept = state.hand
    if knocked:
        last = match.knock_card
        kept &= ~(1 << last)
        habits.opening_discards += last > 0 and turns <= OPENING_TURNS
        habits.opening_points += min(last & 15, 10) * (turns <= OPENING_TURNS)
    left = deadwood(kept)
    least = least_left(kept | 1 << last, bar)[0] if last else 0
    habits.turns += turns
    habits.gins += knocked and left == 0
    habits.early_knocks += knocked and left > 0 and turns <= OPENING_TURNS
    habits.late_knocks += knocked and left > 0 and turns > OPENING_TURNS
    habits.knock_deadwood += left * knocked
    habits.held_back += not knocked and least <= match.limit
    habits.idle_takes += count(taken & ~(in_runs(kept) | in_sets(kept)))
    habits.patient_discards += left > least
