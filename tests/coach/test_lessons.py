"""Positions in which a teacher's words are known. Which move the weights prefer is not tested."""

import re
from itertools import permutations

import pytest

from ginrummy.coach.discards import Pair
from ginrummy.coach.knocks import for_playing_on
from ginrummy.coach.wording import say
from ginrummy.rules.moves import Move
from tests.coach.positions import THREE_MELDS, cards, described, hint, said
from tests.coach.recount import Recount

UNDERCUT = r"Knocking on {} is undercut (about|less than) .*wins about \d+ points?\."
WORTH = r"All told, knocking now (is worth .* and playing on|and playing on are each worth) .*"
TWO_MELDS = "Ah 2h 3h Jc Jd Jh"


def has(reasons, pattern):
    return any(re.fullmatch(pattern, reason) for reason in reasons)


def test_regrouping_shows_the_hand_and_open_runs_invite_layoffs():
    pile = "Kc 2d Qs 8d Ks 9d 6s Js Tc 3d 7d Kh 7s 5d"
    judge = described("4c 5c 6c 8h 9h Th As 2c 3s 4h 4s", pile, stock=17)
    reasons = said(judge, "discard 5c", "knock 4h")
    assert (
        reasons[0] == "Regroup: throwing 5♣ leaves 4♣ 4♥ 4♠ and 8♥ 9♥ 10♥, with A♠ 2♣ 3♠ 6♣ loose."
    )
    assert reasons[-1] == "Against that, throwing 5♣ takes you up to 12, over the knock limit."
    layoffs = "If you knock, your opponent could lay off 3♣, 7♣, 7♥ or J♥ on your melds."
    assert layoffs in map(say, for_playing_on(judge, *cards("5c 4h")))
    assert has(reasons, UNDERCUT.format(10)) and has(reasons, WORTH)


def test_a_take_that_breaks_a_set_says_so_and_says_what_for():
    judge = described("6c 6d 6h Qc Qd Qh Ac 5c 7h 8c", "Ks Jd Ts Kd 8h")
    first, why, *_, price = said(judge, "take", "stock")
    assert re.match("Taking 8♥ and throwing .. breaks up 6♣ 6♦ 6♥, and leaves .*6♥ 7♥ 8♥", first)
    assert re.search("7♣|cuts your deadwood", why)
    assert price.startswith("Against that, ")


def test_waiting_for_gin_is_weighed_against_an_early_knock():
    judge = described("Ac 2c 3c 4d 4h 4s Qd Qh Qs 6c 7c", "Ks Jd Ts Kd 9h Jh 9s Td")
    reasons = said(judge, "discard 7c", "knock 7c")
    hope = (
        "Throwing 7♣ leaves two outs for gin (4♣ Q♣), about one draw in 16, and gin pays 25 extra."
    )
    assert hope in reasons
    assert has(reasons, UNDERCUT.format(6)) and has(reasons, WORTH)


def test_a_knock_says_what_it_wins_and_why_waiting_is_worse():
    judge = described("Ac 2c 3c 9d 9h 9s Jd Jh Js 7s Kd", "Ks Qd 4c 9c")
    *_, odds, waiting, worth = said(judge, "knock Kd", "discard Kd")
    assert has([odds], UNDERCUT.format(7)) and has([worth], WORTH)
    assert waiting == (
        "Throwing K♦ leaves one out for gin (J♣), "
        "but lets your opponent shed points or knock first."
    )


def test_breaking_a_pair_admits_what_is_given_up():
    judge = described("2c 3c 4c 6d 6h 6s 9h 9s Ad 2s 3h", "Ks Qd 9c Jh Td Kc 8d Qh Js Tc")
    reasons = said(judge, "discard 9h", "discard Ad")
    assert has(reasons, r"Throw 9♥ and 12 of the 31 unseen cards let you knock next turn\. .*")
    assert (
        reasons[-1]
        == "Against that, throwing A♦ would leave your loose cards one out instead of none: "
        "a draw of 9♦ would then help."
    )


def test_outs_decide_between_a_lone_king_and_half_a_run():
    judge = described(f"{TWO_MELDS} 7c 7h 8c Ks As", "Qd 4d")
    assert said(judge, "discard Ks", "discard 8c")[:2] == [
        "Keep 8♣: with 7♣ it has two outs (6♣ 9♣).",
        "K♠ has no partner among your loose cards.",
    ]
    assert said(judge, "discard Ks", "discard Jd")[0] == (
        "Throwing J♦ breaks up J♣ J♦ J♥, and leaves 53 deadwood, not 23."
    )


def test_a_card_is_worth_keeping_if_an_awaited_out_would_meld_it_too():
    judge = described("2s 3s 4s Ad 3c 4d 5h 7s 8c 9c Jc", "6h")
    [outs] = [found.fact for found in Pair(judge, *cards("7s Jc")).differences() if found.causes]
    assert say(outs) == "Keep J♣: a draw of 10♣ would meld it, and would help less without it."
    moves = map(Move.parse, ("discard 7s", "discard Jc"))
    assert Recount(judge, *moves).falsehoods([say(outs)]) == []


def test_as_many_outs_on_both_sides_are_no_price():
    judge = described("7d 8d 9d 3h 4h 5h Tc Th Kc Kd 2s", "2c Jh 8c Js", "Qs")
    for pair in (("discard Kd", "discard Th"), ("discard Th", "discard Kd")):
        assert not has(said(judge, *pair), "Against that, .* loose cards .* outs.*")


