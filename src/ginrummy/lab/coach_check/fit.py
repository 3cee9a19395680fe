"""Remaking `coach/fitted.json`, on deals that no report uses."""

from collections.abc import Iterator
from itertools import repeat
from random import Random
from statistics import fmean

import numpy as np

from ginrummy.coach.fitted import Fitted, Level, fitted, log_odds, save
from ginrummy.coach.verdicts import Judge
from ginrummy.coach.winning import play_left
from ginrummy.lab.coach_check import knock_table, level_heads
from ginrummy.lab.coach_check.figures import fitting_shift, logistic_fit
from ginrummy.lab.coach_check.opposed import Fork, try_losses, try_match_chances
from ginrummy.lab.coach_check.record import Record
from ginrummy.lab.coach_check.rollouts import deal
from ginrummy.lab.coach_check.study import (
    LOWER_LEVELS,
    Plan,
    Tick,
    by_level,
    earlier_forms,
    play_levels,
    ticking,
)
from ginrummy.players.levels import LEVELS, player
from ginrummy.players.weights import shipped_version
from ginrummy.rules.moves import Kind

_RIVALS = 4  # discards compared with the best one
_HANDS_FOR_RATES = 0.1  # as a share of those for the table


def fit(plan: Plan, seed: int, tick: Tick) -> None:
    """The last layers are saved first, since all the other numbers rest on them."""
    levels = dict(fitted().levels)
    for level in LOWER_LEVELS:
        moves = level_heads.play(level, plan.head_hands, Random(f"heads/{seed}/{level}"), tick)
        heads, knock_lead = level_heads.solve(moves)
        levels[level] = levels[level]._replace(heads=heads, knock_lead=knock_lead)
    save(fitted()._replace(weights=shipped_version(), levels=levels))
    levels |= {level: _stretched(level, plan, seed, tick) for level in LOWER_LEVELS}
    save(fitted()._replace(levels=levels))
    save(_the_rest(plan, seed, tick))


def _stretched(level: str, plan: Plan, seed: int, tick: Tick) -> Level:
    """Least squares, from what draws and discards were said to lose to what they lost."""
    tried = try_losses(level, Random(f"fit/opposed/{seed}/{level}"))
    hands, old = ticking(tried, plan.opposed_hands, tick), fitted().level(level)
    plain = [trial for hand in hands for trial in hand if trial.kind != "knock or not"]
    scale = sum(t.claimed * t.measured for t in plain) / (sum(t.claimed**2 for t in plain) or 1)
    return old._replace(stretch=round(float(np.clip(old.stretch * scale, 0.5, 2)), 2))


def _the_rest(plan: Plan, seed: int, tick: Tick) -> Fitted:
    rng = Random(f"fit/{seed}")
    hands = ticking(map(knock_table.chances_to_knock, repeat(rng)), plan.fitting_hands, tick)
    table = knock_table.table([chance for hand in hands for chance in hand])
    rates = _rates(max(2, round(_HANDS_FOR_RATES * plan.fitting_hands)), rng)
    records = list(play_levels(plan.fitting_matches, f"fit/{seed}", tick))
    usual = fmean(record.form.loss / record.form.decisions for record in records)
    *handicaps, loss_cost = (round(number, 2) for number in _strengths(records, usual))
    forks = by_level(try_match_chances, plan.near_hands, f"fit/near/{seed}", tick)
    *edges, sureness = (round(number, 2) for number in _near_the_target(forks))
    levels = {
        level: _defending(records, level)._replace(handicap=handicap, later_edge=edge)
        for level, handicap, edge in zip(LEVELS, handicaps, edges, strict=True)
    }
    return Fitted(shipped_version(), rates, levels, loss_cost, round(usual, 2), sureness, table)


def _judged(rng: Random) -> Iterator[Judge]:
    """The decisions of a hand between any two levels."""
    position, players = deal(rng), [player(rng.choice(list(LEVELS))) for _ in range(2)]
    while position.hand.result is None:
        view = position.view(position.hand.turn)
        yield Judge(view, "expert")
        position = position.play(players[view.seat](view, rng))


def _rates(hands: int, rng: Random) -> dict[str, float]:
    """Least squares: the gap between two discards, from the gaps between their measures."""
    names, rows, gaps = list[str](), [], []
    for judge in (judge for _ in range(hands) for judge in _judged(rng)):
        options = [o for o in judge.plausible if o.move.kind is Kind.DISCARD][: 1 + _RIVALS]
        measures = [judge.outlook(option.move.card).measures for option in options]
        for option, other in zip(options[1:], measures[1:], strict=True):
            names = [f"{topic}: {name}" for topic, name in other]
            rows.append([measures[0][key] - other[key] for key in other])
            gaps.append(options[0].points - option.points)
    rates = np.linalg.lstsq(np.array(rows), np.array(gaps), rcond=None)[0]
    return dict(zip(names, rates.round(3).tolist(), strict=True))


def _defending(records: list[Record], level: str) -> Level:
    """The quotes were made with the numbers in use, so what they miss by is a change to those."""
    against, old = [r for r in records if r.opponent == level], fitted().level(level)
    undercuts = fitting_shift([quote for record in against for quote in record.undercuts])
    gins = fitting_shift([quote for record in against for quote in record.gins])
    knocks = [quote for record in against for quote in record.knocks]
    rows = [[1, log_odds(quote.chance)] for quote in knocks]
    shift, slope = logistic_fit(rows, [q.chance for q in knocks], [q.happened for q in knocks])
    return old._replace(
        undercut_shift=round(old.undercut_shift + undercuts, 1),
        gin_shift=round(old.gin_shift + gins, 1),
        knock_shift=round(old.knock_shift * (1 + slope) + shift, 2),
        knock_slope=round(old.knock_slope * (1 + slope), 2),
    )


def _strengths(records: list[Record], usual: float) -> list[float]:
    """Each level's handicap, and then the cost of a point lost per decision."""
    rows, chances, wins = [], [], []
    for record, earlier in zip(records, earlier_forms(records), strict=True):
        for moment in record.moments:
            rate, left = earlier.plus(moment.form).rate(usual), play_left(moment.sheet)
            rows.append([*(left * (level == record.opponent) for level in LEVELS), -left * rate])
            chances.append(moment.even_chance)
            wins.append(record.won)
    return logistic_fit(rows, chances, wins)


def _near_the_target(forks: dict[str, list[list[Fork]]]) -> list[float]:
    """Each level's edge in the later hands, and then how far to trust the engine's log-odds."""
    rows, chances, wins = [], [], []
    for level, hands in forks.items():
        for ending in (each for hand in hands for fork in hand for each in (fork.best, fork.other)):
            edges = (ending.play_left * (each == level) for each in LEVELS)
            rows.append([*edges, log_odds(ending.engines)])
            chances.append(ending.engines)
            wins.append(ending.won)
    *edges_found, extra = logistic_fit(rows, chances, wins)
    return [*edges_found, 1 + extra]
