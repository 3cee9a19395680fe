"""The fast match of training equals the rules, and shows a seat what its view does."""

from random import Random

import numpy as np
import pytest

from ginrummy import house_rules
from ginrummy.kernels.net import PLAY_ON
from ginrummy.kernels.policy import weigh
from ginrummy.kernels.recall import read_habits
from ginrummy.kernels.stakes import UNIT, read_stakes
from ginrummy.kernels.state import DISCARD, KINDS
from ginrummy.lab.training import fast_match as fast
from ginrummy.lab.training.duel import AS_SERVED
from ginrummy.lab.training.lookahead import luck_of_ending, other_draws
from ginrummy.lab.training.partners import GREEDY
from ginrummy.lab.training.playouts import TO_THE_END, Sides, compare_discards, play_out
from ginrummy.lab.training.samples import Sampling, new_recorder
from ginrummy.lab.training.styles import choose, style
from ginrummy.players.engine import draw_values, read_view, shipped
from ginrummy.rules.cards import DECK, Card, mask_of
from ginrummy.rules.habits import Habits
from ginrummy.rules.hand import Phase
from ginrummy.rules.match import Match, next_dealer
from ginrummy.rules.melds import deadwood_after_discards, meldable
from ginrummy.rules.moves import BIG_GIN, TAKE, Kind, Move
from ginrummy.rules.scoresheet import Scoresheet
from ginrummy.rules.showdown import knock_options
from tests.rules.helpers import HOPELESS, played, positions, random_hands, random_rules, stacked


def follow(hands, match=None):
    """Play a hand's positions in a fast match, giving both versions of each."""
    if match is None:
        match = fast.new_match(hands[0].rules)
        fast.start(match, hands[0].dealer)
    match["deck"] = hands[0].deck
    fast.deal(match)
    for state in match["seats"]:
        read_stakes(state, shipped().model.chances(hands[0].rules))
        read_habits(state)
    for hand in hands:
        if hand.history:
            action = hand.history[-1]
            fast.play(match, KINDS.index(action.kind), int(action.move.card or 0))
        assert match["over"] == (hand.result is not None)
        yield hand, match


def options(state):
    return {
        Move(KINDS[kind], Card(card) if KINDS[kind] in (Kind.DISCARD, Kind.KNOCK) else None)
        for kind, card in zip(state["kind"][: state["options"]], state["card"], strict=False)
    }


def check_position(slow, match):
    weights, view = shipped(), slow.view(slow.hand.turn)
    state = match["seats"][view.seat]
    assert (match["turn"], match["pile"]) == (view.seat, mask_of(view.pile))
    weigh(weights.net, state, True)
    assert options(state) == set(view.legal)
    for cards in ("unseen", "pickups", "exposed"):
        assert state[cards] == mask_of(getattr(view, cards))
    served = read_view(view, weights)
    weigh(weights.net, served, True)
    assert (served["card_states"] == state["card_states"]).all()
    assert (served["context"] == state["context"]).all()


def check_hand(slow, hands, match):
    """Returns the match of the rules once the hand is over."""
    for hand, _ in follow(hands, match):
        slow = slow._replace(hand=hand)
        if hand.result is None:
            check_position(slow, match)
    result = hand.result
    points = result.points // hand.multiplier * (1 if result.winner == 0 else -1)
    # Between two equally good arrangements, the two may choose differently.
    if (
        result.knocker is None
        or not match["knock_card"]
        or len(knock_options(hand.hands[result.knocker], 10)) == 1
    ):
        assert fast.points_for(match, 0) == points
    for seat in (0, 1):
        fast.count_habits(match, seat)
        habits = Habits(*match["seats"][1 - seat]["their_habits"].item())
        assert habits == slow.habits[seat].after(hand, seat)
    fast.score(match, points)
    return slow


def test_matches_unfold_as_by_the_rules():
    rng, outcomes = Random(5), set()
    for _ in range(30):
        rules = random_rules(rng)
        slow, match = Match.start(rules, rng.sample(DECK, 52), 1), fast.new_match(rules)
        fast.start(match, 1)
        while slow.number < 5:
            slow = check_hand(slow, list(positions(slow.hand, rng, rng.choice([0.9, 1]))), match)
            outcomes.add(slow.hand.result.outcome)
            if slow.winner is not None:
                break
            slow = slow.deal(rng.sample(DECK, 52))
    assert len(outcomes) >= 4


def test_big_gin_is_offered_and_scored_as_by_the_rules():
    rules = house_rules(big_gin_bonus=70, spades_double=True)
    hands = [stacked("9c Tc Jc 4d 4h 4s Ah 2h 3h 4c", HOPELESS, "Qs", "Qc", rules)]
    for move in ("pass", "pass", "stock", "biggin"):
        hands.append(played(hands[-1], move))
    match = fast.new_match(rules)
    fast.start(match, 1)
    assert check_hand(Match.at(hands[0]), hands, match).scores == (2 * (70 + 68), 0)


def test_wins_are_entered_as_on_the_score_sheet():
    rng = Random(2)
    for _ in range(200):
        rules, dealer = random_rules(rng), rng.randrange(2)
        sheet, match = Scoresheet.blank(rules), fast.new_match(rules)
        fast.start(match, dealer)
        while sheet.winner is None:
            winner, points, deck = rng.randrange(2), rng.randint(1, 90), rng.sample(DECK, 52)
            match["deck"] = deck
            fast.deal(match)
            fast.score(match, -points if winner else points)
            sheet = sheet.after(winner, points * rules.multiplier(deck[20]))
            dealer = next_dealer(rules, dealer, winner)
            assert match["dealer"] == dealer
            for state, side in zip(match["seats"], (sheet, sheet.swapped()), strict=True):
                assert [*map(tuple, state["sheet"][: rules.games])] == [
                    g.points for g in side.games
                ]
        assert 2 * fast.games_won(match, sheet.winner) > rules.games


