"""A second opinion on a puzzle: each move is played out to the end, and the results are counted."""

from collections.abc import Iterable, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from ginrummy.coach.replaying import replayed
from ginrummy.coach.verdicts import Judge
from ginrummy.kernels.stakes import UNIT, worth
from ginrummy.lab.coach_check.playouts import Playouts
from ginrummy.lab.puzzles.guesses import guess_hands
from ginrummy.players.engine import read_view, shipped
from ginrummy.rules.cards import cards_of, mask_of
from ginrummy.rules.match import Match
from ginrummy.rules.moves import Move

BATCH, MOST_BATCHES = 200, 3
CERTAINTY = 2.5  # standard errors
LEAST_LEAD = 2.0  # points


class Lead(NamedTuple):
    points: float
    error: float

    @property
    def clear(self) -> bool:
        return self.points >= max(LEAST_LEAD, CERTAINTY * self.error)


def lead_of(gaps: Sequence[float]) -> Lead:
    return Lead(float(np.mean(gaps)), float(np.std(gaps, ddof=1) / len(gaps) ** 0.5))


class Rollouts:
    """From seat 0's view of an undoubled hand. Expert plays both seats, each from its own view."""

    def __init__(self, judge: Judge, rng: Random) -> None:
        self._judge, self._rng, view = judge, rng, judge.view
        made_up = replayed(view.rules, view.hand, view.upcard, view.dealer, view.history)
        self._playouts = Playouts(Match(made_up, view.sheet))
        self._worth = cache(self._weighed)

    def _weighed(self, points: int) -> float:
        """A result in the points of a loss: by what it does for the match."""
        view, weights = self._judge.view, shipped()
        return UNIT * worth(read_view(view, weights), weights.model.chances(view.rules), points)

    def gaps(self, rivals: Sequence[Move], hands: Iterable[int]) -> dict[Move, list[float]]:
        """What the best move won over each rival, against each hand with a shuffled stock."""
        found: dict[Move, list[float]] = {rival: [] for rival in rivals}
        unseen = mask_of(self._judge.view.unseen)
        for hand in hands:
            left = cards_of(unseen & ~hand)
            stock = tuple(self._rng.sample(left, len(left)))
            best, *others = (
                self._worth(self._playouts.points_after(move, stock, hand))
                for move in (self._judge.best.move, *rivals)
            )
            for rival, other in zip(rivals, others, strict=True):
                found[rival].append(best - other)
        return found

    def confirm(self, rivals: Sequence[Move]) -> Lead | None:
        """The least of the best move's leads on guessed hands, if each of them is clear."""
        gaps: dict[Move, list[float]] = {rival: [] for rival in rivals}
        in_doubt = list(rivals)
        for _ in range(MOST_BATCHES):
            hands = guess_hands(self._judge, BATCH, self._rng)
            for rival, more in self.gaps(in_doubt, hands).items():
                gaps[rival] += more
            leads = {rival: lead_of(gaps[rival]) for rival in rivals}
            in_doubt = [rival for rival in rivals if not leads[rival].clear]
            if not in_doubt:
                return min(leads.values())
            if min(leads.values()).points < LEAST_LEAD / 2:
                break
        return None
