"""From the log of a hand to the state of each card and the features of the table."""

from ginrummy.kernels.bitboards import DECK, EACH_SUIT, completions, points
from ginrummy.kernels.jit import kernel
from ginrummy.kernels.machine import Ints, count, lowest
from ginrummy.kernels.mind import (
    DISCARD,
    DISCARDING,
    HABITS_AT,
    OFFERED,
    RECENT,
    TAKE,
    THEIRS,
    Mind,
    write,
)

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
def recall(mind: Mind) -> None:
    states, log = mind.states, mind.log
    for card in range(64):
        states[card] = UNSEEN if DECK >> card & 1 else EDGE
    for age in range(RECENT):
        mind.recent[age] = 0
    turns = 0
    for index in range(mind.events):
        turns += log[index] >> 6 == (THEIRS >> 6 | DISCARD)

    top = mind.upcard
    states[top] = ON_OFFER
    pile, pickups, exposed, thrown = 1 << top, 0, 0, 0
    turn = took = 0  # `took` has a bit for each of the opponent's turns, the latest lowest
    after_pickup = False
    for index in range(mind.events):
        card, kind, age = log[index] & 63, log[index] >> 6 & 7, turns - 1 - turn
        bit = 1 << card
        if not log[index] & THEIRS:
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
                mind.recent[age] = min(card & 15, 10)
            turn += 1
        else:
            after_pickup = kind == TAKE
            if after_pickup:
                pile, pickups = pile ^ bit, pickups | bit
                states[card] = JUST_PICKED_UP if age == 0 else PICKED_UP
                took |= 1 << min(age, 2)
            else:
                states[top] = DECLINED + (age > 0) + (age > 3)

    hidden = mind.hand & ~exposed
    while hidden:
        states[lowest(hidden)] = MINE
        hidden &= hidden - 1
    mind.pile, mind.pickups, mind.exposed = pile, pickups, exposed
    mind.unseen = DECK & ~(mind.hand | pile | pickups)
    _describe_table(mind, turns, took, thrown)


@kernel
def _describe_table(mind: Mind, turns: int, took: int, thrown: int) -> None:
    row, stock, limit, known = mind.context, mind.stock, mind.limit, count(mind.pickups)
    # fmt: off
    at = write(row, 0, (
        stock / 20, 1.0 * (stock <= 3), 1.0 * (stock <= 4), max(0, 8 - stock) / 4,
        max(0, 16 - stock) / 8, 1.0 * (stock <= 10) * (stock & 1),
        min(turns, 20) / 8, 1.0 * (turns == 0), 1.0 * (turns <= 1), 1.0 * (turns <= 2),
        1.0 * (turns <= 3), 1.0 * (turns <= 5),
        limit / 10, 1.0 * (limit == 0), 1.0 * (limit <= 3), 1.0 * (limit <= 6),
        known / 2, 1.0 * (known > 0), 1.0 * (known > 1), 1.0 * (took & 1), 0.5 * (took & 2),
        points(mind.pickups) / 20, 1.0 * count(mind.pickups & _LOW_CARDS),
        1.0 * (completions(mind.pickups) != 0), count(mind.exposed) / 2,
        points(thrown) / (10 * max(1, count(thrown))), count(thrown & _LOW_CARDS) / 2,
        1.0 * (mind.phase != DISCARDING), 1.0 * (mind.phase == OFFERED),
        1.0 * (mind.phase == OFFERED) * mind.dealt, 1.0 * mind.dealt,
    ))
    # fmt: on
    for age in range(RECENT):
        row[at + age] = mind.recent[age] / 10


@kernel
def read_habits(mind: Mind, habits: Ints) -> None:
    """Turn the counts of `rules.habits.Habits` into rates, which shrink while hands are few."""
    hands, turns, gins, early, late = habits[0], habits[1], habits[2], habits[3], habits[4]
    knock_deadwood, held_back, takes, idle_takes = habits[5], habits[6], habits[7], habits[8]
    patient, openings, opening_points = habits[9], habits[10], habits[11]
    played = hands + 1.0
    # fmt: off
    write(mind.context, HABITS_AT, (
        hands / played, min(hands, 12) / 6, 2 * gins / played, min(gins, 3) / 2,
        2 * early / played, 2 * late / played, min(late, 3) / 2,
        knock_deadwood / (5 * (early + late + 1)), 2 * held_back / played, min(held_back, 3) / 2,
        4 * takes / (turns + 6), 4 * idle_takes / (takes + 3), 2 * patient / played,
        min(patient, 3) / 2, (opening_points - 8.5 * openings) / (openings + 3),
        turns / (7 * played),
    ))
    # fmt: on
