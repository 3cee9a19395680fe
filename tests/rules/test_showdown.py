import random
from collections import Counter
from itertools import chain

import pytest

from ginrummy import OKLAHOMA, STANDARD, CardError, IllegalMove, deadwood, parse_cards, settle
from ginrummy.rules.cards import DECK
from ginrummy.rules.showdown import knock_options
from ginrummy.rules.variants import PRESETS
from tests.rules import brute_force
from tests.rules.helpers import HOPELESS, card, cases, random_rules, written

MELDS = "9c Tc Jc | 4d 4h 4s | Ah 2h 3h"


def showdown(loose, defender, melds=MELDS, rules=STANDARD, upcard="Kd"):
    declared = [parse_cards(meld) for meld in melds.split("|")]
    return settle(rules, card(upcard), declared, parse_cards(loose), parse_cards(defender))


def knockable_deals(count, seed):
    """Ten cards that may knock and the rest, from so few ranks that layoffs abound."""
    rng = random.Random(seed)
    while count:
        low = rng.randrange(13)
        deck = [card for card in DECK if (card.rank - low) % 13 < 7]
        rng.shuffle(deck)
        if deadwood(deck[:10]) <= (10 if count % 25 else 0):  # gin is rare unless asked for
            count -= 1
            yield deck[:10], deck[10:], rng


@pytest.mark.parametrize("case", cases("showdown"), ids=lambda case: case["id"])
def test_known_showdowns(case):
    knock = (
        PRESETS[case["rules"]],
        card(case["upcard"]),
        [parse_cards(meld) for meld in case["knocker_melds"]],
        parse_cards(case["knocker_deadwood"]),
        parse_cards(case["defender"]),
    )
    if case["outcome"] == "illegal":
        with pytest.raises(IllegalMove):
            settle(*knock)
        return
    result = settle(*knock)
    for field in ("outcome", "winner", "points", "defender_deadwood"):
        assert getattr(result, field) == case[field]


def test_showdowns_equal_brute_force():
    seen = Counter()
    for kept, rest, rng in knockable_deals(700, seed=1):
        rules, upcard = random_rules(rng), rest[10]
        terms = rules.terms
        legal = [d for d in brute_force.declarations(kept) if brute_force.points(d[1]) <= 10]
        melds, loose = rng.choice(legal)
        defender, mine = rest[:10], brute_force.points(loose)
        by_upcard = 0 if upcard.rank == 1 else min(upcard.rank, 10)
        if mine > (by_upcard if terms["knock_limit"] == "upcard" else terms["knock_limit"]):
            with pytest.raises(IllegalMove, match=f"leaves {mine} deadwood"):
                settle(rules, upcard, melds, loose, defender)
            continue
        theirs = brute_force.defender_deadwood(melds if mine else (), defender)
        times = 2 if terms["spades_double"] and str(upcard).endswith("s") else 1
        if mine == 0:
            expected = ("gin", "knocker", times * (terms["gin_bonus"] + theirs))
        elif mine < theirs:
            expected = ("knock", "knocker", times * (theirs - mine))
        else:
            expected = ("undercut", "defender", times * (terms["undercut_bonus"] + mine - theirs))

        result = settle(rules, upcard, melds, loose, defender)
        assert (result.outcome, result.winner, result.points) == expected
        assert result.defender_deadwood == theirs
        grown = [set(meld) for meld in result.knocker.melds]
        for layoff in result.layoffs:
            grown[layoff.meld].add(layoff.card)
            assert brute_force.is_meld(grown[layoff.meld])
        laid = [layoff.card for layoff in result.layoffs]
        shown = chain(*result.defender.melds, result.defender.unmelded, laid)
        assert sorted(shown) == sorted(defender)
        seen.update([result.outcome, "several layoffs" if len(laid) > 1 else "few"])
    assert min(seen[kind] for kind in ("gin", "knock", "undercut", "several layoffs")) >= 5


