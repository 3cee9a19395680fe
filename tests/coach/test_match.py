"""Near the target, the coach talks about the match."""

import re
from itertools import islice
from random import Random

import pytest

from ginrummy.coach.hints import advise
from ginrummy.coach.wording import say
from ginrummy.lab.coach_check.opposed import try_match_chances
from tests.coach.positions import THREE_MELDS, described, hint, said

SEVEN = "3h 4h 5h 6h 7h 2s 3s 4s 2d 5c 6c"  # knocking with 6♣ leaves 7
PILE = "Kc Qd Js Td 9c Kh Qs Jc Th 9d 8s"
CHANCES = (
    r"With good play you win the match about ([\d.]+)% of the time by (.*), and ([\d.]+)% by (.*)\."
)


def at(you, computer, **more):
    scores = {"you": you, "computer": computer}
    return described(SEVEN, PILE, taken="7h", stock=19, scores=scores, **more)


@pytest.mark.parametrize("moves", [("discard 6c", "knock 6c"), ("knock 6c", "discard 6c")])
def test_a_knock_at_96_to_87_is_about_the_match_and_not_the_points(moves):
    lead, *rest = said(at(96, 87), *moves)
    assert lead.startswith(
        "You need 4 to win the match and your opponent 13. "
        "A knock wins it if they are left with 11 deadwood or more."
    )
    assert {*re.search(CHANCES, lead).group(2, 4)} == {"throwing 6♣", "knocking with 6♣"}
    assert "an undercut loses the match" in " ".join(rest)
    assert not re.search("worth|extra", " ".join(rest))


@pytest.mark.parametrize("scores", [(96, 87), (20, 90), (90, 20), (70, 70)])
def test_the_hint_leads_with_the_match_and_gives_the_best_move_the_best_chance(scores):
    judge = at(*scores)
    lead, *_ = map(say, hint(judge.view).reasons)
    assert lead.startswith(f"You need {100 - scores[0]} to win the match and your opponent ")
    best, other = map(float, re.search(CHANCES, lead).group(1, 3))
    assert best >= other and (best > 50) == (scores[0] >= scores[1])


def test_far_from_the_target_it_is_about_points():
    told = " ".join(said(at(10, 5), "knock 6c", "discard 6c"))
    assert "match" not in told and "knocking now" in told


def test_a_spade_halves_the_deadwood_that_a_knock_must_catch():
    judge = at(141, 80, rules="oklahoma", upcard="Js")
    assert "left with 12 deadwood or more." in said(judge, "knock 6c", "discard 6c")[0]


def test_a_hollywood_game_is_not_called_the_match_unless_it_decides_it():
    def lead(*games):
        games = [{"you": you, "computer": computer} for you, computer in games]
        judge = described(SEVEN, PILE, taken="7h", stock=19, rules="hollywood", games=games)
        return said(judge, "knock 6c", "discard 6c")[0]

    assert re.match(r"You need 4 to win game 1 [^%]*$", lead((96, 87), (40, 30), (10, 5)))
    assert re.match("You need 4 to win the match .*%", lead((120, 9), (60, 110), (96, 87)))


def test_gin_that_wins_the_match_says_so():
    judge = described(f"{THREE_MELDS} Kc 4h", "", taken="4h", scores={"you": 80, "computer": 0})
    [best, *others] = advise(judge.view, "expert").options
    assert {say(fact) for option in (best, *others[-3:]) for fact in option.reasons} == {
        "Knocking with K♣ is gin, and wins the match."
    }


def test_matches_quoted_as_likelier_wins_are_won_more_often():
    hands = islice(try_match_chances("advanced", Random(0)), 80)
    endings = [ending for hand in hands for fork in hand for ending in fork[1:]]
    likely, unlikely = ([e.won for e in endings if (e.quoted > 0.6) == side] for side in (1, 0))
    assert sum(likely) / len(likely) > sum(unlikely) / len(unlikely) + 0.2
