from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ginrummy import deadwood
from ginrummy.coach.facts import Forced, NextHand
from ginrummy.coach.hints import hint
from ginrummy.coach.judge import Judge
from ginrummy.players.levels import LEVELS
from ginrummy.rules.moves import DEAL, STOCK, TAKE, Kind
from tests.coach.positions import THREE_MELDS, after, turns, with_other_hidden_cards


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers())
def test_a_hint_is_legal_and_the_same_whatever_the_hidden_cards(seed):
    rng = Random(seed)
    for position in turns(seed):
        seat, other = position.hand.turn, with_other_hidden_cards(position, rng)
        advice = hint(position.view(seat), "expert")
        assert advice.move in position.legal_moves
        assert hint(other.view(seat), "expert") == advice


def test_gin_is_always_the_hint():
    gins = 0
    for seed in range(40):
        for position in turns(seed):
            view = position.view(position.hand.turn)
            knocks = [move for move in view.legal if move.kind is Kind.KNOCK]
            if found := [move for move in knocks if deadwood(set(view.hand) - {move.card}) == 0]:
                assert hint(view, "expert").move in found
                gins += 1
    assert gins > 10


def test_the_card_that_gives_gin_is_taken():
    assert hint(after(f"{THREE_MELDS} Kc", "4h").view(0), "expert").move == TAKE


def test_a_forced_move_has_a_hint():
    assert hint(after(f"{THREE_MELDS} Kc", "4h", "pass", "pass").view(0), "expert") == (
        STOCK,
        [Forced()],
    )


def test_between_hands_the_hint_is_to_deal_unless_the_match_is_over():
    finished = after(f"{THREE_MELDS} Kc", "4h", "take", "knock Kc")
    assert hint(finished.view(0), "expert") == (DEAL, [NextHand(8, 100)])
    with pytest.raises(ValueError, match="no move"):
        hint(finished._replace(scores_before=(8, 0)).view(0), "expert")


def test_the_level_changes_the_chance_of_an_undercut_but_not_the_move():
    view = after(f"{THREE_MELDS} Kc", "8c", "take").view(0)
    beginner, expert = (Judge(view, level) for level in ("beginner", "expert"))
    assert 0 < beginner.undercut(beginner.best_knock()) < expert.undercut(expert.best_knock())
    assert len({hint(view, level).move for level in LEVELS}) == 1