def test_the_default_knock_equals_brute_force():
    def exposure(melds, out_there):
        # Any chain of layoffs can be completed, so it is enough to try one order.
        grown, laid = [set(meld) for meld in melds], set()
        while fits := [
            (meld, card)
            for meld in grown
            for card in out_there - meld
            if brute_force.is_meld(meld | {card})
        ]:
            meld, fitting = fits[0]
            meld.add(fitting)
            laid.add(fitting)
        return brute_force.points(laid)

    choices = 0
    for kept, rest, _ in knockable_deals(250, seed=2):
        pile, least = rest[:4], brute_force.deadwood(kept)
        out_there = set(DECK) - set(kept) - set(pile)
        options = knock_options(kept, 10, pile)
        assert options[0].deadwood == least
        assert all(option.deadwood <= 10 for option in options)
        if least:
            exposures = {
                exposure(melds, out_there)
                for melds, loose in brute_force.declarations(kept)
                if brute_force.points(loose) == least
            }
            assert exposure(options[0].melds, out_there) == min(exposures)
            choices += len(exposures) > 1
    assert choices >= 5


def test_the_default_knock_minds_the_pile():
    kept = parse_cards("4c 4d 4h 5c 5d 5h 6c 6d 6h As")
    assert written(knock_options(kept, 10)[0].melds[0]) == "4c 4d 4h"
    pile = parse_cards("3c 3d 3h 7c 7d 7h")
    assert written(knock_options(kept, 10, pile)[0].melds[0]) == "4c 5c 6c"


def test_layoffs_chain_and_take_a_fourth_card():
    result = showdown("5s", "Kc Qc 4c 8c 7d 7h 7s Ks Qh 2d")
    assert written(layoff.card for layoff in result.layoffs) == "8c Qc Kc 4c"
    assert (result.outcome, result.defender_deadwood, result.points) == ("knock", 22, 17)


def test_the_defender_breaks_a_set_to_lay_off_more():
    result = showdown("5s", "Qc Kc Qd Qh Qs 6d 7d 8d As 2s")
    assert (result.outcome, result.defender_deadwood) == ("undercut", 3)


def test_gin_allows_no_layoffs():
    result = showdown("", "Kc 4c 7d 7h 7s 5s 6d 8h 2d As", melds="Qc " + MELDS)
    assert (result.outcome, result.layoffs, result.points) == ("gin", (), 25 + 36)


def test_gin_beats_a_defender_with_no_deadwood():
    result = showdown("", "5d 6d 7d 8d 6s 7s 8s Jh Qh Kh", melds="Qc " + MELDS)
    assert (result.outcome, result.winner, result.points) == ("gin", "knocker", 25)


@pytest.mark.parametrize(("loose", "points"), [("5c", 25), ("2d", 28)])
def test_a_tie_or_less_undercuts(loose, points):
    result = showdown("5s", f"6d 7d 8d 7s 8s 9s Jh Qh Kh {loose}")
    assert (result.outcome, result.winner, result.points) == ("undercut", "defender", points)


@pytest.mark.parametrize(("rules", "points"), [(STANDARD, 28), (OKLAHOMA, 56)])
def test_a_spade_doubles_the_bonus_too_in_oklahoma_only(rules, points):
    result = showdown("5s", "6d 7d 8d 7s 8s 9s Jh Qh Kh 2d", rules=rules, upcard="Ks")
    assert result.points == points


@pytest.mark.parametrize(
    ("upcard", "limit"), [("Ad", 0), ("2d", 2), ("9d", 9), ("Td", 10), ("Jd", 10), ("Kd", 10)]
)
def test_the_upcard_sets_the_limit_in_oklahoma_only(upcard, limit):
    assert (OKLAHOMA.knock_limit(card(upcard)), STANDARD.knock_limit(card(upcard))) == (limit, 10)


@pytest.mark.parametrize(
    ("knock", "cause"),
    [
        ({"loose": "5s", "upcard": "4c"}, "leaves 5 deadwood, and a knock needs 4 or less"),
        ({"loose": "As", "upcard": "Ad"}, "gin only"),
        ({"loose": ""}, "must hold 10 cards, not 9"),
        ({"loose": "2d"}, "2d is given twice"),
        ({"loose": "5s", "melds": "Qc Kc Ac | 4d 4h 4s | Ah 2h 3h"}, "neither a set nor a run"),
    ],
)
def test_what_is_no_knock_is_refused(knock, cause):
    with pytest.raises(IllegalMove, match=cause):
        showdown(defender="6d 7d 8d 7s 8s 9s Jh Qh Kh 2d", rules=OKLAHOMA, **knock)


@pytest.mark.parametrize("upcard", ["Kd", parse_cards("Kd")])
def test_the_upcard_is_one_card(upcard):
    melds = [parse_cards(meld) for meld in MELDS.split("|")]
    with pytest.raises(CardError, match="not a Card"):
        settle(STANDARD, upcard, melds, parse_cards("5s"), parse_cards(HOPELESS))
