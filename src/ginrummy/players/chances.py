"""The chance of winning a game from each score, worked out for the terms from how hands end."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ginrummy.kernels.arrays import Doubles, Floats
from ginrummy.kernels.machine import fill_chances
from ginrummy.kernels.stakes import Chances, next_deals
from ginrummy.kernels.state import MOST_POINTS, NEXT_DEALERS
from ginrummy.players.recent import Recent
from ginrummy.rules.cards import DECK
from ginrummy.rules.scoresheet import Scoresheet
from ginrummy.rules.variants import Rules

# Scored hands are counted by the knock limit, whether the dealer won, the ending, and the points
# without its bonus. Eleven melded cards are counted apart whether or not the terms reward them.
KNOCKED, UNDERCUT, GIN, ELEVEN_MELDED = range(4)
ENDINGS_SHAPE = (11, 2, 4, 100)
EVEN = 0.5

_CACHE_BYTES = 24 << 20  # four of the largest tables, or 150 for a target of 100
_CACHED_SCORES = 2048


class Stakes(NamedTuple):
    """What a hand is played for, from one seat."""

    inputs: Floats  # of the nets' own, those that follow from the terms and the score
    big_gin_gain: float
    chance: float  # of winning the match
    swing: float  # by which a hand typically moves that


StakesAt = dict[tuple[int, int, int], Stakes]  # by the seat, the dealer and the multiplier


def rough_endings() -> Doubles:
    """A guess at how hands end, to start from. It also keeps every result possible."""
    endings = np.zeros(ENDINGS_SHAPE)
    points = np.arange(ENDINGS_SHAPE[-1])
    for limit in range(len(endings)):
        knocks = 0.06 * limit
        shares = knocks, knocks / 6, 0.92 * (1 - knocks), 0.08 * (1 - knocks)
        for ending, (share, mean) in enumerate(zip(shares, (20, 3, 14, 14), strict=True)):
            odds = (points + (ending == UNDERCUT)) * np.exp(-2 * points / mean)
            endings[limit, :, ending] = share * odds / odds.sum()
    endings /= endings.sum(axis=(1, 2, 3), keepdims=True)
    return endings


def hand_odds(endings: Doubles, rules: Rules) -> Doubles:
    """The odds of a scored hand's results, by whether the dealer won and the points."""
    bonuses = 0, rules.undercut_bonus, rules.gin_bonus, rules.big_gin_bonus or rules.gin_bonus
    odds = np.zeros((2, rules.spade_multiplier * MOST_POINTS))
    for upcard in DECK:
        counts = endings[rules.knock_limit(upcard)]
        shares = counts / (counts.sum() * len(DECK))
        for ending, bonus in enumerate(bonuses):
            points = (bonus + np.arange(counts.shape[-1])) * rules.multiplier(upcard)
            odds[:, points] += shares[:, ending]
    return odds[:, : np.flatnonzero(odds.any(axis=0))[-1] + 1]


def solve(odds: Doubles, rules: Rules, edge: float = EVEN) -> Chances:
    """The chances of a side that wins the share `edge` of the scored hands."""
    wins, losses = edge * odds, (1 - edge) * odds[::-1]
    total = (wins + losses).sum(axis=1, keepdims=True)
    mean_win = round(odds.sum(axis=0) @ np.arange(odds.shape[1]))
    size = rules.target + 1 + (rules.games - 1) * mean_win
    table = np.zeros((2, size, size))
    rule = NEXT_DEALERS[rules.next_dealer]
    dealers = [[next_deals(rule, deals, won) for won in (False, True)] for deals in (0, 1)]
    fill_chances(table, wins / total, losses / total, np.array(dealers, np.int64))
    return Chances(table, mean_win)


class MatchModel:
    """How hands end in self-play, and the chances lately worked out from that."""

    def __init__(self, endings: Doubles, given: Mapping[Rules, Chances] | None = None) -> None:
        self.endings = endings
        self._given = given or {}
        self._solved: Recent[tuple[Rules, float], Chances] = Recent(
            _CACHE_BYTES, lambda chances: max(chances.table.nbytes, 1 << 16)
        )
        # A table is too large to keep for every match in play, but these are not.
        self._stakes: Recent[Scoresheet, StakesAt] = Recent(_CACHED_SCORES)

    def stakes_at(self, sheet: Scoresheet) -> StakesAt | None:
        return self._stakes.get(sheet)

    def keep_stakes(self, sheet: Scoresheet, stakes: StakesAt) -> StakesAt:
        return self._stakes.keep(sheet, stakes)

    def chances(self, rules: Rules, edge: float = EVEN) -> Chances:
        if edge == EVEN and rules in self._given:
            return self._given[rules]
        # No lock is held while solving, so that new terms hold up no other match.
        return self._solved.get((rules, edge)) or self._solved.keep(
            (rules, edge), solve(hand_odds(self.endings, rules), rules, edge)
        )
