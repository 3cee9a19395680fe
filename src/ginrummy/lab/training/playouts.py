"""Trying a move off the record, on the real hidden cards."""

from typing import Any, NamedTuple

from ginrummy.kernels.arrays import Floats, Ints
from ginrummy.kernels.machine import kernel
from ginrummy.kernels.net import PLAY_ON
from ginrummy.kernels.policy import best_value
from ginrummy.kernels.stakes import UNIT, Chances
from ginrummy.kernels.state import DISCARD, DISCARDING, STOCK, TAKE, WALL
from ginrummy.lab.training.fast_match import FastMatch, play, points_for
from ginrummy.lab.training.rng import uniform
from ginrummy.lab.training.samples import Recorder, has_room, record_option, reward
from ginrummy.lab.training.styles import choose

TO_THE_END = 10_000  # turns
_COMPARED_TURNS = 2
_RIVAL_SPREAD = 3 / UNIT


class Sides(NamedTuple):
    """Who plays. Each pair is by seat."""

    nets: tuple[Floats, Floats]
    styles: Any  # two records of STYLE
    chances: tuple[Chances, Chances]  # as each seat takes them to be
    real_chances: Chances  # of seat 0, for the rewards


@kernel
def _rotate_stock(match: FastMatch, first: int, second: int) -> None:
    """Move the card at the first place of the deck to the second, and close the gap."""
    step = 1 if second > first else -1
    for place in range(first, second, step):
        match.deck[place], match.deck[place + step] = match.deck[place + step], match.deck[place]


@kernel
def play_out(match: FastMatch, sides: Sides, kind: int, card: int, turns: int, rng: Ints) -> float:
    """A move's value to its seat once the hand ends, or by the net after that many more turns.

    The match and `rng` are left as they were. A draw from the pile sends the stock's top card to
    the bottom, which no seat can tell: so two playouts meet the same cards in the same turns.
    """
    seat, seed, pile, pile_draws = match.turn, rng[0], match.pile, match.pile_draws
    mover, other = match.seats[seat], match.seats[1 - seat]
    hands, phases = (mover.hand, other.hand), (mover.phase, other.phase)
    stock, events = mover.stock, mover.events
    while True:
        if kind == TAKE:
            _rotate_stock(match, 52 - mover.stock, 51)
        play(match, kind, card)
        if match.over:
            value = reward(match, sides.real_chances, seat, points_for(match, seat))
            break
        turn = match.turn
        rng[0] = seed + mover.events  # the same random numbers for the same move of a playout
        kind, card, _ = choose(
            sides.nets[turn], match.seats[turn], sides.styles[turn], match.limit, rng
        )
        if turn == seat and mover.phase == DISCARDING:
            turns -= 1
            if turns == 0 or (kind != DISCARD and turns < _COMPARED_TURNS):
                value = best_value(mover)
                break

    for index in range(mover.events - 1, events - 1, -1):
        if mover.log[index].kind == TAKE:
            _rotate_stock(match, 51, 52 - mover.stock)
        mover.stock += mover.log[index].kind == STOCK
    match.turn, rng[0], match.pile, match.pile_draws = seat, seed, pile, pile_draws
    (mover.hand, other.hand), (mover.phase, other.phase) = hands, phases
    other.stock, mover.events, other.events = stock, events, events
    match.over = match.knocked = False
    return value


@kernel
def compare_discards(
    recorder: Recorder, match: FastMatch, sides: Sides, option: int, rng: Ints
) -> None:
    """Learn the gap between a discard and a close rival from the net's values two turns later."""
    state, rival, highest = match.seats[match.turn], -1, -1e9
    for other in range(state.options):
        value = state.value[other] + _RIVAL_SPREAD * uniform(rng)
        if state.kind[other] == DISCARD and other != option and value > highest:
            rival, highest = other, value
    if rival < 0 or state.stock <= WALL or not has_room(recorder):
        return
    first = recorder.values[record_option(recorder, state, option)]
    second = recorder.values[record_option(recorder, state, rival)]
    values, cards = (
        (state.value[option], state.value[rival]),
        (state.card[option], state.card[rival]),
    )
    gap = play_out(match, sides, DISCARD, cards[0], _COMPARED_TURNS, rng)
    gap -= play_out(match, sides, DISCARD, cards[1], _COMPARED_TURNS, rng)
    # The luck that both share has cancelled, so only their gap is corrected.
    error = (gap - (values[0] - values[1])) / 2
    first.targets[PLAY_ON], second.targets[PLAY_ON] = values[0] + error, values[1] - error
