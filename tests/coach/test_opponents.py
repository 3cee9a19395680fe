"""The coach knows whom you are playing."""

from itertools import islice
from random import Random
from statistics import fmean

import numpy as np
import pytest

from ginrummy.coach import opponents
from ginrummy.coach.counting import is_near
from ginrummy.coach.fitted import fitted
from ginrummy.coach.hints import advise
from ginrummy.coach.reasons import explain
from ginrummy.coach.verdicts import Judge
from ginrummy.coach.wording import say
from ginrummy.kernels.arrays import BLOCK
from ginrummy.kernels.net import KNOCK_NOW, PLAY_ON
from ginrummy.kernels.stakes import UNIT
from ginrummy.lab.coach_check.level_heads import Moves, solve
from ginrummy.lab.coach_check.opposed import try_losses
from ginrummy.rules.moves import Kind
from tests.coach.positions import turns


@pytest.fixture(scope="module")
def knocks():
    """Views in which a knock short of gin is weighed against playing on."""
    views = (at.view(at.hand.turn) for seed in range(60) for at in turns(seed))
    judges = (Judge(view, "expert") for view in views if view.stock > 6)
    return [j.view for j in judges if j.best_of(Kind.KNOCK) and j.best_of(Kind.DISCARD)]


def waiting_gains(judge):
    return judge.loss(judge.best_of(Kind.KNOCK)) - judge.loss(judge.best_of(Kind.DISCARD))


@pytest.mark.parametrize("level", ["beginner", "intermediate"])
def test_against_a_weak_level_some_knocks_become_waits_and_the_level_is_the_reason(knocks, level):
    judges = [Judge(view, level) for view in knocks]
    changed = [j for j in judges if waiting_gains(j) > 1 and waiting_gains(j.against_expert) < -2]
    told = [explain(j, j.best.move, j.best_of(Kind.KNOCK)) for j in changed]
    named = [level.title() in " ".join(map(say, reasons)) for reasons in told]
    assert named and all(n or is_near(j.view) for n, j in zip(named, changed, strict=True))
    cards = [judge.best_of(Kind.KNOCK).card for judge in judges]
    chances = [
        (j.undercut(c), j.against_expert.undercut(c)) for j, c in zip(judges, cards, strict=True)
    ]
    assert 2 * fmean(own for own, _ in chances) < fmean(usual for _, usual in chances)


def test_the_level_does_not_reorder_the_discards(knocks):
    for view in knocks:
        ranked = (Judge(view, level).plausible for level in ("intermediate", "expert"))
        own, usual = ([o.move for o in each if o.move.kind is Kind.DISCARD] for each in ranked)
        assert own == usual


def test_a_person_is_taken_to_be_expert(knocks):
    assert all(advise(view, "friend") == advise(view, "expert") for view in knocks[:10])


def test_layers_fitted_to_other_weights_are_not_used(monkeypatch):
    assert opponents.weights_against("beginner") is not None
    monkeypatch.setattr(opponents, "fitted", lambda: fitted()._replace(weights="others"))
    assert opponents.weights_against("beginner") is None


def test_the_fit_finds_a_planted_edge_and_passes_it_back_to_earlier_moves():
    """Waiting is always followed by a knock, which wins 6 more than the net says."""
    rng, pairs = Random(0), range(0, 8000, 2)
    moves = Moves(
        heads=[PLAY_ON, KNOCK_NOW] * len(pairs),
        inputs=[[0] * BLOCK + [1]] * 8000,
        values=[10] * 8000,
        results=[result for _ in pairs for result in (np.nan, rng.gauss(16, 10))],
        afters=[after for at in pairs for after in (at + 1, -1)],
    )
    heads, _ = solve(moves)
    assert [UNIT * head[-1] for head in heads[:3]] == pytest.approx([6, 6, 0], abs=0.5)


def test_moves_called_costly_against_intermediate_do_cost_points():
    hands = islice(try_losses("intermediate", Random(0)), 120)
    assert fmean(trial.measured for hand in hands for trial in hand if trial.claimed > 4) > 2
