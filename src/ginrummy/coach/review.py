"""A finished hand, step by step: the player's decisions, the luck, and the chance of winning."""

from functools import cache
from itertools import accumulate
from typing import NamedTuple

from ginrummy.coach import luck
from ginrummy.coach.facts import Fact
from ginrummy.coach.judge import Judge, Verdict
from ginrummy.coach.reasons import explain
from ginrummy.players.engine import match_chance
from ginrummy.players.weights import shipped_version
from ginrummy.rules.hand import Hand
from ginrummy.rules.match import Match
from ginrummy.rules.moves import PASS, Kind

_REVISION = 1  # raise it with any change to a review's numbers, so that stored ones are redone


@cache
def version() -> str:
    """Reviews of one hand with the same version have the same numbers."""
    return f"{shipped_version()}.{_REVISION}"


class Step(NamedTuple):
    position: Match
    luck: float  # of the deal or the draw that led here, in points
    chance: float  # of winning the match, as it looked from the player's seat


class Decision(NamedTuple):
    step: int
    verdict: Verdict
    judge: Judge

    def reasons(self) -> list[Fact]:
        played, best, *_ = self.verdict
        return explain(self.judge, best, None if played == best else played)


class Review(NamedTuple):
    steps: list[Step]  # the deal, then the position after each action
    decisions: list[Decision]  # the player's unforced ones

    @property
    def luck(self) -> float:
        return sum(step.luck for step in self.steps)

    @property
    def mistakes(self) -> float:
        """The points lost by moves that were worse than the best by more than the noise."""
        return sum(decision.verdict.mistake for decision in self.decisions)


def review(finished: Match, seat: int) -> Review:
    """Review the hand that has just ended. Only the luck looks at cards that the seat could not."""
    hand = finished.hand
    if hand.result is None:
        raise ValueError("a hand is reviewed only once it is over")
    dealt = finished._replace(hand=Hand.deal(hand.rules, hand.deck, hand.dealer))
    moves = [action.move for action in hand.history]
    positions = list(accumulate(moves, Match.play, initial=dealt))

    steps, decisions = [], []
    fortune = luck.of_deal(dealt, seat)
    # The dealer's cards are first weighed as if the upcard will be passed.
    chance = Judge((dealt.play(PASS) if hand.dealer == seat else dealt).view(seat)).best.chance
    for step, (position, move) in enumerate(zip(positions, moves, strict=False)):
        if position.hand.turn == seat:
            judge = Judge(position.view(seat))
            steps.append(Step(position, fortune, judge.best.chance))
            chance = judge.option(move).chance
            if len(judge.view.legal) > 1:
                decisions.append(Decision(step, judge.verdict(move), judge))
        else:
            steps.append(Step(position, fortune, chance))
        fortune = luck.of_draw(position, seat) if move.kind is Kind.STOCK else 0.0
    scores = finished.scores
    steps.append(Step(finished, fortune, match_chance(hand.rules, scores[seat], scores[1 - seat])))
    return Review(steps, decisions)
