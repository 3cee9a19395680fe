"""Which decisions make a puzzle, and which answers are right."""

from ginrummy.coach.facts.base import Unexplained
from ginrummy.coach.puzzles.position import opponent_in, read_view, write_position
from ginrummy.coach.reasons import reasons_for
from ginrummy.coach.verdicts import Judge
from ginrummy.rules.moves import Move
from ginrummy.rules.view import View

CLEAR_LOSS = 4.0  # points of an undoubled hand: well beyond the engine's error on one decision
_MOST_EVENTS = 150  # more would not fit in an analysis request, or on the screen


def judge_of(position: str) -> Judge:
    return Judge(read_view(position), opponent_in(position) or "expert")


def is_right(judge: Judge, move: Move) -> bool:
    """Any move that a review would let pass."""
    return not judge.verdict(move).flagged


def is_explained(judge: Judge, move: Move) -> bool:
    return not any(isinstance(fact, Unexplained) for fact in reasons_for(judge, move))


def from_mistake(view: View, played: Move, opponent: str) -> str | None:
    """The position, with all that its review knew, if the move was plainly wrong there."""
    if len(view.history) > _MOST_EVENTS:
        return None
    position = write_position(view, opponent)
    judge, played = judge_of(position), played._replace(melds=None)
    if judge.loss(played) < CLEAR_LOSS * view.multiplier or not is_explained(judge, played):
        return None
    right = sum(is_right(judge, move) for move in view.legal)
    return position if 2 * right <= len(view.legal) else None
