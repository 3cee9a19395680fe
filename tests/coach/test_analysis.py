"""Positions described by a player become the views that the game would have given."""

import pytest

from ginrummy.coach.analysis import PositionError, assumed, read_position
from ginrummy.coach.facts.reads import LetGo
from ginrummy.coach.hints import advise
from ginrummy.rules.cards import codes
from ginrummy.rules.habits import Habits
from tests.coach.positions import cards, finished_hand, turns

TEN = "Ah 2h 3h 7c 7d 7s 9d Td Jd Kc"
WHO = ("you", "computer")


def views(seed):
    return [position.view(0) for position in turns(seed) if position.hand.turn == 0]


def request(view):
    return {
        "rules": view.rules.name,
        "house": view.rules.terms,
        "games": [dict(zip(WHO, game.points, strict=True)) for game in view.sheet.games],
        "hand": codes(view.hand),
        "upcard": str(view.upcard),
        "dealer": WHO[view.dealer],
        "pile": codes(view.pile),
        "pickups": codes(view.pickups),
        "stock": view.stock,
    }


def event(who, action, card=None):
    return {"who": who, "action": action, "card": card}


@pytest.mark.parametrize("seed", range(12))
def test_with_its_events_a_position_gets_the_advice_that_it_got_in_play(seed):
    for view in views(seed)[::3]:
        events = [event(WHO[a.seat], a.kind.value, a.card and str(a.card)) for a in view.history]
        read, ordered = read_position(request(view) | {"events": events})
        assert ordered and (read.history, read.rules) == (view.history, view.rules)
        played, typed = (advise(seen, "expert") for seen in (view, read))
        assert (sorted(typed.options), typed.holds) == (sorted(played.options), played.holds)


@pytest.mark.parametrize("seed", range(12))
def test_without_them_all_that_is_on_the_table_is_kept(seed):
    def table(view):
        cards = set(view.hand), view.pile, set(view.pickups), view.upcard
        return *cards, view.stock, set(view.legal) - {"pass"}, view.sheet.scores

    for view in views(seed):
        read, ordered = read_position(request(view) | {"taken": view.taken and str(view.taken)})
        if len(view.history) > 2:  # at the opening, who has passed is not on the table
            assert table(read) == table(view)
        assert not ordered


def test_the_habits_of_any_play_are_read_back():
    habits = Habits()
    for seed in range(60):
        hand = finished_hand(seed).hand
        habits = habits.after(hand, 0)
        for shown in (habits, Habits().after(hand, 1)):
            view, _ = read_position({"hand": TEN, "pile": "4h", "habits": shown._asdict()})
            assert view.opponent_habits == shown


def test_a_guessed_order_is_never_given_as_a_reason():
    view, _ = read_position({"hand": "Ah 2h 3h Jc Jd Jh 7s Kd As 2c 4d", "pile": "Qd 9c Kc"})

    def shunned(ordered):
        options = advise(view, "expert", ordered=ordered).options
        return any(isinstance(fact, LetGo) for option in options for fact in option.reasons)

    assert shunned(True) and not shunned(False)


@pytest.mark.parametrize(("drawn", "pile"), [("", "4h"), ("", "Qd 9c 4h"), ("Qs", "")])
def test_any_stock_goes_with_a_pile_that_is_partly_forgotten(drawn, pile):
    for stock in (3, 4, 17, 28):
        request = {"hand": f"{TEN} {drawn}", "pile": pile, "pickups": "5s", "stock": stock}
        view, ordered = read_position(request)
        assert (view.stock, view.pile, view.pickups) == (stock, cards(pile), cards("5s"))
        options, holds = advise(view, "expert", ordered=ordered)
        assert drawn or {str(option.move) for option in options} == {"take", "stock"}
        assert len(holds) == 51 - len(view.hand) - len(view.pile)
        assert min(holds.values()) > 0 and sum(holds.values()) == pytest.approx(9, abs=0.05)


def test_a_forgotten_upcard_can_be_named():
    request = {"hand": TEN, "pile": "4h", "stock": 17, "rules": "oklahoma", "upcard": "5s"}
    view, _ = read_position(request)
    assert (view.knock_limit, view.multiplier, view.pile) == (5, 2, cards("5s 4h"))


