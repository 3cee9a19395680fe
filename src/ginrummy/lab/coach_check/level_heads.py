"""Refitting the value net's last layer to each lower level, by TD(λ) on hands against it.

A value is that of making a move and letting Expert finish the hand. The hands are played past
Expert's knocks, so that waiting gets a value wherever knocking has one.
"""

from collections import deque
from dataclasses import dataclass, field
from math import nan
from random import Random

import numpy as np
import numpy.typing as npt

from ginrummy.coach.opponents import ENDINGS, Heads
from ginrummy.kernels.arrays import Doubles, Floats
from ginrummy.kernels.net import DRAW, KNOCK_NOW, PLAY_ON, UNDERCUT, unpack
from ginrummy.kernels.policy import evaluate, weigh
from ginrummy.kernels.stakes import UNIT
from ginrummy.lab.coach_check.figures import logistic_fit
from ginrummy.lab.coach_check.opposed import hands_in_matches, weighed
from ginrummy.lab.coach_check.study import Tick, ticking
from ginrummy.players.engine import Option, appraise, read_view, shipped
from ginrummy.players.levels import Player, player
from ginrummy.rules.cards import mask_of
from ginrummy.rules.match import Match
from ginrummy.rules.moves import TAKE, Kind
from ginrummy.rules.variants import OKLAHOMA, PRESETS, STANDARD
from ginrummy.rules.view import View

_TERMS = (*[STANDARD] * 4, OKLAHOMA, *PRESETS.values())
_HEADS = {Kind.DISCARD: PLAY_ON, Kind.KNOCK: KNOCK_NOW, Kind.STOCK: DRAW, Kind.PASS: DRAW}
_EXPLORING = 0.15  # the share of moves made at random, among the plausible
_LAMBDA = 0.9  # for each draw and each discard
_CHOICE_WEIGHT = 10  # of a choice to knock: only there does an error common to all discards tell
_RIDGE = 30.0
_ROUNDS = 8
_LONGEST = 40  # moves, beyond which a result is not followed


@dataclass
class Moves:
    """By number. A move's target is its result, or else the target of the one after it."""

    heads: list[int] = field(default_factory=list)
    inputs: list[Floats] = field(default_factory=list)  # of the last layer, and a 1 for its bias
    values: list[float] = field(default_factory=list)  # by Expert's own heads
    results: list[float] = field(default_factory=list)  # NaN unless the hand ended
    afters: list[int] = field(default_factory=list)  # Expert's next choice; -1 if unknown
    choices: list[tuple[int, int]] = field(default_factory=list)  # a best discard, and a knock

    def add(self, view: View, option: Option) -> int:
        weights, card = shipped(), option.move.card
        weigh(weights.net, state := read_view(view, weights), False)
        if card:
            evaluate(weights.net, state, mask_of(view.hand) ^ 1 << card, card, 0)
        walled = option.move.kind is Kind.DISCARD and view.stock <= view.rules.wall  # worth nothing
        self.heads.append(_HEADS[option.move.kind])
        self.inputs.append(np.append(state["third"], np.float32(1)) * (not walled))
        self.values.append(option.points / view.multiplier)
        self.results.append(nan)
        self.afters.append(-1)
        return len(self.heads) - 1


def _play_hand(moves: Moves, position: Match, opponent: Player, rng: Random) -> Match:
    """Seat 0's moves are kept. Returns the hand as it ends at Expert's first knock."""
    last, ends = -1, list[Match]()  # `last` is the move that has none after it yet
    while position.hand.result is None:
        view = position.view(position.hand.turn)
        if view.seat:
            position = position.play(opponent(view, rng))
            continue
        own, options = view, appraise(view, everything=False)
        best, knock = options[0], next((o for o in options if o.move.kind is Kind.KNOCK), None)
        going_on = [option for option in options if option.move.kind not in ENDINGS] or [best]
        made = rng.choice(going_on) if rng.random() < _EXPLORING else going_on[0]
        wanted = (o for o in options if o in (best, made, knock) and o.move.kind in _HEADS)
        rows = {option: moves.add(view, option) for option in wanted}
        if knock:
            moves.results[rows[knock]] = weighed(view, knocked := position.play(knock.move))
            ends += [knocked] * (knock is best)
            if made is going_on[0] and made.move.kind is Kind.DISCARD:
                moves.choices.append((rows[made], rows[knock]))
        position = position.play(made.move)
        if best is made and made.move == TAKE:
            continue  # a take is worth the discard that follows it
        if last >= 0:
            moves.afters[last] = rows.get(best, -1)
        last = rows.get(made, -1)
    if last >= 0:
        moves.results[last] = weighed(own, position)
    return ends[0] if ends else position


def play(level: str, hands: int, rng: Random, tick: Tick) -> Moves:
    moves, opponent = Moves(), player(level)
    played = hands_in_matches(_TERMS, rng, lambda dealt: _play_hand(moves, dealt, opponent, rng))
    deque(ticking(played, hands, tick), maxlen=0)
    return moves


def solve(moves: Moves) -> tuple[Heads, float]:
    """What to add to each head; and the share of a knock's lead that is then real."""
    heads, inputs = np.array(moves.heads), np.array(moves.inputs, np.float64)
    values, results, afters = map(np.array, (moves.values, moves.results, moves.afters))
    waits, knocks = np.array(moves.choices, int).reshape(-1, 2).T
    ended = ~np.isnan(results)
    known = ended | (afters >= 0)

    def targets(now: Doubles, trust: float) -> Doubles:
        found = now
        for _ in range(_LONGEST):
            later = (now + trust * (found - now))[afters]
            found = np.where(ended, results, np.where(known, later, now))
        return found

    weights = known.astype(float)
    weights[[*waits, *knocks]] *= _CHOICE_WEIGHT
    rows = [np.flatnonzero(heads == head) for head in (PLAY_ON, KNOCK_NOW, DRAW)]
    parts = [inputs[each] for each in rows]
    ridge = _RIDGE * np.eye(inputs.shape[1])
    grams = [part.T * weights[each] @ part + ridge for each, part in zip(rows, parts, strict=True)]
    change, now = np.zeros((len(rows), inputs.shape[1])), values.astype(float)
    for _ in range(_ROUNDS):
        # A take is priced as the discard after it, and so a draw is too.
        drawn = np.where(ended, results, now[afters])
        missed = weights * (np.where(heads == DRAW, drawn, targets(now, _LAMBDA)) - values)
        for head, (each, part) in enumerate(zip(rows, parts, strict=True)):
            change[head] = np.linalg.solve(grams[head], missed[each] @ part)
            now[each] = values[each] + part @ change[head]

    claimed, real = (worths[knocks] - worths[waits] for worths in (now, targets(now, 1)))
    leading = claimed > 0
    share = real[leading].sum() / claimed[leading].sum() if leading.any() else 1
    change = np.vstack([change / UNIT, _undercuts(inputs[knocks], results[knocks] < 0)])
    return tuple(map(tuple, change.round(4).tolist())), round(float(np.clip(share, 0.1, 1)), 2)


def _undercuts(inputs: Doubles, undercut: npt.NDArray[np.bool_]) -> list[float]:
    arrays = unpack(shipped().net)
    head = np.append(arrays["value_heads"][UNDERCUT], arrays["value_heads_bias"][UNDERCUT])
    chances = 1 / (1 + np.exp(-inputs @ head))
    return logistic_fit(inputs, chances.tolist(), undercut.tolist())
