"""What points are worth at a score: the change that they make to the games that a seat will win."""

import math
from typing import Any, NamedTuple

from ginrummy.kernels.arrays import Doubles
from ginrummy.kernels.inputs import NEEDS_AT, STAKES_AT, STAKES_SHOWN, TermInputs, write
from ginrummy.kernels.machine import kernel
from ginrummy.kernels.state import SeatState, Terms

Sheet = Any  # points, by game and side

_TYPICAL = (8, 20, 35, 50)
# The points in a value of 1, at a score where every point is worth the same.
UNIT = math.sqrt(sum(points**2 for points in _TYPICAL) / len(_TYPICAL))
_STANDARD_BONUS = 25
_DEADWOOD_AT_GIN = 12  # the defender's, typically
_MARGIN_AT_UNDERCUT = 3
# Hollywood's games share their hands. The match chance lies this far from that of three
# unrelated games towards that of three games that always go together.
_GAMES_IN_STEP = 0.8


class Chances(NamedTuple):
    """The chance of winning one game, under one set of terms."""

    table: Doubles  # by whether this side deals, the points that it needs, and the other's
    mean_win: int  # a win that Hollywood does not yet enter is counted as this many more to get


@kernel
def next_deals(winner_deals: int, deals: int, won: bool) -> int:
    """Whether a side deals after a scored hand."""
    return 1 - deals if winner_deals == 0 else int(won == (winner_deals > 0))


@kernel
def enter(sheet: Sheet, terms: Terms, side: int, points: int) -> None:
    """Enter a win, as `rules.scoresheet.Scoresheet.after` does."""
    opened = False
    for game in range(terms.games):
        first_entry = sheet[game][side] == 0
        if max(sheet[game][0], sheet[game][1]) < terms.target and not (first_entry and opened):
            sheet[game][side] += points
            opened |= first_entry


@kernel
def outlook(state: SeatState, chances: Chances, scored: int) -> tuple[float, float]:
    """The share of games that a seat will win, and its chance of the match, after a hand.

    `scored` is before doubling, negative for a loss, and 0 for things as they stand.
    """
    terms, sheet, deals = state.terms, state.sheet_after, state.dealt
    for game in range(terms.games):
        sheet[game][0], sheet[game][1] = state.sheet[game][0], state.sheet[game][1]
    if scored:
        enter(sheet, terms, int(scored < 0), abs(scored) * state.multiplier)
        deals = next_deals(terms.winner_deals, deals, scored > 0)
    a = b = c = 0.0
    delay = their_delay = 0
    for game in range(terms.games):
        need, their_need = terms.target - sheet[game][0], terms.target - sheet[game][1]
        chance = 1.0 * (need <= 0)
        if need > 0 and their_need > 0:
            waits, they_wait = need == terms.target, their_need == terms.target
            need, their_need = need + delay * waits, their_need + their_delay * they_wait
            chance = float(chances.table[deals, need, their_need])
            delay += chances.mean_win * waits
            their_delay += chances.mean_win * they_wait
        a, b, c = b, c, chance
    if terms.games == 1:
        return c, c
    in_step = max(min(a, b), min(max(a, b), c))
    unrelated = a * b + a * c + b * c - 2 * a * b * c
    return (a + b + c) / 3, unrelated + _GAMES_IN_STEP * (in_step - unrelated)


@kernel
def swings(state: SeatState, chances: Chances) -> tuple[float, float]:
    """How far a hand typically moves each part of the outlook."""
    games, match = outlook(state, chances, 0)
    in_games = in_match = 1e-24
    for points in _TYPICAL:
        for scored in (points, -points):
            games_after, match_after = outlook(state, chances, scored)
            in_games += (games_after - games) ** 2
            in_match += (match_after - match) ** 2
    return math.sqrt(in_games / (2 * len(_TYPICAL))), math.sqrt(in_match / (2 * len(_TYPICAL)))


@kernel
def worth(state: SeatState, chances: Chances, scored: int) -> float:
    """The value of a result. Its unit is the typical swing, so that every hand matters."""
    gain = outlook(state, chances, scored)[0] - outlook(state, chances, 0)[0]
    return gain / swings(state, chances)[0]


@kernel
def _extra_worth(state: SeatState, chances: Chances, sign: int, bonus: int, rest: int) -> float:
    usual = worth(state, chances, sign * (_STANDARD_BONUS + rest))
    return 4 * (worth(state, chances, sign * (bonus + rest)) - usual)


@kernel
def read_stakes(state: SeatState, chances: Chances) -> None:
    """Fill in the inputs that follow from the terms and the score sheet."""
    terms, at = state.terms, STAKES_AT
    for points in STAKES_SHOWN:
        for scored in (points, -points):
            # Only the departure from plain points is shown.
            state.context[at] = 2 * (worth(state, chances, scored) - scored / UNIT)
            at += 1
    for side in range(2):
        nearness, open_games = 0.0, 0
        for game in range(terms.games):
            if max(state.sheet[game][0], state.sheet[game][1]) < terms.target:
                need = terms.target - state.sheet[game][side]
                nearness += max(0, 60 - need / state.multiplier) / 30
                open_games += 1
        state.context[NEEDS_AT + side] = nearness / max(1, open_games)

    gin, undercut = terms.gin_bonus, terms.undercut_bonus
    big_gin = max(gin, terms.big_gin_bonus)
    state.big_gin_gain = worth(state, chances, big_gin + _DEADWOOD_AT_GIN)
    state.big_gin_gain -= worth(state, chances, gin + _DEADWOOD_AT_GIN)
    inputs = TermInputs(
        gin_bonus=(gin - _STANDARD_BONUS) / 10,
        undercut_bonus=(undercut - _STANDARD_BONUS) / 10,
        big_gin_extra=(big_gin - gin) / 40,
        gin_worth=_extra_worth(state, chances, 1, gin, _DEADWOOD_AT_GIN),
        their_gin_worth=_extra_worth(state, chances, -1, gin, _DEADWOOD_AT_GIN),
        undercut_worth=_extra_worth(state, chances, 1, undercut, _MARGIN_AT_UNDERCUT),
        their_undercut_worth=_extra_worth(state, chances, -1, undercut, _MARGIN_AT_UNDERCUT),
        winner_deals=terms.winner_deals / 4,
    )
    write(state.context, 0, inputs)
