from random import Random
from statistics import fmean

import pytest

from ginrummy import OKLAHOMA
from ginrummy.coach import luck
from ginrummy.coach.facts.luck import InStock
from ginrummy.coach.fitted import fitted
from ginrummy.coach.review import Review, gained, version
from ginrummy.coach.summary import sum_up
from ginrummy.coach.verdicts import Grade, Judge
from ginrummy.coach.winning import Form
from ginrummy.coach.wording import say
from ginrummy.lab.arena import play_hand
from ginrummy.players.levels import player
from ginrummy.rules.cards import DECK, mask_of
from ginrummy.rules.melds import least_deadwood
from ginrummy.rules.moves import Kind, Move
from tests.coach.counts import is_meld, lays_out, left, left_after_drawing
from tests.coach.positions import (
    THREE_MELDS,
    after,
    finished_hand,
    hint,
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
    assert finished.winner is None or review.chances[-1] == (finished.winner == seat)

    choices = [k for k, at in enumerate(review.positions) if len(at.view(seat).legal) > 1]
    assert [decision.step for decision in review.decisions] == choices
    for step, verdict, _ in review.decisions:
        assert str(verdict.played) == str(history[step].move)
        blind = with_other_hidden_cards(review.positions[step], Random(step))
        assert Judge(blind.view(seat), "expert").verdict(verdict.played) == verdict


@pytest.mark.parametrize("seed", SEEDS)
def test_no_loss_is_negative_and_each_from_two_points_is_flagged(seed):
    for position in turns(seed):
        view = position.view(position.hand.turn)
        judge = Judge(view, "expert")
        for move in view.legal:
            verdict = judge.verdict(move)
            assert verdict.loss >= 0
            assert (verdict.grade is Grade.BEST) == (verdict.best == move)
            assert verdict.best != move or verdict.loss == 0
            assert verdict.flagged == (verdict.loss >= 2 * view.multiplier)


def test_every_loss_counts_and_the_costliest_is_named():
    reviews = [Review(finished_hand(seed), 0, "expert") for seed in SEEDS]
    for review in reviews:
        losses = [decision.verdict.loss for decision in review.decisions]
        assert review.form == (len(losses), pytest.approx(sum(losses)))
        if worst := review.costliest:
            assert worst.verdict.loss == max(losses)
            [played] = [o for o in worst.advice().options if o.move == worst.verdict.played]
            assert (played.loss, played.reasons) == (max(losses), worst.reasons())
    assert any(0 < d.verdict.loss < 2 for review in reviews for d in review.decisions)
    assert any(review.costliest for review in reviews)


def test_the_chance_of_winning_allows_for_both_players():
    finished = after(f"{THREE_MELDS} Kc", "2s", "take", "knock Kc")

    def chance(opponent, loss):
        return Review(finished, 0, opponent, Form(300, 300 * loss)).chances[0]

    assert chance("beginner", 0.8) > chance("intermediate", 0.8) > chance("expert", 0.8)
    assert chance("advanced", 0) > chance("advanced", 0.8) > chance("advanced", 1.6)
    assert chance("friend", 1.6) == Review(finished, 0, "expert").even_chances[0]


def test_stored_reviews_are_redone_when_the_coach_is_refitted(monkeypatch):
    before = version.__wrapped__()
    monkeypatch.setattr("ginrummy.coach.review.fitted", lambda: fitted()._replace(loss_cost=99))
    assert version.__wrapped__() != before


def test_following_the_hints_loses_nothing():
    players = (lambda view, _: hint(view).move), player("advanced")
    for seed in SEEDS:
        review = Review(play_hand(next(turns(seed)), players, Random(seed)), 0, "expert")
        assert {decision.verdict.grade for decision in review.decisions} == {Grade.BEST}
        assert (review.mistakes, review.costliest) == (0, None)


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


def test_luck_is_put_in_words():
    finished = after(f"{THREE_MELDS} Kc", "Qh", "pass", "pass", "stock", "knock Kc", stock="4h")
    review = Review(finished, 0, "expert")
    assert [list(map(say, review.luck_reasons(step))) for step in (0, 1, 3)] == [
        [
            "You were dealt 7♣ 7♦ 7♠, 9♦ 10♦ J♦ and A♥ 2♥ 3♥, 10 deadwood and no outs.",
            "Your opponent was dealt no meld, 67 deadwood and five outs.",
        ],
        [],
        [
            "You drew 4♥. It made A♥ 2♥ 3♥ 4♥ and gave gin.",
            "4 of the 31 cards in the stock would give gin.",
        ],
    ]


@pytest.mark.parametrize("seed", range(6))
def test_the_words_about_luck_are_true(seed):
    review = Review(finished_hand(seed), 0, "expert")

    def least(cards):
        return least_deadwood(mask_of(cards))

    def outs(held, among):
        return {card for card in set(among) - held if least(held | {card}) < least(held)}

    dealt = review.positions[0].hand
    for held, fact in zip(map(frozenset, dealt.hands), review.luck_reasons(0), strict=True):
        assert lays_out(held, fact.melds, held.difference(*fact.melds))
        assert (fact.deadwood, fact.outs) == (left(held), len(outs(held, DECK)))
        assert {fact.upcard} - {None} == outs(held, [dealt.upcard])
    for step, before in enumerate(review.positions[:-1], 1):
        if reasons := review.luck_reasons(step):
            (drew, in_stock), hand = reasons, before.hand
            held, card = frozenset(hand.hands[hand.turn]), hand.stock[0]
            unseen = before.view(hand.turn).unseen
            assert (drew.yours, drew.card) == (hand.turn == 0, card)
            assert (drew.before, drew.after) == (left(held), left_after_drawing(held, card))
            assert not drew.meld or (is_meld(drew.meld) and set(drew.meld) - held == {card})
            assert drew.new_outs == len(outs(held | {card}, unseen) - outs(held, unseen))
            gins = sum(left_after_drawing(held, other) == 0 for other in hand.stock)
            assert in_stock == InStock(len(outs(held, hand.stock)), gins, len(hand.stock))


def test_the_words_for_a_deal_show_what_its_deadwood_hides():
    dealt = after("As Ah 2c 2d 4s 4h 5c 5d 3h 8c", "Jc", computer="Kc Kd Qc Qd 8h 8s 7h 7s 3c 3d")
    yours, theirs = map(say, luck.deal_in_words(dealt, 0))
    assert yours == "You were dealt no meld, 35 deadwood and eight outs."
    assert theirs == (
        "Your opponent was dealt no meld, 76 deadwood and 16 outs. One of them is the upcard J♣."
    )


def test_luck_counts_double_in_a_spade_hand():
    plain, spade = (after(f"{THREE_MELDS} Kc", card, rules=OKLAHOMA) for card in ("Jh", "Js"))
    assert 1.5 < luck.of_deal(spade, 0) / luck.of_deal(plain, 0) < 2.5


@pytest.mark.parametrize(
    ("numbers", "sentence"),
    [
        ((-25, -18.2, 3.9), "You played better than the score: luck −18, mistakes −4."),
        ((-25, -18, 20), "The cards were hard, with lessons in them: luck −18, mistakes −20."),
        ((-25, 18, 20), "There was more to be made of good cards: luck +18, mistakes −20."),
        ((-25, 2, 20), "There is something to learn here: luck +2, mistakes −20."),
        ((-25, -0.2, 0), "You played well, but it did not pay off: luck 0, mistakes 0."),
        (
            (30, 18, 20),
            "You put good cards to use: luck +18, and 20 more points were there to win.",
        ),
        ((30, 18, 2), "You played good cards well: luck +18, and 2 more points were there to win."),
        ((30, -18, 0.2), "You played well and beat the cards: luck −18, mistakes 0."),
        ((30, -18, 20), "You beat the cards: luck −18, and 20 more points were there to win."),
        ((30, 2, 106), "You came out ahead: luck +2, and 106 more points were there to win."),
        ((30, -18, 1, 9), "You earned it: luck −18, and 1 more point was there to win."),
        ((0, 0, 0, 0), "No hand is finished yet."),
    ],
)
def test_the_summary(numbers, sentence):
    assert sum_up(*numbers) == sentence
