"""What a player lost by their own efforts, and what hints and takebacks may have spared them.

Losses here are as against Expert, in the points of a Standard hand.
"""

from collections.abc import Sequence
from typing import NamedTuple

_UNKNOWN_LOSS = 1.0  # per decision, of a player who is seldom seen unaided: about Beginner's
_HINTS_A_GUESS = 10  # for so many hints, that loss weighs as much as one decision of their own
# Hints are opened where a player is unsure, and so would lose more than usual.
_DOUBT, _MOST_DOUBT = 40, 0.5


class Part(NamedTuple):
    """The draws, or else the discards and knocks, which lose several times as much."""

    own: float = 0  # decisions made without a hint
    own_loss: float = 0
    hinted: float = 0
    hinted_loss: float = 0
    undone: float = 0  # what first tries lost, beyond the moves that replaced them

    @property
    def expected(self) -> float:
        """What the hinted decisions would have lost without the hints, at the usual rate."""
        if not self.hinted:
            return 0
        lost, guesses = self.own_loss + self.undone, self.hinted / _HINTS_A_GUESS
        guessed = (lost + guesses * _UNKNOWN_LOSS) / (self.own + guesses)
        return self.hinted * max(guessed, lost / self.own if self.own else 0)


class Effort(NamedTuple):
    """Of one hand, or added up over several."""

    draws: Part = Part()
    discards: Part = Part()
    # Not if the coach led from the first decision to the last, which is only watching.
    rated: bool = True

    @property
    def own(self) -> float:
        return self.draws.own + self.discards.own

    @property
    def hinted(self) -> float:
        return self.draws.hinted + self.discards.hinted

    @property
    def undone(self) -> float:
        return self.draws.undone + self.discards.undone

    @property
    def loss(self) -> float:
        """Of the moves that were made, with no takeback undoing any."""
        return self.undone + sum(part.own_loss + part.hinted_loss for part in self[:2])

    @property
    def doubt(self) -> float:
        """Next to nothing for a few hints. Many could have covered every real mistake."""
        decisions = self.own + self.hinted
        return decisions and decisions * min(_DOUBT * (self.hinted / decisions) ** 2, _MOST_DOUBT)

    def spared(self, doubt: float) -> float:
        """What the hints are taken to have saved. Never below 0, so that none hides a loss."""
        return max(0, doubt + sum(part.expected - part.hinted_loss for part in self[:2]))


def added(efforts: Sequence[Effort]) -> Effort:
    draws = Part(*map(sum, zip(*(effort.draws for effort in efforts), strict=True)))
    discards = Part(*map(sum, zip(*(effort.discards for effort in efforts), strict=True)))
    return Effort(draws, discards)


def saved_by_help(efforts: Sequence[Effort]) -> float:
    """What to add to the losses of the moves that stand, for the player's own play."""
    whole = added(efforts)
    return whole.undone + whole.spared(added([each for each in efforts if each.rated]).doubt)
