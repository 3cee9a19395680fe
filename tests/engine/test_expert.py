import os
import subprocess
import sys
from itertools import chain
from random import Random

import pytest

from ginrummy import OKLAHOMA, STANDARD, house_rules
from ginrummy.lab.arena import play_match
from ginrummy.players import engine, expert
from ginrummy.players.weights import SHIPPED
from ginrummy.rules.hand import Hand, Phase
from ginrummy.rules.match import Match
from ginrummy.rules.melds import deadwood_after_discards
from ginrummy.rules.moves import BIG_GIN, STOCK, TAKE, Kind, Move
from tests.rules.helpers import HOPELESS, KNOCKER, card, played, random_hands, random_rules, stacked
from tests.rules.test_view import seen_by


def views(count, seed):
    hands = [hand for hand in chain(*random_hands(count, seed)) if hand.result is None]
    return [Match.at(hand).view(hand.turn) for hand in hands]


@pytest.mark.parametrize("rules", [STANDARD, OKLAHOMA])
def test_reshuffling_the_hidden_cards_never_changes_a_move(rules):
    rng, changed = Random(1), 0
    for finished in chain(*(play_match(rules, [expert.choose] * 2, str(n)) for n in range(3))):
        dealt = finished.hand
        hand = Hand.deal(rules, dealt.deck, dealt.dealer)
        for action in dealt.history:
            seat = hand.turn
            hidden = sorted(set(hand.deck) - seen_by(hand, seat))
            swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
            other = Hand.deal(rules, [swap.get(card, card) for card in hand.deck], hand.dealer)
            for earlier in hand.history:
                other = other.play(earlier.move)
            real, reshuffled = (finished._replace(hand=h).view(seat) for h in (hand, other))
            move = expert.choose(real, Random(7))
            # The other seat thinks in between, as it does in a server's thread.
            engine.appraise(Match.at(stacked(KNOCKER, HOPELESS, "Kc")).view(0))
            assert expert.choose(reshuffled, Random(7)) == move
            changed += set(other.hands[1 - seat]) != set(hand.hands[1 - seat])
            hand = hand.play(action.move)
    assert changed > 200


def test_any_position_gets_a_legal_move_and_sane_values():
    for view in views(30, seed=8):
        assert expert.choose(view, Random(0)) in view.legal
        options = engine.appraise(view)
        assert {option.move for option in options} == set(view.legal)
        assert all(abs(o.points) < 500 and 0 <= o.undercut <= 1 for o in options)


def test_values_do_not_depend_on_what_was_weighed_before():
    some = views(4, seed=9)
    assert [*map(engine.appraise, some)] == [*map(engine.appraise, some[::-1])][::-1]


def test_gin_is_taken_from_the_pile_and_declared():
    hand = stacked(KNOCKER, HOPELESS, "Qc")
    assert expert.choose(Match.at(hand).view(0), Random(0)) == TAKE
    assert expert.choose(Match.at(played(hand, "take")).view(0), Random(0)) == Move.parse(
        "knock 5s"
    )


def test_near_ties_are_broken_at_random():
    varied = sum(len({expert.choose(v, Random(n)) for n in range(8)}) > 1 for v in views(10, 3))
    assert varied > 10


@pytest.fixture(scope="module")
def knockable():
    """Hands of Expert's own play in which the seat to move may knock, short of gin."""
    hands = []
    for match in chain(*(play_match(STANDARD, [expert.choose] * 2, str(n)) for n in range(12))):
        hand = Hand.deal(STANDARD, match.hand.deck, match.hand.dealer)
        for action in match.hand.history:
            if hand.phase is Phase.DISCARD:
                left = deadwood_after_discards(hand.hands[hand.turn], hand.taken)
                hands += [hand] * (0 < min(left.values()) <= 10)
            hand = hand.play(action.move)
    assert len(hands) > 100
    return hands


