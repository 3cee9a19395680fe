from collections import Counter
from itertools import chain

import pytest

from ginrummy import OKLAHOMA, STANDARD, CardError, IllegalMove, house_rules, parse_cards
from ginrummy.rules.cards import DECK
from ginrummy.rules.hand import Hand
from ginrummy.rules.moves import BIG_GIN, DEAL, PASS, STOCK, TAKE, Kind, MalformedMove, Move
from tests.rules.helpers import HOPELESS, KNOCKER, card, played, random_hands, stacked, written

EVERY_MOVE = [
    TAKE,
    PASS,
    STOCK,
    DEAL,
    BIG_GIN,
    Move(Kind.DISCARD),
    Move(Kind.KNOCK),
    Move(Kind.TAKE, DECK[0]),
]
EVERY_MOVE += [Move(kind, card) for kind in (Kind.DISCARD, Kind.KNOCK) for card in DECK]


def legal(hand):
    return [str(move) for move in hand.legal_moves]


def throw_back_until(hand, stock):
    """Both players discard what they draw, until so many cards are left."""
    while len(hand.stock) > stock:
        hand = played(hand, "stock", f"discard {hand.stock[0]}")
    return hand


def test_cards_are_conserved_and_every_hand_ends():
    outcomes = Counter()
    for positions in random_hands(400, seed=1):
        for hand in positions:
            assert sorted(chain(*hand.hands, hand.stock, hand.pile)) == list(DECK)
            assert len(hand.hands[hand.turn]) == 10 + (hand.phase == "discard")
            big_gin = hand.result is not None and hand.result.outcome == "big_gin"
            assert len(hand.hands[1 - hand.turn]) == 10 + big_gin
            assert len(hand.stock) >= 2
            assert bool(hand.legal_moves) == (hand.result is None)
        outcomes[positions[-1].result.outcome] += 1
    assert set(outcomes) >= {"gin", "knock", "undercut", "wall"}


def test_exactly_the_legal_moves_are_accepted():
    for hand in chain(*random_hands(15, seed=2)):
        before, accepted = repr(hand), set()
        for move in EVERY_MOVE:
            try:
                hand.play(move)
                accepted.add(move)
            except IllegalMove as refusal:
                assert str(refusal).endswith(".")
        assert accepted == set(hand.legal_moves)
        assert repr(hand) == before


def test_a_hand_is_its_deck_and_its_moves():
    for first, *_, last in random_hands(40, seed=3):
        for action in last.history:
            assert action.seat == first.turn
            first = first.play(action.move)
        assert first == last


@pytest.mark.parametrize("dealer", [0, 1])
def test_the_deal(dealer):
    hand = Hand.deal(STANDARD, DECK, dealer)
    assert (hand.hands[1 - dealer], hand.hands[dealer]) == (DECK[:10], DECK[10:20])
    assert (hand.pile, hand.stock, hand.turn) == ((DECK[20],), DECK[21:], 1 - dealer)


@pytest.mark.parametrize("deck", [DECK[:51], (*DECK[:51], DECK[0])])
def test_a_deck_has_each_card_once(deck):
    with pytest.raises(CardError):
        Hand.deal(STANDARD, deck, 0)


def test_the_upcard_is_offered_to_each_and_then_to_nobody():
    hand = stacked(KNOCKER, HOPELESS, "Kd", "6s")
    assert (hand.turn, legal(hand)) == (0, ["take", "pass"])
    hand = played(hand, "pass")
    assert (hand.turn, legal(hand)) == (1, ["take", "pass"])
    after_a_take = played(hand, "take", "discard Qh")
    assert (after_a_take.turn, legal(after_a_take)) == (0, ["take", "stock"])
    hand = played(hand, "pass")
    assert (hand.turn, legal(hand)) == (0, ["stock"])
    hand = played(hand, "stock", "discard 6s")
    assert (hand.turn, legal(hand), written(hand.pile)) == (1, ["take", "stock"], "Kd 6s")


@pytest.mark.parametrize("move", ["discard Kd", "knock Kd"])
def test_the_card_just_taken_stays_for_that_turn(move):
    hand = played(stacked(KNOCKER, HOPELESS, "Kd", "6s 7s"), "take")
    with pytest.raises(IllegalMove, match="just took that card"):
        played(hand, move)
    assert move in legal(played(hand, "discard 5s", "stock", "discard 6s", "stock"))


def test_ten_deadwood_may_knock_and_eleven_may_not():
    hand = played(stacked("9c Tc Jc Qc 4d 4h 4s 4c 5s 6s", HOPELESS, "5d"), "take")
    assert "knock 6s" in legal(hand) and "knock 5s" not in legal(hand)
    assert played(hand, "knock 6s").result.showdown.knocker_deadwood == 10
    with pytest.raises(IllegalMove, match="leaves 11 deadwood"):
        played(hand, "knock 5s")


def test_oklahoma_keeps_its_terms_when_the_upcard_is_taken():
    hand = played(stacked(KNOCKER, HOPELESS, "3s", rules=OKLAHOMA), "take", "discard 5s")
    assert (hand.knock_limit, hand.multiplier) == (3, 2)