@pytest.mark.parametrize(
    ("described", "stock"),
    [
        ({"pile": "4h"}, 30),
        ({"pile": "Qd 4h"}, 29),
        ({"pile": "Qd 4h", "stock": 29}, 29),
        ({"pile": "Qd 4h", "stock": 30}, 29),  # counted as if the card were under the stock
        ({"pile": "Qd 4h", "pickups": "8c 8h", "dealer": "you"}, 29),
        ({"hand": f"{TEN} Qs"}, 30),
        ({"hand": f"{TEN} Qs", "taken": "Qs"}, 30),
        ({"hand": f"{TEN} Qs", "pile": "4h", "pickups": "8c"}, 29),
    ],
)
def test_a_knock_card_that_was_set_aside_gives_the_terms_and_is_out_of_play(described, stock):
    view, _ = read_position({"hand": TEN, "rules": "oklahoma", "upcard": "5s"} | described)
    assert assumed(view) == {"upcard": "5s", "knock_limit": 5, "multiplier": 2, "stock": stock}
    assert view.pile == cards(f"5s {described.get('pile', '')}")


def test_eleven_cards_alone_may_each_be_thrown():
    view, _ = read_position({"hand": f"{TEN} Qs"})
    assert {move.card for move in view.legal} == set(cards(f"{TEN} Qs"))
    assert len(advise(view, "expert").options) == len(view.legal)


def test_the_dealer_is_offered_the_upcard_after_a_pass():
    for dealer, passes in (("you", 1), ("friend", 0)):
        view, _ = read_position({"hand": TEN, "pile": ["4h"], "dealer": dealer})
        assert (list(map(str, view.legal)), len(view.history)) == (["take", "pass"], passes)


OPENING = {"upcard": "4h", "dealer": "computer"}
PASSES = [event("you", "pass"), event("computer", "pass")]
TURN = [*PASSES, event("you", "stock", "Qs"), event("you", "discard", "Qs")]
THEY_TAKE = [PASSES[0], event("computer", "take"), event("computer", "discard", "5s")]


