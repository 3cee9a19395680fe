"""Whatever the coach says is true, and is said in the words that it means."""

import re
from dataclasses import astuple
from random import Random
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ginrummy import Card
from ginrummy.coach import facts
from ginrummy.coach.hints import hint
from ginrummy.coach.judge import Judge
from ginrummy.coach.reasons import MOST_REASONS, explain
from ginrummy.coach.wording import FREQUENCIES, frequency, say
from ginrummy.rules.moves import Move
from tests.coach.positions import THREE_MELDS, after, cards, finished_hand, turns
from tests.coach.recount import Recount

FAR = "2c 4c 6s 8s Ts Qs 3d 5d Kh 9h"  # a hand for the computer that is out of the way


def named(fact):
    values = [value if isinstance(value, tuple) else [value] for value in astuple(fact)]
    return {card.label for value in values for card in value if isinstance(card, Card)}


def check(view, reasons):
    assert 1 <= len(set(reasons)) == len(reasons) <= MOST_REASONS
    for fact in reasons:
        assert Recount(view).holds(fact), (fact, view)
        assert set(re.findall(r"\w+[♣♦♥♠]", say(fact))) <= named(fact)
        assert len(say(fact)) <= 90
    return set(map(type, reasons))


def check_hand(seed):
    """Hints, and the reasons against any other move that a review might have to explain."""
    rng, told = Random(seed), set()
    for position in turns(seed):
        view = position.view(position.hand.turn)
        told |= check(view, hint(view, "expert").reasons)
        judge = Judge(view, "expert")
        others = [move for move in view.legal if move != judge.best.move]
        for other in rng.sample(others, min(1, len(others))) + others[-1:]:
            told |= check(view, explain(judge, judge.best.move, other))
    finished = finished_hand(seed)
    if finished.winner is None:
        told |= check(finished.view(0), hint(finished.view(0), "expert").reasons)
    return told


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(min_value=1000))
def test_every_fact_is_true_of_its_position(seed):
    check_hand(seed)


def test_every_kind_of_fact_comes_up_and_is_true():
    untold = set(get_args(facts.Fact))
    for seed in range(300):
        untold -= check_hand(seed)
        if not untold:
            break
    assert not untold


def reasons(position, move, instead_of=None):
    judge = Judge(position.view(0), "expert")
    return list(map(say, explain(judge, Move.parse(move), instead_of and Move.parse(instead_of))))


def test_a_pair_with_a_neighbour_has_four_outs():
    position = after("Ah 2h 3h Jc Jd Jh 7c 7h 8c Ks", "As", "take", computer=FAR)
    assert reasons(position, "discard Ks") == [
        "K♠ costs 10 points and has no partner among your loose cards.",
        "Throwing K♠ keeps four outs: 6♣ 7♦ 7♠ 9♣.",
    ]
    assert "Throwing 8♣ instead gives up two outs: 6♣ 9♣." in reasons(
        position, "discard Ks", "discard 8c"
    )


def test_a_pair_is_dead_once_its_other_two_are_gone():
    moves = ["pass", "pass", "stock", "discard Qc", "stock", "discard 6s", "stock"]
    position = after("Ah 2h 3h Jc Jd Jh 6c 6d Ks As", "6h", *moves, computer=FAR, stock="Qc 9d Ac")
    assert "Two 6s are gone, so 6♣ 6♦ is a dead end." in reasons(position, "discard 6c")


def test_gin_is_announced_before_the_draw_and_after():
    position = after(f"{THREE_MELDS} Kc", "4h")
    assert reasons(position, "take") == [
        "4♥ gives you the meld A♥ 2♥ 3♥ 4♥.",
        "Taking 4♥ and knocking with K♣ is gin.",
    ]
    assert reasons(position.play(Move.parse("take")), "knock Kc") == [
        "Gin scores a bonus of 25, and cannot be undercut or laid off on."
    ]


KC, D8, D9, H6 = cards("Kc 8d 9d 6h")
OUTS = cards("7d 7s")
SENTENCES = {
    facts.NoFit(KC, False): "K♣ makes no meld with your cards.",
    facts.NoFit(KC, True): "K♣ makes no meld and would not lower your deadwood.",
    facts.Swap(H6, KC, 14, 10, True): (
        "Swapping K♣ for 6♥ cuts your deadwood from 14 to 10, low enough to knock."
    ),
    facts.Swap(D9, D8, 30, 31, False): "Swapping 8♦ for 9♦ raises your deadwood from 30 to 31.",
    facts.Swap(D9, D8, 30, 30, False): "Swapping 8♦ for 9♦ keeps your deadwood at 30.",
    facts.SlightGain(D9, 20, 18): "Taking 9♦ would only cut your deadwood from 20 to 18.",
    facts.SlightGain(D9, 20, 20): "Taking 9♦ would not lower your deadwood.",
    facts.NewOuts(H6, KC, OUTS, True): "6♥ adds two outs for gin: 7♦ 7♠.",
    facts.BetterDraws(H6, 0, 30, True): (
        "None of the 30 unseen cards would cut more deadwood than 6♥."
    ),
    facts.GinOuts(None, OUTS[:1]): "You have one out for gin: 7♦.",
    facts.KnockOuts(KC, 6, 20): "After throwing K♣, 6 of the 20 unseen cards would let you knock.",
    facts.Lone(H6): "6♥ has no partner among your loose cards.",
    facts.Spare(H6, cards("3h 4h 5h")): "You can spare 6♥: 3♥ 4♥ 5♥ is still a meld.",
    facts.Fading(D9, D8, OUTS[:1], cards("Td")): "7♦ is gone, so only 10♦ can complete 8♦ 9♦.",
    facts.Least(KC, 12): "Throwing K♣ leaves 12 deadwood, the least you can.",
    facts.Leaves(KC, 12, H6, 16): "Throwing K♣ leaves 12 deadwood; 6♥ leaves 16.",
    facts.Breaks(KC, D8, cards("7d 8d 9d"), 26): (
        "Throwing 8♦ out of 7♦ 8♦ 9♦ would leave 26 more deadwood."
    ),
    facts.Prospects(KC, 1, D8, 4): "8♦ can still join four melds, K♣ only one.",
    facts.Risky(D8, (D9,)): "The computer took 9♦, so 8♦ is risky.",
    facts.Shunned(D8, (D9,)): "The computer threw 9♦, so 8♦ is fairly safe.",
    facts.Ways(KC, 1, D8, 4): "The computer could meld 8♦ in four ways, K♣ in only one.",
    facts.Knock(KC, 7, 10): "Without K♣ you have 7 deadwood, and the limit is 10.",
    facts.Undercut(KC, 7, 0.21): "Knocking now with 7 is undercut about one time in five.",
    facts.FarFromGin(0): "Playing on leaves no outs for gin.",
    facts.Turns(1, True): "The computer has had only one turn to lower its deadwood.",
    facts.Ambush(KC, 3): "Holding 3 deadwood, you undercut any knock with 3 or more.",
    facts.Needs(1, False): "The computer needs only 1 point to win the match.",
    facts.NextHand(8, 100): "You need 8 more points to win the match, and the computer 100.",
}


@pytest.mark.parametrize(("fact", "sentence"), SENTENCES.items())
def test_wording(fact, sentence):
    assert say(fact) == sentence


def test_a_chance_is_rounded_to_a_near_frequency():
    assert FREQUENCIES[frequency(0)] == "less than one time in 40"
    assert all(frequency(n / 1000) != 1 / 75 for n in range(25, 1001))
    assert all(abs(frequency(n / 100) - n / 100) <= 0.1 for n in range(101))
