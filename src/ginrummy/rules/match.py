"""A match: hands played until a score reaches the target."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ginrummy.rules.cards import Card
from ginrummy.rules.habits import Habits
from ginrummy.rules.hand import Hand
from ginrummy.rules.moves import DEAL, IllegalMove, Kind, Move
from ginrummy.rules.variants import Rules
from ginrummy.rules.view import View, view_of


class Match(NamedTuple):
    """The current hand, and all that the earlier ones left behind. Each pair is by seat."""

    hand: Hand
    number: int = 1
    scores_before: tuple[int, int] = (0, 0)
    habits: tuple[Habits, Habits] = (Habits(), Habits())

    @staticmethod
    def start(rules: Rules, deck: Sequence[Card], dealer: int) -> Match:
        return Match(Hand.deal(rules, deck, dealer))

    @property
    def rules(self) -> Rules:
        return self.hand.rules

    @property
    def scores(self) -> tuple[int, int]:
        """The scores now: the current hand counts once it is over."""
        first, second = self.scores_before
        result = self.hand.result
        if result is None:
            return first, second
        if result.winner == 0:
            return first + result.points, second
        return first, second + result.points

    @property
    def winner(self) -> int | None:
        result = self.hand.result
        return result.winner if result and max(self.scores) >= self.rules.target else None

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        if self.hand.result is None:
            return self.hand.legal_moves
        return (DEAL,) if self.winner is None else ()

    def view(self, seat: int) -> View:
        return view_of(self.hand, seat, self.scores, self.habits[1 - seat])

    def play(self, move: Move) -> Match:
        """The match after a move within the hand. The next hand needs a deck: see `deal`."""
        self._check_unfinished()
        if move.kind is Kind.DEAL and self.hand.result is None:
            raise IllegalMove("Finish this hand before dealing the next.")
        return Match(self.hand.play(move), self.number, self.scores_before, self.habits)

    def deal(self, deck: Sequence[Card]) -> Match:
        """Start the next hand. The deal alternates, except after the wall."""
        self._check_unfinished()
        hand = self.hand
        if hand.result is None:
            raise IllegalMove("Finish this hand before dealing the next.")
        dealer = hand.dealer if hand.result.winner is None else 1 - hand.dealer
        habits = (self.habits[0].after(hand, 0), self.habits[1].after(hand, 1))
        return Match(Hand.deal(self.rules, deck, dealer), self.number + 1, self.scores, habits)

    def _check_unfinished(self) -> None:
        if self.winner is not None:
            raise IllegalMove("This match is over.")
