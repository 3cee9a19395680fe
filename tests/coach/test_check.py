"""The validation's own parts: a measurement that is wrong would vouch for a coach that is."""

from random import Random
from statistics import fmean

import pytest

from ginrummy import deadwood
from ginrummy.coach.judge import Grade, Verdict
from ginrummy.lab.coach_check.figures import (
    calibration,
    estimate,
    fitting_shift,
    mean_gap,
    noise,
    tenth,
)
from ginrummy.lab.coach_check.hidden_hands import Sighting, redeal, sighting
from ginrummy.lab.coach_check.record import Fault, Quote
from ginrummy.lab.coach_check.rollouts import Trial, roll_out
from ginrummy.lab.coach_check.timing import time_reviews
from ginrummy.rules.cards import DECK
from ginrummy.rules.moves import Move
from tests.coach.positions import THREE_MELDS, after, turns


def test_guessed_hands_fit_the_view_and_have_about_the_deadwood_asked_for():
    rng, misses = Random(0), []
    for position in (at for seed in range(8) for at in turns(seed) if at.hand.turn == 0):
        real = deadwood(position.hand.hands[1])
        guess = redeal(position, real, rng)
        hand = guess.hand
        assert guess.view(0) == position.view(0)
        assert sorted(hand.hands[0] + hand.hands[1] + hand.pile + hand.stock) == list(DECK)
        misses.append(abs(deadwood(hand.hands[1]) - real))
    assert fmean(misses) < 5


def test_rollouts_confirm_a_true_verdict_and_reject_a_false_one():
    position = after(f"{THREE_MELDS} Kc", "4h", "take")
    seen = [Sighting(sighting(position).signs, 50)]
    gin, wreck = Move.parse("knock Kc"), Move.parse("discard Td")

    def trial(played, best):
        fault = Fault(position, "advanced", Verdict(played, best, 9, Grade.BLUNDER), 100)
        return roll_out(fault, seen, 20, Random(0))

    true, false = trial(wreck, gin), trial(gin, wreck)
    assert true.measured > 2 * true.error > 0
    assert false.measured == pytest.approx(-true.measured)
    assert trial(wreck, wreck).measured == 0


def test_values_repeated_within_a_match_do_not_narrow_the_interval():
    alone, repeated = (estimate([[value] * n for value in (0, 1, 2, 5)]) for n in (1, 50))
    assert alone[:2] == pytest.approx((2, 1.96 * (14 / 3) ** 0.5 / 2))
    assert repeated[:2] == pytest.approx(alone[:2])


def test_noise_is_told_apart_from_the_error_of_the_rollouts():
    rng = Random(0)
    trials = [Trial(1, 1 + rng.gauss(0, 1.5) + rng.gauss(0, 2), 2) for _ in range(5000)]
    typical, low, high = noise(trials)
    assert 1.3 < low < typical < high < 1.7


def test_calibration_tells_honest_chances_from_bold_ones():
    rng = Random(0)
    chances = [rng.random() for _ in range(5000)]
    honest = [[Quote(chance, rng.random() < chance)] for chance in chances]
    bold = [[Quote(chance, rng.random() < 0.25 + chance / 2)] for chance in chances]
    assert mean_gap(calibration(honest, tenth)) < 0.03
    assert mean_gap(calibration(bold, tenth)) == pytest.approx(0.125, abs=0.02)


def test_the_shift_that_fits_is_the_log_of_the_odds_ratio():
    assert fitting_shift([Quote(0.5, n < 2) for n in range(10)]) == -1.4  # ln(2 / 8)


def test_each_review_is_timed():
    seconds = time_reviews(hands=3)
    assert len(seconds) == 3
    assert min(seconds) > 0
