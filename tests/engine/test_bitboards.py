"""The kernels' arithmetic equals the rules'."""

import random

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from ginrummy import STANDARD, deadwood, parse_cards, settle
from ginrummy.kernels import bitboards, showdown
from ginrummy.rules.cards import DECK, FULL_DECK, cards_of, mask_of
from ginrummy.rules.melds import best_arrangement, deadwood_after_discards, meldable, points
from ginrummy.rules.showdown import defend, knock_options, layoff_cards
from tests.rules.helpers import cases

seeded = settings(max_examples=400, derandomize=True, deadline=None, database=None)


@st.composite
def close_cards(draw, size):
    """Cards of a few neighbouring ranks, where melds compete for them."""
    span = draw(st.integers(-(-size // 4), 13))
    low = draw(st.integers(1, 14 - span))
    return draw(st.permutations([card for card in DECK if low <= card.rank < low + span]))[:size]


def test_known_hands():
    known = cases("deadwood")
    hands = np.array([mask_of(parse_cards(case["cards"])) for case in known])
    found = np.zeros_like(hands)
    bitboards.deadwoods(hands, found)
    assert found.tolist() == [case["deadwood"] for case in known]
    for case, hand in zip(known, hands.tolist(), strict=True):
        if "after_discard" in case:
            assert bitboards.deadwood_after_discard(hand) == case["after_discard"], case["id"]


@seeded
@given(close_cards(11))
def test_deadwood_equals_the_rules(cards):
    for hand in (cards, cards[:10], cards[:7]):
        assert bitboards.deadwood(mask_of(hand)) == deadwood(hand)
    least = min(deadwood_after_discards(cards).values())
    assert bitboards.deadwood_after_discard(mask_of(cards)) == least


@seeded
@given(close_cards(10))
def test_completions_are_the_cards_that_would_meld(cards):
    hand = mask_of(cards)
    melding = [
        card for card in DECK if card not in cards and meldable(hand | 1 << card) >> card & 1
    ]
    assert cards_of(bitboards.completions(hand)) == tuple(melding)


def knocks(count):
    """Legal knocks from crowded ranks: the knocker, the defender and some pile."""
    rng = random.Random(4)
    while count:
        low = rng.randint(1, 8)
        cards = rng.sample([card for card in DECK if low <= card.rank < low + 6], 23)
        if deadwood(cards[:10]) <= 10:
            count -= 1
            yield cards[:10], cards[10:20], cards[20:]


def test_knocks_are_declared_and_scored_as_by_the_rules():
    outcomes = set()
    for kept, defender, gone in knocks(400):
        runs, sets = showdown.declare(mask_of(kept), mask_of(gone))
        melds = best_arrangement(cards_of(runs)).melds + best_arrangement(cards_of(sets)).melds
        loose = cards_of(mask_of(kept) ^ runs ^ sets)
        default = knock_options(kept, 10, gone)[0]
        out_there = FULL_DECK & ~mask_of(kept + gone)
        assert points(mask_of(loose)) == default.deadwood
        exposure = points(showdown.layoff_cards(runs, sets, out_there))
        assert exposure == points(layoff_cards(default.melds, out_there))

        if mask_of(card for meld in melds if meld[0].rank == meld[1].rank for card in meld) != sets:
            continue  # three runs side by side were read back as sets, or the reverse
        assert showdown.defend(runs, sets, mask_of(defender)) == defend(melds, defender)[0].deadwood
        result = settle(STANDARD, DECK[0], melds, loose, defender)
        scored = showdown.knock_points(mask_of(kept), mask_of(gone), mask_of(defender), 25, 25)
        assert scored == (result.points if result.winner == "knocker" else -result.points)
        outcomes.add((result.outcome, min(2, len(result.layoffs))))
    assert len(outcomes) == 7
