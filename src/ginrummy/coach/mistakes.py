"""A hand's losses and their kinds, without the words and the luck that make a review slow."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ginrummy.coach.effort import Effort, Part
from ginrummy.coach.leaks import JudgedHand, Mistake, kind_of
from ginrummy.coach.review import Decision
from ginrummy.coach.verdicts import Judge
from ginrummy.players.chances import hand_odds
from ginrummy.players.engine import shipped
from ginrummy.rules.hand import Hand, Phase
from ginrummy.rules.match import Match
from ginrummy.rules.moves import Move
from ginrummy.rules.variants import STANDARD, Rules, house_rules
from ginrummy.rules.view import View


class Help(NamedTuple):
    """What a seat had in a hand, by step."""

    hinted: Collection[int] = ()
    retried: Collection[int] = ()  # gone back to
    withdrawn: Sequence[Match] = ()  # the hand as it stood before takebacks, in order


class Try(NamedTuple):
    """A decision, with its loss as against Expert."""

    step: int
    discard: bool
    loss: float


_NO_HELP = Help()


def decisions(match: Match, seat: int) -> Iterator[tuple[int, View, Move]]:
    """The step, view and move of each of a seat's unforced decisions in the hand so far."""
    played = match.hand
    match = match._replace(hand=Hand.deal(played.rules, played.deck, played.dealer))
    for step, action in enumerate(played.history):
        if action.seat == seat and len((view := match.view(seat)).legal) > 1:
            yield step, view, action.move
        match = match.play(action.move)


def judge_hand(match: Match, seat: int, opponent: str, helped: Help = _NO_HELP) -> JudgedHand:
    return judged(match.hand, seat, verdicts(match, seat, opponent), helped)


def verdicts(match: Match, seat: int, opponent: str) -> list[Decision]:
    views = ((step, Judge(view, opponent), move) for step, view, move in decisions(match, seat))
    return [Decision(step, judge.verdict(move), judge) for step, judge, move in views]


def judged(hand: Hand, seat: int, made: Sequence[Decision], helped: Help = _NO_HELP) -> JudgedHand:
    aided, worth = {*helped.hinted, *helped.retried}, stake(hand)
    mistakes = tuple(
        Mistake(step, kind_of(judge, verdict.played), verdict.loss, step in aided)
        for step, verdict, judge in made
        if verdict.loss
    )
    unaided = sum(decision.step not in aided for decision in made)
    effort = effort_of(tries(made), _first_tries(helped.withdrawn, seat), helped.hinted, worth)
    return JudgedHand(hand.result is not None, len(made), unaided, worth, mistakes, effort)


def tries(made: Iterable[Decision]) -> list[Try]:
    return [_try(step, judge.against_expert, verdict.played) for step, verdict, judge in made]


def _try(step: int, judge: Judge, move: Move) -> Try:
    return Try(step, judge.view.phase is Phase.DISCARD, judge.verdict(move).loss)


def _first_tries(withdrawn: Sequence[Match], seat: int) -> list[Try]:
    first: dict[int, Try] = {}
    for match in withdrawn:
        for step, view, move in decisions(match, seat):
            if step not in first:
                first[step] = _try(step, Judge(view, "expert"), move)
    return [*first.values()]


def effort_of(
    standing: Sequence[Try], first: Sequence[Try], hinted: Collection[int], worth: float
) -> Effort:
    """`first` are the first tries at each step, in a hand with a takeback."""
    stood = {made.step: made.loss for made in standing}

    def part(discard: bool) -> Part:
        own, led = (
            [t.loss for t in standing if t.discard == discard and (t.step in hinted) == helped]
            for helped in (False, True)
        )
        undone = [max(0, t.loss - stood.get(t.step, 0)) for t in first if t.discard == discard]
        own_loss, led_loss, worse = (round(sum(each) / worth, 3) for each in (own, led, undone))
        return Part(len(own), own_loss, len(led), led_loss, worse)

    watched = not first and all(step in hinted for step in stood)
    return Effort(part(False), part(True), not watched)


def stake(hand: Hand) -> float:
    """The mean score of a hand with this limit, doubling and bonuses, over a Standard hand's."""
    terms = hand.rules.terms | {"knock_limit": hand.knock_limit, "spades_double": False}
    return round(hand.multiplier * _mean_score(house_rules(**terms)) / _mean_score(STANDARD), 3)


@lru_cache(maxsize=256)
def _mean_score(rules: Rules) -> float:
    odds = hand_odds(shipped().model.endings, rules).sum(axis=0)
    return float(odds @ np.arange(len(odds)))
