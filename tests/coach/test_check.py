"""The validation's own parts: a measurement that is wrong would vouch for a coach that is."""

from collections import Counter
from random import Random

import pytest

from ginrummy.coach import luck
from ginrummy.coach.fitted import fitted, shifted
from ginrummy.coach.review import gained
from ginrummy.lab import arena
from ginrummy.lab.coach_check import knock_table, rollouts, timing
from ginrummy.lab.coach_check.figures import (
    calibration,
    estimate,
    fitting_shift,
    logistic_fit,
    mean_gap,
    tenth,
)
from ginrummy.lab.coach_check.playouts import Playouts
from ginrummy.lab.coach_check.record import Quote
from ginrummy.lab.coach_check.report import loss_cell
from ginrummy.lab.coach_check.rollouts import Trial


def test_a_fast_playout_scores_what_the_rules_do():
    rng, scores = Random(0), set()
    for _ in range(6):
        position, judge = rng.choice(list(rollouts.self_play(rollouts.deal(rng))))
        hand, move = position.hand, rng.choice(judge.view.legal)
        stock = tuple(rng.sample(hand.stock, len(hand.stock)))
        finished = position._replace(hand=hand._replace(stock=stock)).play(move)
        for last, judge in rollouts.self_play(finished):
            finished = last.play(judge.best.move)
        playouts = Playouts(position)
        assert playouts.points_after(move, stock) == gained(finished, hand.turn)
        scores.add(playouts.points_after(move, stock) - gained(finished, hand.turn))
    assert scores == {0}  # a second playout starts afresh


def test_worse_moves_lose_points_on_the_real_cards():
    rng = Random(0)
    hands = [rollouts.try_hand(rng) for _ in range(25)]
    assert sum(trial.measured for hand in hands for trial in hand if trial.claimed > 3) > 0
    assert {trial.kind for hand in hands for trial in hand} == set(rollouts.KINDS)


@pytest.mark.parametrize(("truth", "cell"), [(5, "6.0: 5.0 ± 0.2"), (4, "6.0: 4.0 ± 0.2 ✗")])
def test_a_claim_is_marked_if_it_is_off_by_a_quarter(truth, cell):
    hands = [[Trial("draws", 6, truth + (-1) ** n), Trial("discards", 6, 99)] for n in range(100)]
    assert loss_cell(hands, 4, 8, ["draws"]) == cell


def test_the_logistic_fit_finds_a_planted_edge():
    rng = Random(0)
    rows, chances = [[1, rng.gauss(0, 1)] for _ in range(5000)], [rng.random() for _ in range(5000)]
    shifts = [0.5 - 1.2 * row[1] for row in rows]
    wins = [rng.random() < shifted(*pair) for pair in zip(chances, shifts, strict=True)]
    assert logistic_fit(rows, chances, wins) == pytest.approx([0.5, -1.2], abs=0.12)


def test_the_knock_table_sorts_chances_into_cells_and_is_silent_on_rare_ones():
    chances = [knock_table.Chance(28, 9, 0, 4), knock_table.Chance(10, 2, 5, -7)] * 10
    cells = knock_table.table([*chances, knock_table.Chance(20, 5, 2, 9)])
    assert [
        (c["stage"], c["deadwood"], c["edge"], c["advice"]) for c in cells if c["positions"]
    ] == [
        ("early", [7, 10], 4, "knock"),
        ("middle", [4, 6], None, None),
        ("late", [1, 3], -7, "wait"),
    ]
    assert len(cells) == len(fitted().knock_or_wait)


def test_values_repeated_within_a_match_do_not_narrow_the_interval():
    alone, repeated = (estimate([[value] * n for value in (0, 1, 2, 5)]) for n in (1, 50))
    assert alone[:2] == pytest.approx((2, 1.96 * (14 / 3) ** 0.5 / 2))
    assert repeated[:2] == pytest.approx(alone[:2])


def test_calibration_tells_honest_chances_from_bold_ones():
    rng = Random(0)
    chances = [rng.random() for _ in range(5000)]
    honest = [[Quote(chance, rng.random() < chance)] for chance in chances]
    bold = [[Quote(chance, rng.random() < 0.25 + chance / 2)] for chance in chances]
    assert mean_gap(calibration(honest, tenth)) < 0.03
    assert mean_gap(calibration(bold, tenth)) == pytest.approx(0.125, abs=0.02)


def test_the_shift_that_fits_is_the_log_of_the_odds_ratio():
    assert fitting_shift([Quote(0.5, n < 2) for n in range(10)]) == -1.4  # ln(2 / 8)


def test_the_time_of_a_review_covers_its_luck_and_its_words_but_not_the_play(monkeypatch):
    """The clock here moves only when one of those three things is done."""
    clock = Counter()

    def ticking(module, name):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *args: clock.update([name]) or real(*args))

    ticking(luck, "of_deal")
    ticking(timing, "say")
    ticking(arena, "play_hand")
    monkeypatch.setattr(timing, "perf_counter", clock.total)
    seconds = timing.time_reviews(hands=3)
    assert (len(seconds), clock["of_deal"], clock["play_hand"]) == (3, 3, 3)
    assert sum(seconds) == clock["of_deal"] + clock["say"] > 6