def test_eleven_melded_cards_are_an_ordinary_gin():
    hand = played(stacked(KNOCKER.replace("5s", "Qc"), HOPELESS, "4c"), "take", "knock Qc")
    assert (hand.result.outcome, hand.result.points) == ("gin", 25 + 68)


@pytest.mark.parametrize(("upcard", "points"), [("4c", 40 + 68), ("Kc", 40 + 68), ("4s", 216)])
def test_big_gin_keeps_eleven_cards_and_allows_no_layoffs(upcard, points):
    rules = house_rules("standard", big_gin_bonus=40, spades_double=True)
    held = KNOCKER.replace("5s", "Qc").replace("4s", "4c" if upcard == "4s" else "4s")
    defender = HOPELESS.replace("Ks", "Kd" if upcard == "Kc" else "Kc")
    before = played(stacked(held, defender, upcard, rules=rules), "take")
    assert legal(before)[-1] == "biggin"
    hand = played(before, "biggin")
    assert hand.result[:4] == ("big_gin", 0, 0, points)
    assert (hand.hands, hand.pile, hand.result.showdown.layoffs) == (before.hands, (), ())
    assert before.play(hand.history[-1].move) == hand


@pytest.mark.parametrize(
    ("preset", "last", "moves", "cause"),
    [
        ("standard", "Qc", ["take", "biggin"], "no big gin"),
        ("modern", "5s", ["take", "biggin"], "all eleven"),
        ("modern", "Qc", ["biggin"], "First take the upcard"),
    ],
)
def test_what_is_no_big_gin_is_refused(preset, last, moves, cause):
    hand = stacked(KNOCKER.replace("5s", last), HOPELESS, "4c", rules=house_rules(preset))
    with pytest.raises(IllegalMove, match=cause):
        played(hand, *moves)


def test_the_knocker_may_declare_any_legal_arrangement():
    defender = "7c 7d 8h 9s Ts Jd Qh Kc 2d 2s"
    hand = played(stacked("4c 4d 4h 5c 5d 5h 6c 6d 6h Ks", defender, "As"), "take")

    def knock(*melds):
        return hand.play(Move(Kind.KNOCK, card("Ks"), tuple(map(parse_cards, melds))))

    declared = knock("4c 5c 6c", "4d 5d 6d", "4h 5h 6h")
    assert written(declared.history[-1].melds[0]) == "4c 5c 6c"
    assert declared.result.points < played(hand, "knock Ks").result.points
    for melds, cause in [
        (["4c 5c 6c", "4d 5d 6d"], "leaves 16 deadwood"),
        (["4c 5c 6c 7c"], "7♣ is not among"),
        (["4c 5c 6c", "4c 4d 4h", "5d 5h 6d"], "given twice"),
    ]:
        with pytest.raises(IllegalMove, match=cause):
            knock(*melds)


def test_the_wall_leaves_two_cards_and_a_last_chance_to_knock():
    hand = throw_back_until(played(stacked(KNOCKER, HOPELESS, "Kd"), "pass", "pass"), stock=3)
    assert hand.result is None
    last = hand.stock[0]
    wall = played(hand, "stock", f"discard {last}").result
    assert (wall.outcome, wall.winner, wall.points) == ("wall", None, 0)
    assert played(hand, "stock", f"knock {last}").result.outcome == "knock"


@pytest.mark.parametrize("takes_before_a_stock_draw", [0, 49])
def test_fifty_pile_draws_in_a_row_cancel_the_hand(takes_before_a_stock_draw):
    def take_turns(hand, draw, count):
        for _ in range(count):
            hand = played(hand, draw, f"discard {hand.hands[hand.turn][0]}")
        return hand

    hand = stacked(KNOCKER, HOPELESS, "Kd")
    if takes_before_a_stock_draw:
        hand = take_turns(take_turns(hand, "take", takes_before_a_stock_draw), "stock", 1)
    hand = take_turns(hand, "take", 49)
    assert hand.result is None
    assert take_turns(hand, "take", 1).result.outcome == "wall"


def test_pickups_are_what_was_taken_and_is_still_held():
    hand = played(stacked(KNOCKER, HOPELESS, "Kd", "6s 7s"), "take", "discard 5s")
    assert (written(hand.pickups(0)), written(hand.pickups(1))) == ("Kd", "")
    hand = played(hand, "take", "discard Qh", "take", "discard Kd")
    assert (written(hand.pickups(0)), written(hand.pickups(1))) == ("Qh", "5s")


def test_moves_survive_being_written_down():
    for move in EVERY_MOVE[:5] + EVERY_MOVE[8:]:
        assert Move.parse(str(move)) == move


@pytest.mark.parametrize("text", ["", "fold", "discard", "discard 1h", "take 7h", "knock 7h 8h"])
def test_text_that_is_no_move_is_its_own_error(text):
    with pytest.raises(MalformedMove):
        Move.parse(text)
