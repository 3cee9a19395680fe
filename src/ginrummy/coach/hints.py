"""The best move for a seat, with reasons. A hint is made from a view, so it cannot peek."""

from typing import NamedTuple

from ginrummy.coach.facts import Fact, NextHand
from ginrummy.coach.judge import Judge
from ginrummy.coach.reasons import explain
from ginrummy.rules.hand import Phase
from ginrummy.rules.moves import DEAL, Move
from ginrummy.rules.view import View


class Hint(NamedTuple):
    move: Move
    reasons: list[Fact]


def hint(view: View, opponent: str) -> Hint:
    """The same view and level always get the same hint. ValueError if the seat has no move."""
    yours, theirs = view.rules.target - view.score, view.rules.target - view.opponent_score
    if view.phase is Phase.OVER and min(yours, theirs) > 0:
        return Hint(DEAL, [NextHand(yours, theirs)])
    judge = Judge(view, opponent)
    return Hint(judge.best.move, explain(judge, judge.best.move))
