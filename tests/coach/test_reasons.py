"""Whatever the coach says is true as read, is short, and has the parts that an explanation must."""

import re
from functools import cache
from itertools import permutations
from random import Random

import pytest

from ginrummy.coach.facts import endings, score
from ginrummy.coach.facts.base import AsGood, Price, Topic, Unexplained
from ginrummy.coach.reasons import MOST_REASONS, explain, reasons_for, rival_of
from ginrummy.coach.verdicts import Judge
from ginrummy.coach.wording import FREQUENCIES, frequency, say
from ginrummy.lab.coach_check.sample import flagged_moves
from ginrummy.players.levels import LEVELS
from ginrummy.rules.moves import DEAL, Kind
from tests.coach.claims.reader import CLAIMS, claim_of, sentences_of
from tests.coach.counts import left
from tests.coach.positions import described, finished_hand, hint, turns
from tests.coach.recount import Recount

SEEDS = range(24)


def check(judge, better, worse, reasons):
    """Returns the kinds of sentence that were said."""
    said, reader = list(map(say, reasons)), Recount(judge, better, worse)
    assert reader.falsehoods(said) == [], (said, judge.view)
    assert 1 <= len(said) <= MOST_REASONS and max(map(len, said)) <= 240, said
    assert not isinstance(reasons[0], Price) and reasons[-1].topic is not Topic.READ
    assert [s.startswith("Against that, ") for s in said] == [type(f) is Price for f in reasons]
    check_sides(said)
    return reader.kinds


def check_sides(said):
    """No claim is made twice, nor one change of deadwood told on both sides."""
    told = [each.removeprefix("Against that, ").lower() for s in said for each in sentences_of(s)]
    changes = re.findall(r"from \d+ to \d+", " ".join(told))
    assert len(set(told)) == len(told) and len(set(changes)) == len(changes), said


def check_parts(judge, move, reasons):
    best, hand, kinds = judge.best.move, frozenset(judge.view.hand), set(map(type, reasons))
    if best.card is None or move.card is None or left(hand - {best.card}) == 0:
        return
    if {best.kind, move.kind} == {Kind.KNOCK, Kind.DISCARD}:
        assert endings.Undercut in kinds and kinds & {endings.Worth, score.Score}
    elif best.kind is Kind.DISCARD and not kinds & {AsGood, Unexplained, endings.LastTurn}:
        more_deadwood = left(hand - {best.card}) > left(hand - {move.card})
        assert Price in kinds or not more_deadwood


@cache
def check_hand(seed):
    """The hint, the reasons against some other moves, and some that the weights would not give."""
    rng, told = Random(seed), set()
    for position in turns(seed):
        view = position.view(position.hand.turn)
        judge = Judge(view, rng.choice(list(LEVELS)))
        best, *others = judge.ranked()
        told |= check(judge, best, rival_of(judge) if others else best, reasons_for(judge, best))
        for move in {*others[:1], *others[-1:], *rng.sample(others, len(others) > 1)}:
            told |= check(judge, best, move, reasons := reasons_for(judge, move))
            check_parts(judge, move, reasons)
        moves = {*[o.move for o in judge.plausible][:3], judge.best_of(Kind.KNOCK) or best}
        for pair in permutations(moves if best.card else view.legal, 2):
            if not judge.is_gin(pair[1]):
                told |= check(judge, *pair, explain(judge, *pair))
    finished = finished_hand(seed)
    if finished.winner is None:
        judge.view = finished.view(0)
        told |= check(judge, DEAL, DEAL, hint(judge.view).reasons)
    return told


@pytest.mark.parametrize("seed", SEEDS)
def test_every_sentence_is_true_as_read(seed):
    assert check_hand(seed)


def test_nine_in_ten_kinds_of_sentence_come_up():
    """The rest need a special position, which the other tests of the coach have."""
    unsaid = set(CLAIMS).difference(*map(check_hand, SEEDS))
    assert len(unsaid) <= len(CLAIMS) / 10, unsaid


@pytest.mark.parametrize(
    "sentence",
    [
        "Keep 10♠: with J♠ it has one out (9♠).",
        "K♦ with K♠ has only one out (K♣).",
        "10♠ has no partner among your loose cards.",
        "Throwing 10♠ leaves your loose cards nine outs, including K♣; throwing K♦ leaves five.",
    ],
)
def test_the_reader_catches_a_count_that_is_true_only_of_the_difference(sentence):
    judge = described("2h 2s 4d 5h 7c 8c 9h Ts Js Kd Ks", "6h Qd")
    moves = [move for move in judge.view.legal if str(move.card) in ("Kd", "Ts")]
    assert claim_of(sentence) and Recount(judge, *moves).falsehoods([sentence]) == [sentence]


def test_at_most_a_tenth_of_flagged_moves_go_unexplained():
    told = [decision.reasons() for _, decision in flagged_moves(160, seed=0, per_match=40)]
    assert sum(Unexplained in map(type, reasons) for reasons in told) <= 16


def test_a_chance_is_rounded_to_a_near_frequency():
    assert FREQUENCIES[frequency(0)] == "less than one time in 40"
    assert all(frequency(n / 1000) != 1 / 75 for n in range(25, 1001))
    assert all(abs(frequency(n / 100) - n / 100) <= 0.1 for n in range(101))
