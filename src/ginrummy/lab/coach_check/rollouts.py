"""A second opinion on a graded move: play it out, and the best move too, on the same cards."""

from collections.abc import Sequence
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from ginrummy.lab.arena import play_hand
from ginrummy.lab.coach_check.hidden_hands import Sighting, likely_deadwoods, redeal
from ginrummy.lab.coach_check.record import Fault
from ginrummy.players.engine import match_chance
from ginrummy.players.levels import player
from ginrummy.rules.match import Match
from ginrummy.rules.moves import Move


class Trial(NamedTuple):
    """A move's cost, in points of an undoubled hand."""

    claimed: float
    measured: float
    error: float  # the standard error of `measured`


def roll_out(fault: Fault, seen: Sequence[Sighting], samples: int, rng: Random) -> Trial:
    """Expert finishes the hand for seat 0, against the level that was really being played."""
    position, verdict = fault.position, fault.verdict
    players = player("expert"), player(fault.opponent)

    def chance(start: Match, move: Move, seed: float) -> float:
        finished = play_hand(start.play(move), players, Random(seed))
        return match_chance(finished.rules, *finished.scores)

    targets, costs = likely_deadwoods(position, seen), []
    multiplier = position.hand.multiplier
    for _ in range(samples):
        start, seed = redeal(position, rng.choice(targets), rng), rng.random()
        lost = chance(start, verdict.best, seed) - chance(start, verdict.played, seed)
        costs.append(lost * fault.points_per_chance / multiplier)
    return Trial(verdict.loss / multiplier, fmean(costs), stdev(costs) / samples**0.5)