def knock_rate(hands, score=0, their_score=0, **terms):
    knocks, rules = 0, house_rules(**terms)
    for hand in hands:
        scores = (their_score, score) if hand.turn else (score, their_score)
        view = Match.at(hand._replace(rules=rules), scores).view(hand.turn)
        knocks += expert.choose(view, Random(0)).kind is Kind.KNOCK
    return knocks / len(hands)


def test_it_plays_to_the_score(knockable):
    """One point short of the target a knock is as good as gin; far behind, it is of little use."""
    level = knock_rate(knockable)
    assert knock_rate(knockable, 99, 0) > level + 0.15
    assert knock_rate(knockable, 0, 90) < level + 0.05
    # The same scores mean nothing yet in a long match.
    assert knock_rate(knockable, 99, 0, target=500) == pytest.approx(level, abs=0.1)


def test_it_plays_to_the_bonuses(knockable):
    small, large = (knock_rate(knockable, gin_bonus=b, undercut_bonus=b) for b in (10, 50))
    assert small > knock_rate(knockable) + 0.08
    assert large < knock_rate(knockable) - 0.08


def test_big_gin_is_never_overlooked():
    rng = Random(3)
    for _ in range(20):
        terms = random_rules(rng).terms
        rules = house_rules(**terms | {"big_gin_bonus": rng.choice([terms["gin_bonus"], 100])})
        hand = stacked("9c Tc Jc 4d 4h 4s Ah 2h 3h 4c", HOPELESS, "Qc", rules=rules)
        scores = rng.randrange(rules.target), rng.randrange(rules.target)
        assert expert.choose(Match.at(hand, scores).view(0), rng) == TAKE
        view = Match.at(played(hand, "take"), scores).view(0)
        assert expert.choose(view, rng) == engine.appraise(view)[0].move == BIG_GIN


def test_a_draws_value_is_that_of_the_position_it_leads_to():
    hand = played(stacked(KNOCKER, HOPELESS, "Kh", "Qc"), "pass", "pass")
    gin, junk = engine.draw_values(Match.at(hand).view(0), [card("Qc"), card("Kd")])
    assert gin == pytest.approx(
        engine.appraise(Match.at(hand.play(STOCK)).view(0), False)[0].points
    )
    assert gin > junk + 15


def test_the_weights_are_small():
    assert SHIPPED.stat().st_size < 2_000_000


def test_kernels_stay_in_bounds_and_need_no_pytorch(tmp_path):
    """Two processes start at once on an empty cache: one compiles, and the other loads."""
    script = """
import sys
from random import Random
from ginrummy.kernels.policy import weigh
from ginrummy.players import expert
from ginrummy.rules.match import Match
from tests.rules.helpers import random_hands
for hands in random_hands(40, seed=2):
    for hand in hands[:-1]:
        expert.choose(Match.at(hand, (99, 0)).view(hand.turn), Random(0))
assert "torch" not in sys.modules
print(sum(weigh.stats.cache_hits.values()))
"""
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path), "NUMBA_BOUNDSCHECK": "1"}
    command = [sys.executable, "-c", script]
    starts = [subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) for _ in "ab"]
    assert sorted(start.communicate()[0].strip() for start in starts) == ["0", "1"]


def test_it_plays_the_limit_under_an_ace_and_ignores_what_only_the_settlement_counts():
    def appraised(**terms):
        rules = house_rules("oklahoma", **terms)
        hand = stacked("9c Tc Jc 4d 4h 4s Ah 2h 3h Kc", HOPELESS, "Ac", rules=rules)
        options = engine.appraise(Match.at(played(hand, "take")).view(0))
        return {str(option.move): option.points for option in options}

    gin_only, one = appraised(), appraised(ace_limit=1)
    assert one.keys() - gin_only.keys() == {"knock Kc"}
    assert appraised() == gin_only
    assert appraised(ace_limit=1, box_bonus=25, gin_boxes=3, shutout="points") == one
    assert one["knock Kc"] == pytest.approx(appraised(knock_limit=1)["knock Kc"], abs=3)
