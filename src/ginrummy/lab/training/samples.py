"""What self-play records to learn from. Labels may see the hidden cards; inputs never do."""

import math
from typing import Any, NamedTuple

import numpy as np

from ginrummy.kernels.bitboards import DECK, deadwood, loose_cards, points, top_points
from ginrummy.kernels.inputs import BELIEF_AT, CANDIDATE, CONTEXT, RECENT
from ginrummy.kernels.machine import kernel
from ginrummy.kernels.net import DRAW, HEADS, KNOCK_NOW, PLAY_ON, UNDERCUT
from ginrummy.kernels.policy import best_value
from ginrummy.kernels.stakes import Chances, worth
from ginrummy.kernels.state import (
    BELIEFS,
    BIG_GIN,
    DISCARD,
    GINS,
    HAND_SIZE,
    HELD,
    KNOCK,
    KNOCKS,
    LOOSE,
    MELDS,
    SAVES,
    SHAPE_PARTS,
    TAKE,
    WALL,
    SeatState,
)
from ginrummy.lab.training.fast_match import FastMatch, points_for_knock

UNLABELLED = 255

VALUE_SAMPLE = np.dtype(
    [
        ("inputs", "f4", CONTEXT + CANDIDATE),
        ("hand_shape", "i2", (HAND_SIZE, SHAPE_PARTS)),
        ("targets", "f4", HEADS),  # NaN where unknown
        ("head", "i4"),
        ("previous", "i4"),  # the same seat's decision before, or -1
        ("best", "f4"),
        ("chosen", "f4"),
        ("other_draws", "f4"),  # with the next, as from `lookahead.other_draws`; or NaN
        ("real_share", "f4"),
        ("luck", "f4"),  # known to be in the opponent's next draw
    ]
)
BELIEF_SAMPLE = np.dtype(
    [
        ("context", "f4", BELIEF_AT),
        ("card_states", "u1", 64),
        ("recent", "u1", 8),
        ("truth", "u1", (64, BELIEFS)),  # in thirtieths, or UNLABELLED
    ]
)
_CURSOR = np.dtype(
    [
        ("values", "i8"),  # samples written
        ("beliefs", "i8"),
        ("learning", "u1", 2),  # by seat, like the next two
        ("latest", "i8", 2),
        ("regret", "f8", 2),
    ],
    align=True,
)


class Sampling(NamedTuple):
    """How play is turned into samples. `recipe.py` explains each."""

    trace: float = 0.0
    luck_weight: float = 0.0
    belief_rate: float = 0.0
    play_on_rate: float = 0.0
    comparison_rate: float = 0.0
    outs_tried: int = 0


class Recorder(NamedTuple):
    values: Any
    beliefs: Any
    cursor: Any  # one record of _CURSOR
    sampling: Sampling


