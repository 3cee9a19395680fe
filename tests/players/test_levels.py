"""What holds for all the heuristic players, in any position."""

from itertools import chain, combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ginrummy import deadwood
from ginrummy.lab import arena
from ginrummy.players.levels import player
from ginrummy.rules.cards import DECK, mask_of
from ginrummy.rules.hand import Hand, Phase
from ginrummy.rules.match import Match
from ginrummy.rules.melds import deadwood_after_discards
from ginrummy.rules.moves import BIG_GIN, TAKE
from ginrummy.rules.outs import PARTNERS, outs
from ginrummy.rules.variants import PRESETS
from tests.rules import brute_force
from tests.rules.helpers import HOPELESS, KNOCKER, random_hands, random_rules, stacked

LOWER_LEVELS = ["beginner", "intermediate", "advanced"]
HEURISTIC = [*LOWER_LEVELS, "baseline"]


@pytest.fixture(scope="module")
def positions():
    """From play both careless and careful, as a practice hand can pass any of it to a level."""
    return [hand for hand in chain(*random_hands(60, seed=1)) if hand.result is None]


def move_of(name, hand, seed=0):
    return player(name)(Match.at(hand).view(hand.turn), Random(seed))


def least_left(cards, taken):
    return min(deadwood_after_discards(cards, taken).values())


def check_sense(name, hand, seed):
    """Play one move, and check that it is not absurd."""
    held, move = hand.hands[hand.turn], move_of(name, hand, seed)
    after = hand.play(move)
    if BIG_GIN in hand.legal_moves:
        assert move == BIG_GIN
    elif hand.phase is Phase.DISCARD:
        least, left = least_left(held, hand.taken), deadwood(after.hands[hand.turn])
        assert least > 0 or after.result.outcome == "gin"
        assert left == least or left < deadwood(held), "it gave up a meld for nothing"
    elif TAKE in hand.legal_moves and least_left((*held, hand.pile[-1]), hand.pile[-1]) == 0:
        assert move == TAKE
    return after


@pytest.mark.parametrize("name", HEURISTIC)
def test_every_move_is_legal(name, positions):
    for seed, hand in enumerate(positions):
        assert move_of(name, hand, seed)._replace(melds=None) in hand.legal_moves


@pytest.mark.parametrize("name", LOWER_LEVELS)
def test_a_level_is_sensible_in_anybodys_position(name, positions):
    for seed, hand in enumerate(positions):
        check_sense(name, hand, seed)


@pytest.mark.parametrize("name", LOWER_LEVELS)
@settings(max_examples=100, deadline=None, derandomize=True)
@given(brute_force.crowded_decks(6), st.integers(0, 999))
def test_a_level_is_sensible_where_melds_overlap_and_gin_is_near(name, top, seed):
    rules = random_rules(Random(seed))
    hand = Hand.deal(rules, [*top, *(card for card in DECK if card not in top)], dealer=0)
    while hand.result is None:
        hand = check_sense(name, hand, seed + len(hand.history))


@pytest.mark.parametrize("name", LOWER_LEVELS)
def test_every_swap_with_the_pile_lowers_the_deadwood_so_swapping_ends(name, positions):
    swaps = 0
    for seed, hand in enumerate(positions):
        if move_of(name, hand, seed) == TAKE:
            taken = hand.play(TAKE)
            kept = taken.play(move_of(name, taken, seed)).hands[hand.turn]
            assert deadwood(kept) < max(1, deadwood(hand.hands[hand.turn]))
            swaps += 1
    assert swaps > 50


@pytest.mark.parametrize("name", HEURISTIC)
def test_a_move_is_the_same_when_the_hidden_cards_are_reshuffled(name, positions):
    rng = Random(1)
    for seed, hand in enumerate(positions[::10]):
        hidden = Match.at(hand).view(hand.turn).unseen
        swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
        other = Hand.deal(hand.rules, [swap.get(card, card) for card in hand.deck], hand.dealer)
        for action in hand.history:
            other = other.play(action.move)
        assert move_of(name, other, seed) == move_of(name, hand, seed)


@pytest.mark.parametrize("name", HEURISTIC)
def test_big_gin_is_never_overlooked(name):
    hand = stacked(KNOCKER.replace("5s", "Qc"), HOPELESS, "4c", rules=PRESETS["modern"])
    assert move_of(name, hand) == TAKE
    assert move_of(name, hand.play(TAKE)) == BIG_GIN


@pytest.mark.parametrize("rules", ["standard", "oklahoma"])
@pytest.mark.parametrize("pair", [("intermediate", "beginner"), ("advanced", "intermediate")])
def test_each_level_beats_the_one_below(pair, rules):
    """Only a coarse guard: docs/evidence.md has the margins."""
    assert arena.run(*map(player, pair), PRESETS[rules], matches=60, seed=1).wins > 30


def test_outs_and_partners_are_those_of_a_brute_force():
    rng = Random(1)
    for _ in range(30):
        held = rng.sample(DECK, 10)
        mask = mask_of(held)
        others = [card for card in DECK if card not in held]
        melding = [c for c in others if any(map(brute_force.is_meld, triples(c, held)))]
        assert outs(mask) == mask_of(melding)
        assert [c for c in others if any(p & mask == p for p in PARTNERS[c])] == melding


def triples(card, held):
    return ((card, *pair) for pair in combinations(held, 2))