def with_each_card_on_top(match):
    """The match's stock, turned until each of its cards has been on top."""
    stock = match["deck"][52 - match["seats"][0]["stock"] :]
    for _ in stock:
        yield Card(stock[0])
        stock[:] = np.roll(stock, -1)


def test_a_draw_is_valued_without_bias_by_a_few_cards_of_the_stock():
    hands, rng = next(random_hands(1, seed=3)), np.array([1])
    hand, match = next(pair for pair in follow(hands) if pair[0].phase is Phase.DRAW)
    points = draw_values(Match.at(hand).view(hand.turn), hand.stock)
    values = dict(zip(hand.stock, np.array(points) / (UNIT * hand.multiplier), strict=True))
    guesses, shares = [], set()
    for top in with_each_card_on_top(match):
        for _ in range(40):
            others, share = other_draws(shipped().net, match, 2, rng)
            guesses.append(others + share * values[top])
            shares.add(share > 0)
    assert shares == {True, False}
    exact = [*values.values()]
    assert np.mean(guesses) == pytest.approx(np.mean(exact), abs=np.std(exact) / 20)
    assert np.std(guesses) < 0.8 * np.std(exact)


def test_the_luck_of_an_ending_is_bad_only_for_the_gin_cards_and_nothing_on_average():
    start = stacked("9c Tc Jc 4d 4h 4s Ah 2h 3h Ad", HOPELESS, "Qs", "Qc")
    *_, (hand, match) = follow([start, played(start, "pass"), played(start, "pass", "pass")])
    chances = shipped().model.chances(hand.rules)
    luck = {top: luck_of_ending(match, chances, 0.0) for top in with_each_card_on_top(match)}
    gins = {
        card for card in hand.stock if 0 in deadwood_after_discards((*hand.hands[0], card)).values()
    }
    assert {card for card in luck if luck[card] < 0} == gins != set()
    assert sum(luck.values()) == pytest.approx(0, abs=1e-9)


def test_a_playout_leaves_the_match_as_it_was():
    weights, rng = shipped(), np.array([1])
    for hands in random_hands(6, seed=4):
        chances = weights.model.chances(hands[0].rules)
        sides = Sides((weights.net,) * 2, np.array([AS_SERVED] * 2), (chances,) * 2, chances)
        for hand, match in follow(hands[:-1]):
            move = hand.legal_moves[0]
            tried = match, sides, KINDS.index(move.kind), int(move.card or 0), TO_THE_END, rng
            assert play_out(*tried) == play_out(*tried)
            assert tuple(match["deck"]) == hand.deck
            check_position(Match.at(hand), match)


def test_two_discards_are_corrected_only_in_their_gap():
    weights, recorder = shipped(), new_recorder(8, Sampling())
    hands = next(random_hands(1, seed=3))
    chances = weights.model.chances(hands[0].rules)
    sides = Sides((weights.net,) * 2, np.array([style()] * 2), (chances,) * 2, chances)
    hand, match = next(pair for pair in follow(hands) if pair[0].phase is Phase.DISCARD)
    state = match["seats"][hand.turn]
    weigh(weights.net, state, False)
    values, cards = (state[column][: state["options"]].tolist() for column in ("value", "card"))
    found = [play_out(match, sides, DISCARD, card, 2, np.array([1])) for card in cards]
    weigh(weights.net, state, False)
    compare_discards(recorder, match, sides, 0, np.array([1]))
    first, second = recorder.values["targets"][:2, PLAY_ON]
    rival = np.abs(values[0] + np.array(values) - (first + second)).argmin()
    assert rival != 0
    assert first + second == pytest.approx(values[0] + values[rival], abs=1e-5)
    assert first - second == pytest.approx(found[0] - found[rival], abs=1e-5)


def test_fifty_draws_from_the_pile_end_the_hand():
    class Magpie:
        def choice(self, legal):
            return legal[0]

        def random(self):
            return 1

    start = stacked("Ac 3c 5c 7c 9c Jc Kc 2d 4d 6d", "Ah 3h 5h 7h 9h Jh Kh 2s 4s 6s", "8d")
    *_, (hand, match) = follow(list(positions(start, Magpie())))
    assert (len(hand.stock), match["pile_draws"], match["over"]) == (31, 50, True)


def test_the_greedy_partner_plays_like_the_baseline():
    net, knocks = shipped().net, 0
    for hands in random_hands(30, seed=6):
        for hand, match in follow(hands[:-1]):
            state = match["seats"][hand.turn]
            kind, card, _ = choose(net, state, GREEDY[()], match["limit"], np.array([0]))
            held = hand.hands[hand.turn]
            if BIG_GIN in hand.legal_moves:
                assert KINDS[kind] is Kind.BIG_GIN
            elif hand.phase is Phase.DISCARD:
                left = deadwood_after_discards(held, hand.taken)
                assert left[card] == min(left.values())
                assert (KINDS[kind] is Kind.KNOCK) == (left[card] <= hand.knock_limit)
                knocks += KINDS[kind] is Kind.KNOCK
            elif TAKE in hand.legal_moves:
                top = 1 << hand.pile[-1]
                assert (KINDS[kind] is Kind.TAKE) == bool(meldable(mask_of(held) | top) & top)
    assert knocks > 5