def new_recorder(values: int, sampling: Sampling) -> Recorder:
    samples = np.zeros(values, VALUE_SAMPLE), np.zeros(values // 4, BELIEF_SAMPLE)
    return Recorder(*samples, np.zeros(1, _CURSOR)[0], sampling)


def emptied(recorder: Recorder, sampling: Sampling) -> Recorder:
    return recorder._replace(cursor=np.zeros(1, _CURSOR)[0], sampling=sampling)


@kernel
def reward(match: FastMatch, chances: Chances, seat: int, scored: int) -> float:
    """The value to a seat of scoring in this hand. `chances` are seat 0's."""
    sign = 1 - 2 * seat
    return sign * worth(match.seats[0], chances, sign * scored)


@kernel
def has_room(recorder: Recorder) -> bool:
    return bool(recorder.cursor.values + 4 <= len(recorder.values))


@kernel
def record_option(recorder: Recorder, state: SeatState, option: int) -> int:
    """Copy an option's inputs to a new sample, with no targets yet."""
    number: int = recorder.cursor.values
    recorder.cursor.values += 1
    sample, row = recorder.values[number], state.row[option]
    for index in range(CONTEXT):
        sample.inputs[index] = state.context[index]
    for index in range(CANDIDATE):
        sample.inputs[CONTEXT + index] = state.rows[row, index]
    for place in range(HAND_SIZE):
        for part in range(SHAPE_PARTS):
            sample.hand_shape[place, part] = state.shapes[row, place, part]
    for head in range(HEADS):
        sample.targets[head] = math.nan
    sample.other_draws, sample.luck = math.nan, 0
    return number


@kernel
def _record_with_knock(recorder: Recorder, match: FastMatch, chances: Chances, option: int) -> int:
    """Wherever a knock is legal its true result is known."""
    state = match.seats[match.turn]
    number, card = record_option(recorder, state, option), state.card[option]
    if card and deadwood(state.hand ^ 1 << card) <= match.limit:
        scored, targets = points_for_knock(match, card), recorder.values[number].targets
        targets[KNOCK_NOW] = reward(match, chances, match.turn, scored)
        targets[UNDERCUT] = scored < 0
    return number


@kernel
def record_decision(recorder: Recorder, match: FastMatch, chances: Chances, option: int) -> int:
    """Returns the number of the decision's sample, or -1 if it has none."""
    cursor, seat = recorder.cursor, match.turn
    state = match.seats[seat]
    kind, best = state.kind[option], best_value(state)
    if kind == TAKE or not has_room(recorder):
        # The discard that follows stands for both.
        cursor.regret[seat] = best - state.value[option]
        return -1
    number = _record_with_knock(recorder, match, chances, option)
    sample = recorder.values[number]
    if kind in (KNOCK, BIG_GIN) or (kind == DISCARD and state.stock <= WALL):
        sample.head = KNOCK_NOW  # the last decision, whose value needs no more play
    else:
        sample.head = PLAY_ON if kind == DISCARD else DRAW
    sample.previous, sample.best = cursor.latest[seat], best + cursor.regret[seat]
    sample.chosen = state.value[option]
    cursor.latest[seat], cursor.regret[seat] = number, 0.0
    for other in range(state.options):
        if state.kind[other] == KNOCK and kind != KNOCK and state.row[other] != state.row[option]:
            _record_with_knock(recorder, match, chances, other)
            break
    return number


@kernel
def label_decisions(recorder: Recorder, seat: int, final_reward: float) -> None:
    """Label a seat's decisions, last to first, by TD(lambda).

    A step's error runs to the best value that followed, so that an exploring move does not count
    against the moves before it. An error that holds luck counts for less than one that does not.
    """
    cursor, sampling = recorder.cursor, recorder.sampling
    number, next_value, errors = cursor.latest[seat], final_reward, 0.0
    while number >= 0:
        sample = recorder.values[number]
        if sample.head != KNOCK_NOW:  # whose value is less noisy than one result
            errors *= sampling.trace
            if math.isnan(sample.other_draws):
                errors += sampling.luck_weight * (next_value - sample.luck - sample.chosen)
            else:
                errors += sample.other_draws + sample.real_share * next_value - sample.chosen
            sample.targets[sample.head] = sample.chosen + errors
        number, next_value = sample.previous, sample.best
    cursor.latest[seat], cursor.regret[seat] = -1, 0.0


@kernel
def record_belief(recorder: Recorder, state: SeatState, their_hand: int) -> None:
    """What a seat saw, beside what the opponent really held."""
    cursor = recorder.cursor
    if cursor.beliefs == len(recorder.beliefs):
        return
    sample = recorder.beliefs[cursor.beliefs]
    cursor.beliefs += 1
    for index in range(BELIEF_AT):
        sample.context[index] = state.context[index]
    for age in range(RECENT):
        sample.recent[age] = state.recent[age]
    loose = loose_cards(their_hand, 0)
    for card in range(64):
        sample.card_states[card] = state.card_states[card]
        bit, truth = 1 << card, sample.truth[card]
        for head in range(BELIEFS):
            truth[head] = UNLABELLED
        if bit & (state.unseen | state.pickups):
            truth[HELD], truth[LOOSE] = 30 * (their_hand >> card & 1), 30 * (loose >> card & 1)
        if bit & DECK & ~their_hand and (bit & ~state.pile or card == state.upcard):
            still = loose_cards(their_hand | bit, 1)
            left = points(still) - top_points(still)
            truth[MELDS], truth[GINS] = 30 * (still & bit == 0), 30 * (left == 0)
            truth[KNOCKS], truth[SAVES] = 30 * (left <= state.limit), min(30, points(loose) - left)