IMPOSSIBLE = [
    ({"hand": "Ah 2h"}, "10 cards before a draw and 11 after, not 2"),
    ({"hand": f"{TEN} Ah"}, "The hand cannot be read. Duplicate card: Ah"),
    ({"games": [{"you": 2**63, "computer": 0}]}, "No score can be above"),
    ({"hand": 7}, "The hand cannot be read. Cards are read from text"),
    ({"pile": "4h Kc"}, "Kc is in the hand and in the pile"),
    ({"pile": "4x"}, "The pile cannot be read. Unknown card '4x'"),
    ({"pickups": "Kc"}, "Kc is in the hand and in the pickups"),
    ({"pickups": "4h"}, "4h is in the pile and in the pickups"),
    ({"pickups": "4x"}, "The pickups cannot be read. Unknown card '4x'"),
    ({"upcard": "4x"}, "The upcard cannot be read"),
    ({"taken": "4x"}, "The card just taken cannot be read"),
    ({"upcard": "4h 5h"}, "The upcard is one card, not 2"),
    ({"taken": "4h 5h"}, "The card just taken is one card, not 2"),
    ({"rules": 1}, "'rules' is the name of a preset"),
    ({"scores": []}, "'scores' must be an object"),
    ({"scores": {"you": 100, "friend": 100}}, "Both scores cannot have reached"),
    ({"games": 1}, "'games' must be a list of objects"),
    ({"upcard": "Kc"}, "No order of play leads to this pile"),
    ({**OPENING, "events": [event("you", "take", "4x")]}, "Its card cannot be read"),
    ({**OPENING, "events": [event("you", "take", "4h 5h")]}, "An event has one card, not 2"),
    ({**OPENING, "events": PASSES[:1] * 2}, "Event 2 cannot happen. It is not a turn for you"),
    ({**OPENING, "events": [*TURN[:3], event("you", "discard")]}, "It names no card"),
    ({**OPENING, "events": [*TURN[:3], event("you", "discard", "4h")]}, "You cannot hold 4h"),
    ({**OPENING, "events": [], "hand": f"{TEN} Qs"}, "You are to draw, so you hold 10"),
    ({**OPENING, "events": [], "pickups": "5s"}, "The events leave no pickups"),
    ({**OPENING, "events": THEY_TAKE, "pile": "5s", "pickups": ""}, "leave the pickups as 4h"),
    (
        {**OPENING, "events": [event("you", "take")], "hand": f"{TEN} 4h", "pile": "5s"},
        "leave the pile empty",
    ),
    ({"pile": []}, "the pile has a card on top"),
    ({"stock": 32}, "the stock has at most 31, not 32"),
    ({"stock": 2}, "ended at the wall"),
    ({"stock": 17, "rules": "oklahoma"}, "depend on the first upcard"),
    ({"pile": "Ac to 6c, 8c to Qc, Ad to 6d, 4h to Kh, As to 3s"}, "ended at the wall"),
    ({"pickups": "As to 6s, 8s to Qs"}, "not 11 pickups"),
    ({"upcard": "5s", "pile": []}, "the pile has a card on top"),
    ({"taken": "Kc"}, "must be one of 11"),
    ({"rules": "oklahoma", "pickups": "5s"}, "depend on the first upcard"),
    ({"rules": "rummy"}, "Unknown rules"),
    ({"house": {"target": 0}}, "'target' must be"),
    ({"scores": {"you": 100}}, "the match is over"),
    ({"scores": {"you": -1}}, "whole numbers from 0"),
    ({"scores": {"me": 5}}, "for 'you' and for 'computer' or 'friend'"),
    ({"rules": "hollywood", "games": [{"you": 5}]}, "must list 3"),
    ({"habits": [1]}, "'habits' must be an object"),
    ({"habits": {"bluffs": 1}}, "Unknown habit 'bluffs': choose from hands, turns"),
    ({"habits": {"hands": -1}}, "'hands' must be a whole number from 0"),
    ({"habits": {"hands": True}}, "'hands' must be a whole number from 0"),
    ({"habits": {"hands": 2**63}}, "'hands' must be a whole number from 0"),
    ({"habits": {"turns": 4}}, "'turns' is 4, but the other counts allow at most 0"),
    ({"habits": {"hands": 2, "gins": 1, "late_knocks": 2}}, "'late_knocks' is 2, .* at most 1"),
    ({"dealer": "me"}, "'dealer' must be 'you', 'computer' or 'friend'"),
    ({"events": []}, "give the upcard and the dealer"),
    (
        {**OPENING, "events": [event("you", "fold")]},
        "Event 1 is faulty. The field 'action' must be",
    ),
    ({**OPENING, "events": [event("computer", "pass")]}, "not a turn for your opponent"),
    ({**OPENING, "events": [event("you", "take", "5h")]}, "top of the pile is 4h, not 5h"),
    ({**OPENING, "events": [event("you", "stock")]}, "First take the upcard or pass"),
    ({**OPENING, "events": [*PASSES, event("you", "stock", "4h")]}, "4h is not in the stock"),
    ({**OPENING, "events": TURN[:3]}, "You are to discard, so you hold 11"),
    ({**OPENING, "events": TURN}, "it is your opponent's turn"),
    ({**OPENING, "events": [*TURN[:3], event("you", "knock", "Kc")]}, "The hand is over"),
    ({**OPENING, "events": PASSES, "pile": "5h"}, "leave the pile as 4h"),
    ({**OPENING, "events": PASSES, "stock": 30}, "leave 31 cards"),
    (
        {
            **OPENING,
            "events": [*TURN, event("friend", "stock"), event("friend", "discard", "4h")],
        },
        "Your opponent cannot hold 4h",
    ),
    (
        {
            **OPENING,
            "events": [*TURN, event("friend", "stock"), event("friend", "discard", "Kc")],
        },
        "Kc cannot be in your hand",
    ),
]


@pytest.mark.parametrize(("changes", "cause"), IMPOSSIBLE)
def test_an_impossible_position_is_refused_with_its_cause(changes, cause):
    with pytest.raises(PositionError, match=cause):
        read_position({"hand": TEN, "pile": "4h"} | changes)
