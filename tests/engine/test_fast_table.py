"""The table that training plays at equals the rules, and shows a seat what its view does."""

import numpy as np
import pytest

from ginrummy.kernels.mind import STAKES_AT
from ginrummy.kernels.policy import weigh
from ginrummy.lab.training import table as fast
from ginrummy.lab.training.chances import match_chances
from ginrummy.lab.training.matches import MOST_POINTS, new_room
from ginrummy.lab.training.partners import GREEDY
from ginrummy.lab.training.styles import choose
from ginrummy.players.engine import read_view, shipped
from ginrummy.rules.cards import Card, mask_of
from ginrummy.rules.habits import Habits
from ginrummy.rules.hand import Phase
from ginrummy.rules.match import Match
from ginrummy.rules.melds import deadwood_after_discards, meldable
from ginrummy.rules.moves import TAKE, Kind, Move
from ginrummy.rules.showdown import knock_options
from ginrummy.rules.variants import VARIANTS
from tests.rules.helpers import positions, random_hands, stacked

KINDS = list(Kind)


def follow(hands):
    """Play a hand's positions at the fast table, giving both versions of each."""
    room = new_room(0, 1)
    table = room.tables[list(VARIANTS.values()).index(hands[0].rules)]
    table["deck"], table["dealer"] = hands[0].deck, hands[0].dealer
    fast.deal(table, room.minds)
    for hand in hands:
        if hand.history:
            action = hand.history[-1]
            fast.play(table, room.minds, KINDS.index(action.kind), int(action.move.card or 0))
        assert table["over"] == (hand.result is not None)
        yield hand, table, room


def options(mind):
    return {
        Move(KINDS[kind], Card(card) if KINDS[kind] in (Kind.DISCARD, Kind.KNOCK) else None)
        for kind, card in zip(mind["kind"][: mind["options"]], mind["card"], strict=False)
    }


def test_hands_unfold_as_by_the_rules():
    weights, outcomes = shipped(), set()
    for hands in random_hands(120, seed=5):
        for hand, table, room in follow(hands):
            if hand.result:
                break
            mind = room.minds[hand.turn]
            assert (table["turn"], table["pile"]) == (hand.turn, mask_of(hand.pile))
            weigh(weights.net, mind, True)
            assert options(mind) == set(hand.legal_moves)

            view = Match(hand).view(hand.turn)
            assert mind["unseen"] == mask_of(view.unseen)
            assert mind["pickups"] == mask_of(view.pickups)
            assert mind["exposed"] == mask_of(view.exposed)
            served = read_view(view, weights)
            weigh(weights.net, served, True)
            assert (served["states"] == mind["states"]).all()
            assert (served["context"][:STAKES_AT] == mind["context"][:STAKES_AT]).all()

        result = hand.result
        outcomes.add(result.outcome)
        for seat in (0, 1):
            habits = np.zeros(len(Habits._fields), np.int64)
            fast.count_habits(table, room.minds, seat, habits)
            assert Habits(*habits) == Habits().after(hand, seat)
            # Between two equally good arrangements, the two may choose differently.
            if result.knocker is None or len(knock_options(hand.hands[result.knocker], 10)) == 1:
                points = result.points if result.winner == seat else -result.points
                assert fast.points_for(table, room.minds, seat) == points
    assert len(outcomes) == 4


def test_fifty_draws_from_the_pile_end_the_hand():
    class Magpie:
        def choice(self, legal):
            return legal[0]

        def random(self):
            return 1

    start = stacked("Ac 3c 5c 7c 9c Jc Kc 2d 4d 6d", "Ah 3h 5h 7h 9h Jh Kh 2s 4s 6s", "8d")
    *_, (hand, table, _) = follow(list(positions(start, Magpie())))
    assert (len(hand.stock), table["pile_draws"], table["over"]) == (31, 50, True)


def test_the_greedy_partner_plays_like_the_baseline():
    net, knocks = shipped().net, 0
    for hands in random_hands(30, seed=6):
        for hand, table, room in follow(hands[:-1]):
            kind, card, _ = choose(
                net, room.minds[hand.turn], GREEDY[()], table["limit"], room.dice
            )
            held = hand.hands[hand.turn]
            if hand.phase is Phase.DISCARD:
                left = deadwood_after_discards(held, hand.taken)
                assert left[card] == min(left.values())
                assert (KINDS[kind] is Kind.KNOCK) == (left[card] <= hand.knock_limit)
                knocks += KINDS[kind] is Kind.KNOCK
            elif TAKE in hand.legal_moves:
                top = 1 << hand.pile[-1]
                assert (KINDS[kind] is Kind.TAKE) == bool(meldable(mask_of(held) | top) & top)
    assert knocks > 5


def test_match_chances_follow_from_the_results_of_hands():
    tally = np.zeros(2 * MOST_POINTS + 1)
    tally[[MOST_POINTS + 50, MOST_POINTS, MOST_POINTS - 50]] = 3, 9, 1
    chances = match_chances(tally)
    assert chances[50, 1] == pytest.approx(0.75)
    assert chances[100, 100] == pytest.approx(0.75**2 + 2 * 0.75**2 * 0.25)
    assert (chances[0, 7], chances[7, 0]) == (1, 0)
