"""Remaking `coach/fitted.json`, on deals that no report uses."""

from collections.abc import Iterator
from random import Random
from statistics import fmean

import numpy as np

from ginrummy.coach.fitted import Fitted, Level, fitted
from ginrummy.coach.verdicts import Judge
from ginrummy.coach.winning import play_left
from ginrummy.lab.coach_check import knock_table
from ginrummy.lab.coach_check.figures import fitting_shift, logistic_fit
from ginrummy.lab.coach_check.record import Record
from ginrummy.lab.coach_check.rollouts import deal
from ginrummy.lab.coach_check.study import Plan, Tick, earlier_forms, play_levels
from ginrummy.players.levels import LEVELS, player
from ginrummy.players.weights import shipped_version
from ginrummy.rules.moves import Kind

_RIVALS = 4  # discards compared with the best one
_HANDS_FOR_RATES = 0.1  # as a share of those for the table


def fit(plan: Plan, seed: int, tick: Tick) -> Fitted:
    rng, chances = Random(f"fit/{seed}"), list[knock_table.Chance]()
    for _ in range(plan.fitting_hands):
        chances += knock_table.chances_to_knock(rng)
        tick()
    rates = _rates(max(2, round(_HANDS_FOR_RATES * plan.fitting_hands)), rng)
    records = list(play_levels(plan.fitting_matches, f"fit/{seed}", tick))
    usual = fmean(record.form.loss / record.form.decisions for record in records)
    *handicaps, loss_cost = (round(number, 2) for number in _strengths(records, usual))
    levels = {
        level: Level(*_defence(records, level), handicap)
        for level, handicap in zip(LEVELS, handicaps, strict=True)
    }
    table = knock_table.table(chances)
    return Fitted(shipped_version(), rates, levels, loss_cost, round(usual, 2), table)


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


def _defence(records: list[Record], level: str) -> tuple[float, float]:
    """The quotes were made with the numbers in use, so what they miss by is a change to those."""
    against, old = [r for r in records if r.opponent == level], fitted().level(level)
    shift = fitting_shift([quote for record in against for quote in record.undercuts])
    gains = [gain for record in against for gain in record.gains]
    scale = sum(gain.won for gain in gains) / sum(gain.quoted for gain in gains) if gains else 1
    return round(old.undercut_shift + shift, 1), round(old.gain_scale * scale, 2)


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