def test_a_pair_is_dead_once_its_other_two_are_gone():
    judge = described(f"{TWO_MELDS} 6c 6d 9s Ts As", "6h Qd 6s 4d")
    reasons = said(judge, "discard 6c", "discard 9s")
    assert "6♣ 6♦ is a dead end: 6♥ and 6♠ are gone." in reasons
    assert reasons[-1].startswith("Against that, ")


def test_a_pickup_makes_its_neighbour_the_deciding_risk():
    judge = described(f"{TWO_MELDS} 8d Ks As 2c 4s", "Kh Qs Kc 5c", "9d")
    sign, safe, risk, *_ = said(judge, "discard Ks", "discard 8d")
    assert sign == "Your opponent took 9♦, which 8♦ goes with."
    assert safe.startswith("Your opponent cannot meld K♠")
    assert re.fullmatch("8♦ is the riskier throw: it .*, and K♠ never.", risk)


@pytest.mark.parametrize(("level", "heeded"), [("expert", True), ("intermediate", False)])
def test_a_discard_is_bait_for_an_opponent_who_watches(level, heeded):
    judge = described(f"{TWO_MELDS} 8c 9c Td 4s Ad", "Kh Qs", level=level)
    bait = "Throwing 10♦ may also tempt your opponent to throw 10♣."
    assert (bait in said(judge, "discard Td", "discard 9c")) == heeded


def test_of_two_knocks_one_leaves_fewer_layoffs():
    judge = described("9c Tc Jc Qc Kc 6d 6h 6s Ad 2h As", "Kh 4c")
    assert said(judge, "knock 9c", "knock Kc") == [
        "Parting with K♣ opens your melds to a layoff of 8♣; parting with 9♣ does not."
    ]


def test_at_the_wall_it_is_knock_or_nothing():
    pile = "Ac to 6c, 8c to Qc, Ad to 6d, 4h to Kh, As 2s"
    judge = described(f"{THREE_MELDS} 3s Ks", pile, stock=2)
    last, odds, worth = said(judge, "knock Ks", "discard Ks")
    assert last == "This is the last turn: without a knock, nobody scores."
    assert has([odds], UNDERCUT.format(3)) and has([worth], WORTH)


def test_low_deadwood_is_no_reason_to_take_in_a_hand_that_is_gin_only():
    judge = described("6c 6h 6s Ah 3c 3h 7c 9h Qh Kd", "As", rules="straight")
    assert said(judge, "pass", "take")[:2] == [
        "A♠ makes no meld with your cards.",
        "This hand is gin only, so melds count for far more than low deadwood.",
    ]


def test_an_opponent_who_has_taken_much_is_a_reason_to_knock():
    pile = "Kh Qs Kc Qc Js Qh Ks Tc 9s 8h Jh 8c Qd 9c 8s 6s Kd 8d"
    judge = described(f"{THREE_MELDS} 2c Ts", pile, "4s 5c 3d")
    sign, threat, *_ = said(judge, "knock Ts", "discard Ts")
    assert sign == "Your opponent has taken 3♦, 4♠ and 5♣ from the pile, a sign of melds made."
    assert threat.startswith("Your opponent looks close: ")


def test_gin_is_announced_before_the_draw_and_after():
    before = described(f"{THREE_MELDS} Kc", "4h")
    after = described(f"{THREE_MELDS} Kc 4h", "", taken="4h")
    assert [list(map(say, hint(judge.view).reasons)) for judge in (before, after)] == [
        ["4♥ gives you the meld A♥ 2♥ 3♥ 4♥.", "Taking 4♥ and knocking with K♣ is gin."],
        ["Knocking with K♣ is gin: a bonus of 25, with no layoffs and no undercut."],
    ]


def test_a_count_of_outs_includes_those_that_both_discards_keep():
    judge = described("2h 2s 4d 5h 7c 8c 9h Ts Js Kd Ks", "6h Qd")
    assert (
        said(judge, "discard 5h", "discard Ts")[0]
        == "Keep 10♠: with J♠ it has two outs (9♠ Q♠). Q♠ would help you either way."
    )
    judge = described("Ad 2d 4h 7c 7d 9h Js Qh Qs Kd Kh", "3d")
    assert said(judge, "discard Kd", "discard Qs")[0] == (
        "Keep Q♠: with J♠ Q♥ it has four outs (10♠ Q♣ Q♦ K♠). "
        "K♦ with K♥ has only two outs (K♣ K♠). K♠ would help you either way."
    )


def test_a_card_that_could_make_a_run_is_not_said_to_make_no_meld():
    judge = described("2h 4c 4h 5h 6c 8d 8h 8s 9s Qd", "Th 9c Kd Td Js Jh Ts", "Qc")
    told = " ".join(said(judge, "stock", "take"))
    assert "8♠ 9♠ 10♠" in told and "from 40 to 37" in told and "no meld" not in told


def test_the_deadwood_that_a_take_cuts_is_told_on_one_side_only():
    judge = described("5h 6h 7h 8h Jc Jd Jh Js 2c Td", "Kc Qd 9s 2s")
    cut = "swapping 10♦ for 2♠ cuts your deadwood from 12 to 4, low enough to knock."
    told = [reason for reason in said(judge, "stock", "take") if "from 12 to 4" in reason]
    assert told == [f"Against that, {cut}"]


def test_with_one_card_left_to_draw_no_out_is_promised():
    pile = "Ac to 6c, 8c to Qc, Ad to 6d, 4h to Kh, As"
    judge = described(f"{THREE_MELDS} 3s Ks", pile, stock=3)
    for moves in permutations(["knock Ks", "discard Ks", "discard 3s"], 2):
        assert not has(said(judge, *moves), r".*\b(outs?|next turn)\b.*")
