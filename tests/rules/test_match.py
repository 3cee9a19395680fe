import pytest

from ginrummy import OKLAHOMA, STANDARD, IllegalMove
from ginrummy.rules.cards import DECK
from ginrummy.rules.habits import Habits
from ginrummy.rules.match import Match
from ginrummy.rules.moves import DEAL, TAKE
from ginrummy.rules.variants import PRESETS
from tests.rules.helpers import HOPELESS, KNOCKER, played, random_hands, stacked


def knocked(rules=STANDARD, scores=(0, 0), defender=HOPELESS):
    """Seat 0 knocks with 5 in the first turn."""
    match = Match.at(stacked(KNOCKER, defender, "Kd", "Qs", rules), scores)
    return played(match, "pass", "pass", "stock", "knock Qs")


def test_points_go_to_the_winner_of_the_hand():
    assert knocked(scores=(10, 20)).scores == (10 + 63, 20)
    undercut = knocked(scores=(10, 20), defender="6d 7d 8d 7s 8s 9s Jh Qh Kh 2d")
    assert undercut.scores == (10, 20 + 28)


@pytest.mark.parametrize(("rules", "target"), [(STANDARD, 100), (OKLAHOMA, 150)])
def test_the_match_ends_at_the_target_with_nothing_added(rules, target):
    short = knocked(rules, scores=(target - 64, 0))
    assert (short.winner, short.legal_moves) == (None, (DEAL,))
    won = knocked(rules, scores=(target - 63, 0))
    assert (won.winner, won.scores, won.legal_moves) == (0, (target, 0), ())
    with pytest.raises(IllegalMove, match="match is over"):
        won.deal(DECK)
    with pytest.raises(IllegalMove, match="match is over"):
        won.play(TAKE)


def test_the_terms_choose_the_next_dealer_except_after_the_wall():
    seen = set()
    for *_, hand in random_hands(80, seed=1):
        match = Match.at(hand)._replace(number=4)
        if match.winner is None:
            following, winner = match.deal(DECK), hand.result.winner
            rule = "wall" if winner is None else hand.rules.next_dealer
            dealer = following.hand.dealer
            assert {
                "wall": dealer == hand.dealer,
                "alternate": dealer != hand.dealer,
                "winner": dealer == winner,
                "loser": dealer != winner,
            }[rule]
            assert (following.number, following.sheet) == (5, match.sheet)
            seen.add(rule)
    assert len(seen) == 4


def test_big_gin_in_the_first_turn_counts_as_a_turn_and_a_gin():
    hand = stacked(KNOCKER.replace("5s", "Qc"), HOPELESS, "4c", rules=PRESETS["modern"])
    assert Habits().after(played(hand, "take", "biggin"), 0) == Habits(
        hands=1, turns=1, gins=1, takes=1
    )


def test_a_hand_in_play_cannot_be_dealt_away():
    match = Match.start(STANDARD, DECK, 0)
    with pytest.raises(IllegalMove, match="Finish this hand"):
        match.deal(DECK)
    with pytest.raises(IllegalMove, match="Finish this hand"):
        match.play(DEAL)


def test_habits_count_a_quick_knock_once_the_next_hand_is_dealt():
    match = knocked()
    assert match.view(1).opponent_habits == Habits()
    match = match.deal(DECK)
    assert match.view(0).opponent_habits == Habits(hands=1)
    assert match.view(1).opponent_habits == Habits(
        hands=1, turns=1, early_knocks=1, knock_deadwood=5, opening_discards=1, opening_points=10
    )


def test_habits_count_takes_and_a_knock_passed_up():
    hand = stacked("6d 7d 8d 7s 8s 9s Jh Qh Kh Ks", KNOCKER, "2d", "4c")
    hand = played(hand, "take", "discard Kh", "stock", "knock 5s")
    assert Habits(hands=2, turns=5).after(hand, 0) == Habits(
        hands=3,
        turns=6,
        held_back=1,
        takes=1,
        idle_takes=1,
        patient_discards=1,
        opening_discards=1,
        opening_points=10,
    )
    assert Habits().after(hand, 1).gins == 1
