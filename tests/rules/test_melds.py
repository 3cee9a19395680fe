from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ginrummy import CardError, deadwood, parse_cards
from ginrummy.rules.calculator import calculate
from ginrummy.rules.cards import DECK
from ginrummy.rules.melds import best_arrangement, deadwood_after_discards
from tests.rules import brute_force
from tests.rules.helpers import cases, written

decks = st.permutations(DECK) | st.integers(3, 6).flatmap(brute_force.crowded_decks)


@pytest.mark.parametrize("case", cases("deadwood"), ids=lambda case: case["id"])
def test_known_hands(case):
    cards = parse_cards(case["cards"])
    assert deadwood(cards) == case["deadwood"]
    if len(cards) == 11:
        assert calculate(cards).after_discard.deadwood == case["after_discard"]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(decks, st.sampled_from([0, 3, 7, 10, 10, 11, 11]))
def test_the_best_arrangement_equals_brute_force(deck, size):
    cards = deck[:size]
    best = best_arrangement(cards)
    assert best.deadwood == deadwood(cards) == brute_force.deadwood(cards)
    assert all(map(brute_force.is_meld, best.melds))
    assert sorted(chain(*best.melds, best.unmelded)) == sorted(cards)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(decks)
def test_deadwood_after_each_discard_equals_brute_force(deck):
    barred, *others = cards = deck[:11]
    expected = {card: brute_force.deadwood(set(cards) - {card}) for card in others}
    assert deadwood_after_discards(cards, barred) == expected


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        pytest.param("Ac 5d Th Js Qc Kd", 46, id="ace 1, courts 10"),
        pytest.param("Ah 2h 3h", 0, id="the ace is low"),
        pytest.param("Qh Kh Ah", 21, id="the ace is not high"),
        pytest.param("Kh Ah 2h", 13, id="no run round the corner"),
        pytest.param("Qc Kc Ad", 21, id="no run into the next suit"),
        pytest.param("7c 7d 7h 7s", 0, id="a set of four"),
        pytest.param("7c 7d 7h 8h 9h", 14, id="a card serves in one meld"),
        pytest.param("7c 7d 7s 7h 8h 9h", 0, id="a four gives up a card to a run"),
    ],
)
def test_melds_by_example(cards, expected):
    assert deadwood(parse_cards(cards)) == expected


@pytest.mark.parametrize(
    ("cards", "cause"),
    [(DECK[:12], "at most 11"), (DECK[:1] * 2, "Duplicate"), (["7h"], "parse_cards")],
)
def test_what_is_no_hand_is_refused(cards, cause):
    with pytest.raises(CardError, match=cause):
        deadwood(cards)


def test_the_calculator_breaks_a_meld_only_when_all_eleven_are_melded():
    result = calculate(parse_cards("Ah 2h 3h 4h 5h 9c 9d 9s Kc Kd Ks"))
    assert (str(result.discard), result.after_discard.deadwood) == ("5h", 0)
    result = calculate(parse_cards("Ah 2h 3h 4h 9c 9d 9s Kc Kd Ks 2c"))
    assert (str(result.discard), written(result.arrangement.unmelded)) == ("2c", "2c")
