from random import Random
from statistics import fmean

import pytest

from ginrummy import OKLAHOMA
from ginrummy.coach import luck
from ginrummy.coach.hints import hint
from ginrummy.coach.judge import THRESHOLDS, Grade, Judge
from ginrummy.coach.review import Review, gained
from ginrummy.coach.summary import sum_up
from ginrummy.lab.arena import play_hand
from ginrummy.players.engine import match_chance
from ginrummy.players.levels import player
from ginrummy.rules.moves import Kind, Move
from tests.coach.positions import (
    THREE_MELDS,
    after,
    finished_hand,
    turns,
    with_other_hidden_cards,
)

SEEDS = range(12)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_review_grades_each_unforced_decision_from_the_view_alone(seed):
    finished, seat = finished_hand(seed), seed % 2
    review, history = Review(finished, seat, "expert"), finished.hand.history
    assert review.positions[-1] == finished
    assert len(review.positions) == len(review.chances) == len(review.lucks) == len(history) + 1
    assert all(0 <= chance <= 1 for chance in review.chances)
    scores = finished.scores
    assert review.chances[-1] == match_chance(finished.rules, scores[seat], scores[1 - seat])

    choices = [k for k, at in enumerate(review.positions) if len(at.view(seat).legal) > 1]
    assert [decision.step for decision in review.decisions] == choices
    for step, verdict, _ in review.decisions:
        assert str(verdict.played) == str(history[step].move)
        blind = with_other_hidden_cards(review.positions[step], Random(step))
        assert Judge(blind.view(seat), "expert").verdict(verdict.played) == verdict


@pytest.mark.parametrize("seed", SEEDS)
def test_no_loss_is_negative_and_only_one_beyond_the_noise_is_a_mistake(seed):
    for position in turns(seed):
        view = position.view(position.hand.turn)
        judge, noise = Judge(view, "expert"), THRESHOLDS[Grade.INACCURACY] * view.multiplier
        for move in view.legal:
            verdict = judge.verdict(move)
            assert verdict.loss >= 0
            assert (verdict.grade is Grade.BEST) == (verdict.best == move)
            assert verdict.best != move or verdict.loss == 0
            assert verdict.mistake == (verdict.loss if verdict.loss >= noise else 0)


def test_following_the_hints_loses_nothing():
    players = (lambda view, _: hint(view, "expert").move), player("advanced")
    for seed in SEEDS:
        review = Review(play_hand(next(turns(seed)), players, Random(seed)), 0, "expert")
        assert {decision.verdict.grade for decision in review.decisions} == {Grade.BEST}
        assert review.mistakes == 0


def test_wrecking_a_hand_that_has_gin_is_a_blunder_and_passing_it_up_is_never_best():
    judge = Judge(after(f"{THREE_MELDS} Kc", "4h", "take").view(0), "expert")
    verdict = judge.verdict(Move.parse("discard Td"))
    assert (str(verdict.best), verdict.grade) == ("knock Kc", Grade.BLUNDER)
    assert str(judge.verdict(Move.parse("discard Kc")).best) == "knock Kc"


def test_every_way_to_go_gin_is_best():
    judge = Judge(after("Ah 2h 3h 4h 7c 7d 7s 9d Td Jd", "Qd", "take").view(0), "expert")
    for card in ("Ah", "4h", "9d"):
        assert judge.verdict(Move.parse(f"knock {card}"))[2:] == (0, Grade.BEST)


def test_a_hand_in_play_is_not_reviewed():
    with pytest.raises(ValueError, match="once it is over"):
        Review(next(turns(0)), 0, "expert")


@pytest.mark.parametrize("seed", SEEDS)
def test_luck_averages_exactly_zero_over_what_could_have_come(seed):
    dealt, *later = turns(seed)
    swapped = dealt._replace(hand=dealt.hand._replace(hands=dealt.hand.hands[::-1]))
    assert luck.of_deal(dealt, 0) == -luck.of_deal(swapped, 0) != 0

    position = Random(seed).choice([at for at in later if Move(Kind.STOCK) in at.legal_moves])
    stock, lucks = position.hand.stock, []
    for cut in range(len(stock)):
        other = position._replace(hand=position.hand._replace(stock=stock[cut:] + stock[:cut]))
        lucks.append(luck.of_draw(other, 0))
        assert luck.of_draw(other, 1) == -lucks[-1]
    assert fmean(lucks) == pytest.approx(0, abs=1e-6)


def test_good_cards_are_good_luck_for_whoever_gets_them():
    moves = ("pass", "pass", "stock", "knock Kc")
    finished = after(f"{THREE_MELDS} Kc", "Qh", *moves, stock="4h")
    yours, theirs = Review(finished, 0, "expert").lucks, Review(finished, 1, "expert").lucks
    assert [points > 0 for points in yours] == [True, False, False, True, False]
    assert [points < 0 for points in theirs] == [True, False, False, True, False]
    assert (gained(finished, 0), gained(finished, 1)) == (92, -92)


def test_luck_counts_double_in_a_spade_hand():
    plain, spade = (after(f"{THREE_MELDS} Kc", card, rules=OKLAHOMA) for card in ("Jh", "Js"))
    assert 1.5 < luck.of_deal(spade, 0) / luck.of_deal(plain, 0) < 2.5


@pytest.mark.parametrize(
    ("numbers", "sentence"),
    [
        ((-25, -18.2, 3.9), "You played better than the score: luck −18, mistakes −4."),
        ((-25, -18, 20), "Bad cards and mistakes both cost you: luck −18, mistakes −20."),
        ((-25, 18, 20), "You had the cards, but let them slip: luck +18, mistakes −20."),
        ((-25, 2, 20), "Your mistakes cost you: luck +2, mistakes −20."),
        ((-25, -0.2, 0), "You played well, but it did not pay off: luck 0, mistakes 0."),
        ((30, 18, 20), "Good cards covered your mistakes: luck +18, mistakes −20."),
        ((30, 18, 2), "You played good cards well: luck +18, mistakes −2."),
        ((30, -18, 2), "You played well and beat the cards: luck −18, mistakes −2."),
        ((30, -18, 20, 9), "You earned it: luck −18, mistakes −20."),
        ((0, 0, 0, 0), "No hand is finished yet."),
    ],
)
def test_the_summary(numbers, sentence):
    assert sum_up(*numbers) == sentence
