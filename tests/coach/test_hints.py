from random import Random

import pytest

from ginrummy import deadwood, house_rules
from ginrummy.coach.facts.draws import Forced
from ginrummy.coach.facts.endings import BigGin
from ginrummy.coach.facts.score import NextHand
from ginrummy.coach.hints import Choice, advise
from ginrummy.coach.reasons import reasons_for
from ginrummy.coach.verdicts import Grade, Judge
from ginrummy.coach.wording import say
from ginrummy.rules.match import Match
from ginrummy.rules.moves import BIG_GIN, DEAL, STOCK, TAKE, Kind, Move
from tests.coach.positions import (
    THREE_MELDS,
    after,
    described,
    hint,
    turns,
    with_other_hidden_cards,
)


def best(move, reason):
    return Choice(move, 0, Grade.BEST, [reason])


@pytest.mark.parametrize("seed", range(8))
def test_advice_ranks_every_legal_move_and_is_the_same_whatever_the_hidden_cards(seed):
    rng = Random(seed)
    for position in list(turns(seed))[::3]:
        view, other = position.view(position.hand.turn), with_other_hidden_cards(position, rng)
        options, holds = advice = advise(view, "expert")
        assert advise(other.view(view.seat), "expert") == advice
        assert sorted(option.move for option in options) == sorted(view.legal)
        assert options[0].move == Judge(view, "expert").best.move
        losses = [option.loss for option in options]
        assert losses == sorted(losses) and losses[0] == 0
        assert set(holds) == set(view.unseen)
        assert 0 <= min(holds.values()) <= max(holds.values()) <= 1
        assert sum(holds.values()) == pytest.approx(10 - len(view.pickups), abs=0.05)


def test_the_map_of_the_opponents_hand_beats_an_even_spread():
    misses = even_misses = 0
    for seed in range(12):
        position = list(turns(seed))[-1]
        view, real = position.view(position.hand.turn), position.hand.hands[1 - position.hand.turn]
        holds = advise(view, "expert").holds
        even = sum(holds.values()) / len(holds)
        misses += sum((chance - (card in real)) ** 2 for card, chance in holds.items())
        even_misses += sum((even - (card in real)) ** 2 for card in holds)
    assert misses < even_misses


def test_the_best_discard_is_not_argued_against_breaking_a_meld():
    judge = described("Ac Ad Ah 2c 2d 7d 7h 8d Td Ts Qc", "Kc")
    assert "A♠" not in " ".join(map(say, reasons_for(judge, judge.best.move)))


def test_gin_is_always_the_hint():
    gins = 0
    for seed in range(40):
        for position in turns(seed):
            view = position.view(position.hand.turn)
            knocks = [move for move in view.legal if move.kind is Kind.KNOCK]
            if found := [move for move in knocks if deadwood(set(view.hand) - {move.card}) == 0]:
                assert hint(view).move in (*found, BIG_GIN)
                gins += 1
    assert gins > 10


def test_the_card_that_gives_gin_is_taken():
    assert hint(after(f"{THREE_MELDS} Kc", "4h").view(0)).move == TAKE


def test_a_forced_move_has_a_hint():
    view = after(f"{THREE_MELDS} Kc", "4h", "pass", "pass").view(0)
    assert hint(view) == best(STOCK, Forced())


def test_between_hands_the_hint_is_to_deal_unless_the_match_is_over():
    finished = after(f"{THREE_MELDS} Kc", "4h", "take", "knock Kc")
    assert hint(finished.view(0)) == best(DEAL, NextHand(8, 100, None))
    assert [option.move for option in advise(finished.view(0), "expert").options] == [DEAL]
    with pytest.raises(ValueError, match="no move"):
        hint(Match.at(finished.hand, (8, 0)).view(0))


def test_big_gin_is_the_hint_and_plain_gin_loses_the_difference():
    rules = house_rules("oklahoma", gin_bonus=20, big_gin_bonus=31)
    offered = after(
        "Ah 2h 3h 4h 7c 7d 7h 9s Ts Js", "8s", computer="2c 4c 6c 8d Td Qd 3d 5d Kh 9h", rules=rules
    )
    assert hint(offered.view(0)).move == TAKE
    view = offered.play(TAKE).view(0)
    assert hint(view) == best(BIG_GIN, BigGin(62, 40))
    assert Judge(view, "expert").verdict(Move.parse("knock Ah"))[1:3] == (BIG_GIN, 22)


def test_a_hollywood_match_goes_on_after_its_first_game():
    rules = house_rules("hollywood", target=50)
    finished = after(f"{THREE_MELDS} Kc", "4h", "take", "knock Kc", rules=rules)
    assert hint(finished.view(0)) == best(DEAL, NextHand(50, 50, 2))
