"""Advice for a seat. All of it is made from a view, so it cannot peek."""

from typing import NamedTuple, TypedDict

from ginrummy.coach.counting import needs, next_game
from ginrummy.coach.facts.base import Fact
from ginrummy.coach.facts.score import NextHand
from ginrummy.coach.reasons import reasons_for
from ginrummy.coach.verdicts import Grade, Judge
from ginrummy.coach.wording import say
from ginrummy.rules.cards import Card
from ginrummy.rules.hand import Phase
from ginrummy.rules.melds import HAND_SIZE
from ginrummy.rules.moves import DEAL, Move
from ginrummy.rules.view import View

_SCALING_ROUNDS = 30


class Choice(NamedTuple):
    """A legal move, the points that it loses against the best, and why."""

    move: Move
    loss: float
    grade: Grade
    reasons: list[Fact]


class OptionJson(TypedDict):
    move: str
    loss: float
    grade: str
    reasons: list[str]


class AdviceJson(TypedDict):
    options: list[OptionJson]
    holds: dict[str, float]


class Advice(NamedTuple):
    options: list[Choice]  # every legal move, the best first
    holds: dict[Card, float]  # for each unseen card, the chance that the opponent holds it

    def as_json(self) -> AdviceJson:
        options: list[OptionJson] = [
            {"move": str(move), "loss": loss, "grade": grade.value, "reasons": [*map(say, reasons)]}
            for move, loss, grade, reasons in self.options
        ]
        return {"options": options, "holds": {str(c): chance for c, chance in self.holds.items()}}


def advise(view: View, opponent: str, *, ordered: bool = True) -> Advice:
    """The same view and level always get the same advice. ValueError if the seat has no move."""
    if view.phase is Phase.OVER and view.sheet.winner is None:
        needed = NextHand(*needs(view), next_game(view.sheet))
        return Advice([Choice(DEAL, 0.0, Grade.BEST, [needed])], {})
    return advice_of(Judge(view, opponent, ordered=ordered))


def advice_of(judge: Judge) -> Advice:
    verdicts = map(judge.verdict, judge.ranked())
    options = [Choice(v.played, v.loss, v.grade, reasons_for(judge, v.played)) for v in verdicts]
    return Advice(options, _holds(judge))


def _holds(judge: Judge) -> dict[Card, float]:
    """The engine's beliefs, scaled to add up to the cards that are really hidden in the hand."""
    view = judge.view
    hidden = HAND_SIZE - len(view.pickups)
    chances = {card: judge.beliefs[card].held for card in view.unseen}
    for _ in range(_SCALING_ROUNDS):
        scale = hidden / (sum(chances.values()) or 1)
        chances = {card: min(1.0, chance * scale) for card, chance in chances.items()}
    return {card: round(chance, 3) for card, chance in chances.items()}
