"""Whether a net leans for or against taking, and knocking, where it finds the choice close."""

import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from ginrummy.kernels.arrays import Doubles, Ints
from ginrummy.kernels.machine import kernel
from ginrummy.kernels.net import DRAW, PLAY_ON, pack, unpack
from ginrummy.kernels.stakes import UNIT
from ginrummy.kernels.state import DISCARD, DISCARDING, KNOCK, STOCK, TAKE, SeatState
from ginrummy.lab.contest import Z_95
from ginrummy.lab.training.duel import AS_SERVED
from ginrummy.lab.training.fast_match import FastMatch, new_match, play, start
from ginrummy.lab.training.matches import next_hand
from ginrummy.lab.training.playouts import TO_THE_END, Sides, play_out
from ginrummy.lab.training.styles import choose
from ginrummy.players.weights import Weights
from ginrummy.rules.variants import STANDARD

MARGIN = 3  # points
_PART = 1000  # hands handed to a thread at a time
_TAKING, _KNOCKING = range(2)
_ERRORS, _CHOICES = range(2)


class Bias(NamedTuple):
    points: float  # how much more the move proved to be worth than the net said
    margin: float  # of the 95% interval
    choices: int


@kernel
def _best_of(state: SeatState, kind: int) -> int:
    best = -1
    for option in range(state.options):
        if state.kind[option] == kind and (best < 0 or state.value[option] > state.value[best]):
            best = option
    return best


@kernel
def _try_close_choice(match: FastMatch, sides: Sides, rng: Ints, totals: Doubles) -> None:
    state = match.seats[match.turn]
    choice, kind, other_kind = _TAKING, TAKE, STOCK
    if state.phase == DISCARDING:
        choice, kind, other_kind = _KNOCKING, KNOCK, DISCARD
    option, other = _best_of(state, kind), _best_of(state, other_kind)
    if option < 0 or other < 0:
        return
    claimed = state.value[option] - state.value[other]
    if abs(claimed) * UNIT <= MARGIN:
        card, other_card = state.card[option], state.card[other]
        found = play_out(match, sides, kind, card, TO_THE_END, rng)
        found -= play_out(match, sides, other_kind, other_card, TO_THE_END, rng)
        totals[choice, _ERRORS] += (found - claimed) * UNIT
        totals[choice, _CHOICES] += 1


@kernel
def _play_hands(match: FastMatch, sides: Sides, rng: Ints, totals: Doubles) -> None:
    for hand in range(len(totals)):
        start(match, hand & 1)
        next_hand(match, sides, rng)
        while not match.over:
            state = match.seats[match.turn]
            kind, card, _ = choose(sides.nets[0], state, sides.styles[0], match.limit, rng)
            _try_close_choice(match, sides, rng, totals[hand])
            play(match, kind, card)


def measure(
    weights: Weights, hands: int, seed: int, jobs: int, progress: Callable[[int], None]
) -> tuple[Bias, Bias]:
    """For taking and for knocking, in Standard self-play at 0-0.

    Both moves of each close choice are played to the end of the hand, on the real hidden cards.
    """
    chances = weights.model.chances(STANDARD)
    sides = Sides((weights.net,) * 2, np.array([AS_SERVED] * 2), (chances, chances), chances)
    totals, starts = np.zeros((hands, 2, 2)), range(0, hands, _PART)
    seeds = np.random.default_rng(seed % 2**64).integers(1 << 62, size=(len(starts), 1))

    def play_part(first: int, rng: Ints) -> int:
        _play_hands(new_match(STANDARD), sides, rng, totals[first : first + _PART])
        return min(hands, first + _PART)

    pool = ThreadPoolExecutor(jobs)
    try:
        for done in pool.map(play_part, starts, seeds):
            progress(done)
    finally:
        pool.shutdown(cancel_futures=True)
    return _bias(totals[:, _TAKING]), _bias(totals[:, _KNOCKING])


def _bias(totals: Doubles) -> Bias:
    """The hands, not the choices, are the independent trials."""
    errors, choices = totals[:, _ERRORS], totals[:, _CHOICES]
    if np.count_nonzero(choices) < 2:
        return Bias(0.0, math.inf, int(choices.sum()))
    mean = errors.sum() / choices.sum()
    margin = Z_95 * np.linalg.norm(errors - mean * choices) / choices.sum()
    return Bias(float(mean), float(margin), int(choices.sum()))


def corrected(weights: Weights, taking: float, knocking: float) -> Weights:
    """Weights that think that many points more of taking, and of knocking, than these do."""
    arrays = unpack(weights.net)
    arrays["value_heads_bias"][PLAY_ON] -= knocking / UNIT
    # Taking is worth the discard that follows, so it has just fallen with that.
    arrays["value_heads_bias"][DRAW] -= (knocking + taking) / UNIT
    return weights._replace(net=pack(arrays))
