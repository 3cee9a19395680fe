"""What a person could have noticed is told before the estimate, and only if it moves that."""

import re

import pytest

from ginrummy.coach.facts import reads
from ginrummy.coach.facts.base import Topic
from ginrummy.coach.reasons import reasons_for
from ginrummy.coach.verdicts import Judge
from tests.coach.positions import after, cards, said, turns

HAND = "Ah 2h 3h 4d 4h 4s Js Kd 9h 7d"


def after_throws(thrown, yours="Kc Kh Qd Td"):
    """Each side draws from the stock and throws what it drew, until you have drawn A♦."""
    pairs = list(zip(yours.split(), thrown.split(), strict=True))
    drawn = [card for pair in pairs for card in pair]
    moves = [move for card in drawn for move in ("stock", f"discard {card}")]
    computer = "Ac 2c 3c 5c Tc Jc Qs Ts 9s Jh"
    stock = " ".join([*drawn, "Ad"])
    position = after(HAND, "2d", "pass", "pass", *moves, "stock", computer=computer, stock=stock)
    return Judge(position.view(0), "expert")


def test_an_opponent_who_has_thrown_nothing_high_is_holding_high_cards():
    sign, risk, *_ = said(after_throws("8c 5s 3s 6h", "Kc Kh 8h 9d"), "discard Kd", "discard Js")
    assert sign == "Your opponent has thrown nothing above 8♣, and so may be holding high cards."
    assert re.match(r"J♠ is the riskier throw: .* \d+%", risk)


def test_cards_passed_and_thrown_make_their_neighbour_safer():
    judge = after_throws("Qh 8s 7c Ks", "Kc Kh Qd 6d")
    [seven] = cards("7d")
    read = judge.reader.of_card(seven, "melds", likely=False)
    assert read.fact.words() == (
        "Your opponent passed 6♦, and threw 7♣. So they are less likely to want 7♦."
    )
    assert judge.reader.of_card(seven, "melds", likely=True) is None


def test_a_sign_that_is_true_but_does_not_move_the_belief_is_not_told(monkeypatch):
    judge, [jack] = after_throws("8c 5s 3s 6h", "Kc Kh 8h 9d"), cards("Js")
    fixed = judge.beliefs
    monkeypatch.setattr("ginrummy.coach.reading.beliefs", lambda view: fixed)
    assert judge.reader.of_card(jack, "melds", likely=True) is None


@pytest.mark.parametrize("ordered", [True, False])
def test_signs_lead_up_to_estimates_and_none_rests_on_a_guessed_order(ordered):
    signs = set()
    for position in (at for seed in range(12) for at in turns(seed)):
        judge = Judge(position.view(position.hand.turn), "expert", ordered=ordered)
        for move in judge.ranked()[:4]:
            told = reasons_for(judge, move)
            for sign, then in zip(told, [*told[1:], None], strict=True):
                if type(sign).__module__ == reads.__name__:
                    signs.add(type(sign))
                    assert then.topic is Topic.READ or float in map(type, vars(then).values())
    assert (
        signs > {reads.Took, reads.Collecting}
        if ordered
        else signs == {reads.Took, reads.Collecting}
    )
