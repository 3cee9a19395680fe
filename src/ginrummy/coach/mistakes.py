"""A hand's losses and their kinds, without the words and the luck that make a review slow."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

import numpy as np

from ginrummy.coach.leaks import JudgedHand, Mistake, kind_of
from ginrummy.coach.review import Decision
from ginrummy.coach.verdicts import Judge
from ginrummy.players.chances import hand_odds
from ginrummy.players.engine import shipped
from ginrummy.rules.hand import Hand
from ginrummy.rules.match import Match
from ginrummy.rules.moves import Move
from ginrummy.rules.variants import STANDARD, Rules, house_rules
from ginrummy.rules.view import View

_ANYONE = ""  # a loss is the same against every opponent


def decisions(match: Match, seat: int) -> Iterator[tuple[int, View, Move]]:
    """The step, view and move of each of a seat's unforced decisions in the hand so far."""
    played = match.hand
    match = match._replace(hand=Hand.deal(played.rules, played.deck, played.dealer))
    for step, action in enumerate(played.history):
        if action.seat == seat and len((view := match.view(seat)).legal) > 1:
            yield step, view, action.move
        match = match.play(action.move)


def judge_hand(match: Match, seat: int, aided: Collection[int] = ()) -> JudgedHand:
    """`aided` are the steps at which the seat had help."""
    views = ((step, Judge(view, _ANYONE), move) for step, view, move in decisions(match, seat))
    made = [Decision(step, judge.verdict(move), judge) for step, judge, move in views]
    return judged(match.hand, made, aided)


def judged(hand: Hand, made: Sequence[Decision], aided: Collection[int]) -> JudgedHand:
    mistakes = tuple(
        Mistake(step, kind_of(judge, verdict.played), verdict.loss, step in aided)
        for step, verdict, judge in made
        if verdict.loss
    )
    unaided = sum(decision.step not in aided for decision in made)
    return JudgedHand(hand.result is not None, len(made), unaided, stake(hand), mistakes)


def stake(hand: Hand) -> float:
    """The mean score of a hand with this limit, doubling and bonuses, over a Standard hand's."""
    terms = hand.rules.terms | {"knock_limit": hand.knock_limit, "spades_double": False}
    return round(hand.multiplier * _mean_score(house_rules(**terms)) / _mean_score(STANDARD), 3)


@lru_cache(maxsize=256)
def _mean_score(rules: Rules) -> float:
    odds = hand_odds(shipped().model.endings, rules).sum(axis=0)
    return float(odds @ np.arange(len(odds)))
