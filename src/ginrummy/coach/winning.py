"""The chance of winning the match, for this player against this opponent."""

from math import sqrt
from typing import NamedTuple

from ginrummy.coach.fitted import fitted, recalibrated, shifted
from ginrummy.rules.scoresheet import Scoresheet

_PRIOR_DECISIONS = 20  # the usual loss counts for as much as this many of the player's own
_WHOLE_MATCH = 200  # the points that both sides need at the start of a Standard match


class Form(NamedTuple):
    """How well someone has played: their decisions, and the points lost over all of them."""

    decisions: int = 0
    loss: float = 0.0

    def plus(self, other: "Form") -> "Form":
        return Form(self.decisions + other.decisions, self.loss + other.loss)

    def rate(self, usual: float) -> float:
        """The loss per decision, drawn towards the usual one while decisions are few."""
        return (self.loss + usual * _PRIOR_DECISIONS) / (self.decisions + _PRIOR_DECISIONS)


def play_left(sheet: Scoresheet) -> float:
    """How much skill can still tell: the square root of the share of a Standard match left."""
    games = [sheet.games[number] for number in sheet.open_games]
    needs = [2 * sheet.rules.target - sum(game.points) for game in games]
    return sqrt(max(needs, default=0) / _WHOLE_MATCH)


def adjusted(even_chance: float, sheet: Scoresheet, opponent: str, form: Form) -> float:
    """`even_chance` is the engine's, between equals. It stands against a person."""
    numbers = fitted()
    if opponent not in numbers.levels:
        return even_chance
    edge = numbers.levels[opponent].handicap - numbers.loss_cost * form.rate(numbers.usual_loss)
    return shifted(even_chance, edge * play_left(sheet))


def with_good_play(chance: float, sheet: Scoresheet, opponent: str) -> float:
    """Near the target. The engine's `chance` allows for the level in this hand, but in no later."""
    numbers = fitted()
    later = numbers.level(opponent).later_edge * play_left(sheet)
    return recalibrated(chance, numbers.sureness, later)
