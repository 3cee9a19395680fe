"""Each player does what its description says."""

from collections import Counter
from random import Random

import pytest

from ginrummy import house_rules, parse_cards
from ginrummy.players.levels import player
from ginrummy.rules.match import Match
from ginrummy.rules.moves import Action, Kind
from tests.rules.helpers import card, played, stacked

OTHER = "Ad 2d Ac 2c As 3d 3c 4c 8d Qd"
TWO_MELDS = "Ah 2h 3h 5d 5h 5s"


def drawn(held, last, **changes):
    """The view of a player who has just drawn `last` from the stock."""
    hand = played(stacked(held, OTHER, "6d", last), "pass", "pass", "stock")
    return Match.at(hand).view(0)._replace(**changes)


def moves(name, view):
    """How often in a hundred each move is played."""
    return Counter(str(player(name)(view, Random(seed))) for seed in range(100))


def test_beginner_clings_to_a_dead_pair_of_kings_and_advanced_gives_it_up():
    view = drawn(f"{TWO_MELDS} Kc Kd 9s 7c", "2s", pile=parse_cards("Kh Ks 6d"))
    assert moves("beginner", view)["discard 9s"] > 50
    assert set(moves("advanced", view)) == {"discard Kc", "discard Kd"}


def test_beginner_throws_a_lone_high_card_before_a_low_one():
    hand = stacked("8c 8d 8h Ah 2h 3h Ad 3d 4d Tc", "2c 3c 4c 5c 6c 7c 9c Jc Qc Kc", "6d", "Kh")
    view = Match.at(played(hand, "pass", "pass", "stock")).view(0)
    assert set(moves("beginner", view)) == {"discard Kh", "discard Tc"}


def test_beginner_does_not_sit_on_three_melds():
    assert set(moves("beginner", drawn(f"{TWO_MELDS} Jc Js Jh 3s", "Kd"))) == {"knock Kd"}


@pytest.mark.parametrize(("preset", "knocks"), [("standard", 0), ("classic", 100)])
def test_advanced_knocks_more_freely_where_the_bonuses_are_low(preset, knocks):
    view = drawn(f"{TWO_MELDS} Jc Js Jh 6s", "Kd", stock=10, rules=house_rules(preset))
    assert moves("advanced", view)["knock Kd"] == knocks


def test_intermediate_remembers_only_the_latest_discards():
    held = f"{TWO_MELDS} Kc Kd 9s 7c"
    lately = drawn(held, "2s", pile=parse_cards("6d 6c Jh 4d Kh Ks"))
    long_ago = drawn(held, "2s", pile=parse_cards("Kh Ks 6d 6c Jh 4d"))
    assert moves("intermediate", lately)["discard 9s"] < 30
    assert moves("intermediate", long_ago)["discard 9s"] > 45


def test_only_advanced_avoids_feeding_a_pickup():
    view = drawn(f"{TWO_MELDS} Kc 9s 7c 4d", "2s")
    warned = view._replace(pickups=parse_cards("Kh Ks"))
    assert moves("advanced", view)["discard Kc"] > 75
    assert moves("advanced", warned)["discard Kc"] == 0
    assert moves("intermediate", warned) == moves("intermediate", view)


@pytest.mark.parametrize(
    ("name", "early", "late"),
    [
        ("beginner", range(30, 70), range(30, 70)),
        ("intermediate", [100], [100]),
        ("advanced", [100], [0]),
        ("baseline", [100], [100]),
    ],
)
def test_when_a_knock_with_nine_is_made(name, early, late):
    view = drawn(f"{TWO_MELDS} Jc Js Jh 9s", "Kd")
    assert moves(name, view)["knock Kd"] in early
    assert moves(name, view._replace(stock=10))["knock Kd"] in late


@pytest.mark.parametrize(("upcard", "move"), [("5c", "take"), ("Js", "take"), ("2s", "pass")])
def test_baseline_takes_only_a_card_that_melds_at_once(upcard, move):
    view = Match.at(stacked(f"{TWO_MELDS} Ks Qs 9c 7h", OTHER, upcard)).view(0)
    assert set(moves("baseline", view)) == {move}


def test_baseline_discards_to_the_least_deadwood_and_breaks_ties_at_random():
    view = drawn(f"{TWO_MELDS} Kc Kd 9s 7c", "Th")
    assert set(moves("baseline", view)) == {"discard Kc", "discard Kd", "discard Th"}


def test_baseline_never_undoes_an_exchange():
    view = drawn(f"{TWO_MELDS} Kc 8s 9s 7c", "4h")
    earlier = Action(0, Kind.STOCK, card("Kc")), Action(0, Kind.DISCARD, card("4h"))
    assert set(moves("baseline", view)) == {"discard Kc"}
    assert set(moves("baseline", view._replace(history=earlier + view.history))) == {"discard 9s"}
