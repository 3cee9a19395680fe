"""A finished hand, step by step: the player's decisions, the luck, and the chance of winning."""

from functools import cache, cached_property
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


def gained(finished: Match, seat: int) -> int:
    """The points that a seat won in the hand, or lost if negative."""
    result = finished.hand.result
    return 0 if result is None else result.points * (1 if result.winner == seat else -1)


class Decision(NamedTuple):
    step: int
    verdict: Verdict
    judge: Judge

    def reasons(self) -> list[Fact]:
        played, best, *_ = self.verdict
        return explain(self.judge, best, None if played == best else played)


class Review:
    """A seat's review of the hand that has just ended. Only the luck uses cards it could not see.

    Step 0 is the deal, and step k the position after k actions. `positions`, `chances` and `lucks`
    are by step; `decisions` are the seat's unforced ones.
    """

    def __init__(self, finished: Match, seat: int, opponent: str) -> None:
        hand = finished.hand
        if hand.result is None:
            raise ValueError("a hand is reviewed only once it is over")
        dealt = finished._replace(hand=Hand.deal(hand.rules, hand.deck, hand.dealer))
        self._seat, self._moves = seat, [action.move for action in hand.history]
        self.positions = list(accumulate(self._moves, Match.play, initial=dealt))
        self.decisions: list[Decision] = []
        self.chances: list[float] = []  # of winning the match, as it looked from the seat

        # The dealer's cards are first weighed as if the upcard will be passed.
        first = dealt.play(PASS) if hand.dealer == seat else dealt
        waiting = Judge(first.view(seat), opponent).best
        for step, move in enumerate(self._moves):
            if self.positions[step].hand.turn != seat:
                self.chances.append(waiting.chance)
                continue
            judge = Judge(self.positions[step].view(seat), opponent)
            self.chances.append(judge.best.chance)
            waiting = judge.option(move)
            if len(judge.view.legal) > 1:
                self.decisions.append(Decision(step, judge.verdict(move), judge))
        scores = finished.scores
        self.chances.append(match_chance(hand.rules, scores[seat], scores[1 - seat]))

    @cached_property
    def lucks(self) -> list[float]:
        """The luck of the deal or the draw that led to each step, in points."""
        draws = [
            luck.of_draw(before, self._seat) if move.kind is Kind.STOCK else 0.0
            for before, move in zip(self.positions[:-1], self._moves, strict=True)
        ]
        return [luck.of_deal(self.positions[0], self._seat), *draws]

    @property
    def mistakes(self) -> float:
        """The points lost by moves that were worse than the best by more than the noise."""
        return sum(decision.verdict.mistake for decision in self.decisions)
