"""The best move in a view, what each other move costs, and the grade for that cost."""

from enum import StrEnum
from typing import NamedTuple, cast

from ginrummy.coach.undercuts import SHIFTS, shifted
from ginrummy.players.engine import Option, appraise
from ginrummy.rules.cards import Card, mask_of
from ginrummy.rules.hand import Phase
from ginrummy.rules.melds import least_deadwood
from ginrummy.rules.moves import Action, Kind, Move
from ginrummy.rules.view import View

_TIE = 0.005  # points


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


# The least loss for each grade, in points of an undoubled hand. `ginrummy coach-check` measures
# the engine's noise, which the first must exceed.
THRESHOLDS = {Grade.INACCURACY: 4.0, Grade.MISTAKE: 8.0, Grade.BLUNDER: 12.0}


class Verdict(NamedTuple):
    played: Move
    best: Move  # the move played, if none was better
    loss: float  # in points
    grade: Grade

    @property
    def mistake(self) -> float:
        """The loss, unless it is within the engine's noise."""
        return self.loss if self.grade in THRESHOLDS else 0.0


class Judge:
    """The engine's opinion of every legal move in one view. `opponent` is a level."""

    def __init__(self, view: View, opponent: str) -> None:
        self.view, self._opponent = view, opponent
        # The engine has seen little of moves that wreck a hand or pass up gin. It can price one
        # roughly, but is not trusted to recommend one.
        self._plausible = appraise(view, everything=False)
        self.best = self._plausible[0]
        self._options = {option.move: option for option in self._plausible}

    def option(self, move: Move) -> Option:
        """A legal move's worth, which is never more than the best move's."""
        move = move._replace(melds=None)
        if move not in self._options:
            self._options = {option.move: option for option in appraise(self.view)} | self._options
        option = self._options[move]
        if self._is_gin(move) or option.points > self.best.points:
            return option._replace(points=self.best.points, chance=self.best.chance)
        return option

    def best_knock(self) -> Card | None:
        """The card of the best legal knock, whether or not knocking is best."""
        return next((o.move.card for o in self._plausible if o.move.kind is Kind.KNOCK), None)

    def undercut(self, card: Card) -> float:
        """The chance that knocking with this card is undercut."""
        return shifted(self.option(Move(Kind.KNOCK, card)).undercut, SHIFTS[self._opponent])

    def discard_after_taking(self) -> Card:
        """The card that the engine would throw, or knock with, after taking from the pile."""
        view = self.view
        top = view.pile[-1]
        taken = view._replace(
            phase=Phase.DISCARD,
            hand=(*view.hand, top),
            taken=top,
            pile=view.pile[:-1],
            exposed=(*view.exposed, top),
            history=(*view.history, Action(view.seat, Kind.TAKE, top)),
        )  # `legal` is out of date, but the engine lists the moves itself
        return cast(Card, Judge(taken, self._opponent).best.move.card)

    def verdict(self, played: Move) -> Verdict:
        played = played._replace(melds=None)
        loss = self.best.points - self.option(played).points
        if loss < _TIE and self._is_gin(played) == self._is_gin(self.best.move):
            return Verdict(played, played, 0.0, Grade.BEST)
        loss = round(loss, 2)
        reached = [g for g, least in THRESHOLDS.items() if loss >= least * self.view.multiplier]
        return Verdict(played, self.best.move, loss, reached[-1] if reached else Grade.GOOD)

    def _is_gin(self, move: Move) -> bool:
        if move.kind is not Kind.KNOCK or move.card is None:
            return False
        return least_deadwood(mask_of(self.view.hand) ^ 1 << move.card) == 0
