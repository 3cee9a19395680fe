"""From the log of a hand to the state of each card and the inputs that describe the play."""

from ginrummy.kernels.bitboards import DECK, EACH_SUIT, completions, points
from ginrummy.kernels.inputs import (
    HABITS_AT,
    PLAY_AT,
    RECENT,
    RECENT_AT,
    HabitInputs,
    PlayInputs,
    write,
)
from ginrummy.kernels.machine import count, kernel, lowest
from ginrummy.kernels.state import DISCARD, DISCARDING, OFFERED, TAKE, SeatState

# The states of a card. Those of the opponent's doing say how long ago it was.
EDGE, UNSEEN, MINE, EXPOSED, ON_OFFER, PICKED_UP, JUST_PICKED_UP = range(7)
THROWN, THROWN_BEFORE, THROWN_LATELY, THROWN_LONG_AGO, THROWN_FIRST, THROWN_FOR_PICKUP = range(
    7, 13
)
DECLINED, DECLINED_LATELY, DECLINED_LONG_AGO = range(13, 16)
STATES = 16
_LOW_CARDS = 0b11110 * EACH_SUIT


@kernel
def _thrown(age: int, turn: int, after_pickup: bool) -> int:
    if age < 2:
        return THROWN + age
    if after_pickup:
        return THROWN_FOR_PICKUP
    if age < 4:
        return THROWN_LATELY
    return THROWN_FIRST if turn < 2 else THROWN_LONG_AGO


@kernel
def recall(state: SeatState) -> None:
    states, log = state.card_states, state.log
    for card in range(64):
        states[card] = UNSEEN if DECK >> card & 1 else EDGE
    for age in range(RECENT):
        state.recent[age] = 0
    turns = 0
    for index in range(state.events):
        turns += log[index].theirs and log[index].kind == DISCARD

    top = state.upcard
    states[top] = ON_OFFER
    pile, pickups, exposed, thrown = 1 << top, 0, 0, 0
    turn = took = 0  # `took` has a bit for each of the opponent's turns, the latest lowest
    after_pickup = False
    for index in range(state.events):
        card, kind, age = log[index].card, log[index].kind, turns - 1 - turn
        bit = 1 << card
        if not log[index].theirs:
            if kind == TAKE:
                pile, exposed = pile ^ bit, exposed | bit
                if states[card] != THROWN:
                    states[card] = EXPOSED
            elif kind == DISCARD:
                pile, exposed, top = pile | bit, exposed & ~bit, card
        elif kind == DISCARD:
            pile, pickups, thrown = pile | bit, pickups & ~bit, thrown | bit
            states[card] = _thrown(age, turn, after_pickup)
            if age < RECENT:
                state.recent[age] = min(card & 15, 10)
            turn += 1
        else:
            after_pickup = kind == TAKE
            if after_pickup:
                pile, pickups = pile ^ bit, pickups | bit
                states[card] = JUST_PICKED_UP if age == 0 else PICKED_UP
                took |= 1 << min(age, 2)
            else:
                states[top] = DECLINED + (age > 0) + (age > 3)

    hidden = state.hand & ~exposed
    while hidden:
        states[lowest(hidden)] = MINE
        hidden &= hidden - 1
    state.pile, state.pickups, state.exposed = pile, pickups, exposed
    state.unseen = DECK & ~(state.hand | pile | pickups)
    _describe_play(state, turns, took, thrown)


@kernel
def _describe_play(state: SeatState, turns: int, took: int, thrown: int) -> None:
    row, stock, limit, known = state.context, state.stock, state.limit, count(state.pickups)
    inputs = PlayInputs(
        stock=stock / 20,
        stock_at_most_3=1.0 * (stock <= 3),
        stock_at_most_4=1.0 * (stock <= 4),
        stock_under_8=max(0, 8 - stock) / 4,
        stock_under_16=max(0, 16 - stock) / 8,
        late_and_odd_stock=1.0 * (stock <= 10) * (stock & 1),
        turns=min(turns, 20) / 8,
        no_turns=1.0 * (turns == 0),
        turns_at_most_1=1.0 * (turns <= 1),
        turns_at_most_2=1.0 * (turns <= 2),
        turns_at_most_3=1.0 * (turns <= 3),
        turns_at_most_5=1.0 * (turns <= 5),
        limit=limit / 10,
        gin_only=1.0 * (limit == 0),
        limit_at_most_3=1.0 * (limit <= 3),
        limit_at_most_6=1.0 * (limit <= 6),
        pickups=known / 2,
        any_pickup=1.0 * (known > 0),
        several_pickups=1.0 * (known > 1),
        took_last_turn=1.0 * (took & 1),
        took_turn_before=0.5 * (took & 2),
        pickup_points=points(state.pickups) / 20,
        low_pickups=1.0 * count(state.pickups & _LOW_CARDS),
        pickups_pair_up=1.0 * (completions(state.pickups) != 0),
        own_pickups=count(state.exposed) / 2,
        mean_discard=points(thrown) / (10 * max(1, count(thrown))),
        low_discards=count(thrown & _LOW_CARDS) / 2,
        before_draw=1.0 * (state.phase != DISCARDING),
        upcard_offered=1.0 * (state.phase == OFFERED),
        upcard_passed=1.0 * (state.phase == OFFERED) * state.dealt,
        dealt=1.0 * state.dealt,
    )
    write(row, PLAY_AT, inputs)
    for age in range(RECENT):
        row[RECENT_AT + age] = state.recent[age] / 10


@kernel
def read_habits(state: SeatState) -> None:
    habits = state.their_habits
    played, knocks = habits.hands + 1.0, habits.early_knocks + habits.late_knocks
    openings = habits.opening_discards
    inputs = HabitInputs(
        confidence=habits.hands / played,
        hands=min(habits.hands, 12) / 6,
        gin_rate=2 * habits.gins / played,
        gins=min(habits.gins, 3) / 2,
        early_knock_rate=2 * habits.early_knocks / played,
        late_knock_rate=2 * habits.late_knocks / played,
        late_knocks=min(habits.late_knocks, 3) / 2,
        mean_knock_deadwood=habits.knock_deadwood / (5 * (knocks + 1)),
        held_back_rate=2 * habits.held_back / played,
        held_back=min(habits.held_back, 3) / 2,
        take_rate=4 * habits.takes / (habits.turns + 6),
        idle_take_rate=4 * habits.idle_takes / (habits.takes + 3),
        patient_rate=2 * habits.patient_discards / played,
        patient_discards=min(habits.patient_discards, 3) / 2,
        mean_opening_discard=(habits.opening_points - 8.5 * openings) / (openings + 3),
        mean_turns=habits.turns / (7 * played),
    )
    write(state.context, HABITS_AT, inputs)
