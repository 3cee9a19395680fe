"""Whatever the coach says is true, is short, and has the parts that an explanation must."""

import re
from functools import cache
from itertools import chain, permutations
from random import Random

import pytest

from ginrummy import Card
from ginrummy.coach.discards import Pair
from ginrummy.coach.draws import Draw
from ginrummy.coach.facts import endings
from ginrummy.coach.facts.base import AsGood, Fact, Price, Topic, Unexplained
from ginrummy.coach.reasons import MOST_REASONS, reasons_for
from ginrummy.coach.verdicts import Judge
from ginrummy.coach.wording import FREQUENCIES, frequency, say
from ginrummy.lab.coach_check.sample import flagged_moves
from ginrummy.players.levels import LEVELS
from ginrummy.rules.moves import TAKE, Kind
from tests.coach.counts import left
from tests.coach.positions import finished_hand, hint, turns
from tests.coach.recount import Recount

SEEDS = range(12)
# These need a special position, which test_lessons.py or test_hints.py has.
RARE = {
    "BigGin",
    "FewerLayoffs",
    "GinOnly",
    "LastTurn",
    "Layoffs",
    "Regroup",
    "Score",
    "Threat",
}


def named(value):
    if isinstance(value, Card):
        return {value.label}
    parts = vars(value).values() if isinstance(value, Fact) else value
    return set().union(*map(named, parts)) if isinstance(value, Fact | tuple) else set()


def check(view, reasons):
    assert 1 <= len(set(reasons)) == len(reasons) <= MOST_REASONS
    assert not isinstance(reasons[0], Price)
    for fact in reasons:
        assert Recount(view).holds(fact), (fact, view)
        assert set(re.findall(r"\w+[♣♦♥♠]", say(fact))) <= named(fact)
        assert len(say(fact)) <= 135
        assert say(fact).startswith("Against that, ") == isinstance(fact, Price)
    return {type(fact.fact if isinstance(fact, Price) else fact).__name__ for fact in reasons}


def check_comparison(judge, move, reasons):
    best, hand, kinds = judge.best.move, frozenset(judge.view.hand), set(map(type, reasons))
    if best.card is None or move.card is None or left(hand - {best.card}) == 0:
        return
    if {best.kind, move.kind} == {Kind.KNOCK, Kind.DISCARD}:
        assert {endings.Undercut, endings.Worth} <= kinds
    elif best.kind is Kind.DISCARD and not kinds & {AsGood, endings.LastTurn}:
        more_deadwood = left(hand - {best.card}) > left(hand - {move.card})
        assert Price in kinds or not more_deadwood


def check_untold(judge):
    """Facts that are found but perhaps not told, whatever the weights make of them."""
    view, found = judge.view, []
    if TAKE in view.legal:
        found = [*chain(*Draw(judge).for_taking()), *chain(*Draw(judge).for_leaving())]
    cards = [option.move.card for option in judge.plausible if option.move.kind is Kind.DISCARD]
    for discard, rival in permutations({*cards[:2], *cards[-1:]}, 2):
        for difference in Pair(judge, discard, rival).differences():
            found += [difference.fact, *difference.causes]
    recount = Recount(view)
    assert [fact for fact in found if not recount.holds(fact)] == []
    return {type(fact).__name__ for fact in found}


@cache
def check_hand(seed):
    """The hint, and the reasons against the closest move, a knock and one at random."""
    rng, told = Random(seed), set()
    for position in turns(seed):
        view = position.view(position.hand.turn)
        judge = Judge(view, rng.choice(list(LEVELS)))
        ranked = judge.ranked()
        told |= check_untold(judge)
        for move in {*ranked[:2], view.legal[-1], rng.choice(ranked)}:
            told |= check(view, reasons := reasons_for(judge, move))
            check_comparison(judge, move, reasons)
    finished = finished_hand(seed)
    if finished.winner is None:
        told |= check(finished.view(0), hint(finished.view(0)).reasons)
    return told


@pytest.mark.parametrize("seed", SEEDS)
def test_every_fact_is_true_of_its_position(seed):
    assert check_hand(seed)


def test_every_kind_of_fact_has_a_recount_and_all_but_the_rare_come_up():
    kinds = {kind.__name__ for kind in Fact.__subclasses__() if kind.topic is not Topic.LUCK}
    recounted = {name[3:].title().replace("_", "") for name in dir(Recount) if name[:3] == "is_"}
    assert recounted == kinds
    assert kinds.difference(*map(check_hand, SEEDS)) <= {*RARE, "Unexplained"}


def test_at_most_a_tenth_of_flagged_moves_go_unexplained():
    leads = [decision.reasons()[0] for _, decision in flagged_moves(160, seed=0, per_match=40)]
    assert sum(isinstance(lead, Unexplained) for lead in leads) <= 16


def test_a_chance_is_rounded_to_a_near_frequency():
    assert FREQUENCIES[frequency(0)] == "less than one time in 40"
    assert all(frequency(n / 1000) != 1 / 75 for n in range(25, 1001))
    assert all(abs(frequency(n / 100) - n / 100) <= 0.1 for n in range(101))
