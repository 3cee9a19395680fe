"""A match: hands played until every game on the score sheet is closed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ginrummy.language import _
from ginrummy.rules.cards import Card
from ginrummy.rules.habits import Habits
from ginrummy.rules.hand import Hand
from ginrummy.rules.moves import DEAL, IllegalMove, Kind, Move
from ginrummy.rules.scoresheet import Pair, Scoresheet
from ginrummy.rules.variants import Rules
from ginrummy.rules.view import View, view_of


def next_dealer(rules: Rules, dealer: int, winner: int | None) -> int:
    if winner is None:
        return dealer
    return {"alternate": 1 - dealer, "winner": winner, "loser": 1 - winner}[rules.next_dealer]


class Match(NamedTuple):
    """The current hand, and all that the earlier ones left behind. Each pair is by seat."""

    hand: Hand
    sheet_before: Scoresheet
    number: int = 1
    habits: tuple[Habits, Habits] = (Habits(), Habits())
    resigned: int | None = None  # a seat; the hand then stays as it was, finished or not

    @staticmethod
    def start(rules: Rules, deck: Sequence[Card], dealer: int) -> Match:
        return Match.at(Hand.deal(rules, deck, dealer))

    @staticmethod
    def at(hand: Hand, scores: Pair = (0, 0)) -> Match:
        """A hand that began at these scores, in a match of which nothing else is known."""
        return Match(hand, Scoresheet.at(hand.rules, scores))

    @property
    def rules(self) -> Rules:
        return self.hand.rules

    @property
    def sheet(self) -> Scoresheet:
        """The sheet now: the current hand counts once it is over."""
        sheet, result = self.sheet_before, self.hand.result
        if result:
            sheet = sheet.after(result.winner, result.points, result.outcome)
        return sheet if self.resigned is None else sheet._replace(resigned=self.resigned)

    @property
    def scores(self) -> Pair:
        return self.sheet.scores

    @property
    def winner(self) -> int | None:
        return self.sheet.winner if self.hand.result or self.resigned is not None else None

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        if self.winner is not None:
            return ()
        return (DEAL,) if self.hand.result else self.hand.legal_moves

    def view(self, seat: int) -> View:
        seen = view_of(self.hand, seat, self.sheet, self.habits[1 - seat])
        return seen if self.resigned is None else seen._replace(legal=())

    def play(self, move: Move) -> Match:
        """The match after a move within the hand. The next hand needs a deck: see `deal`."""
        self._check_unfinished()
        if move.kind is Kind.DEAL and self.hand.result is None:
            raise IllegalMove(_("Finish this hand before dealing the next."))
        return Match(self.hand.play(move), self.sheet_before, self.number, self.habits)

    def deal(self, deck: Sequence[Card]) -> Match:
        self._check_unfinished()
        hand = self.hand
        if hand.result is None:
            raise IllegalMove(_("Finish this hand before dealing the next."))
        dealer = next_dealer(self.rules, hand.dealer, hand.result.winner)
        habits = (self.habits[0].after(hand, 0), self.habits[1].after(hand, 1))
        return Match(Hand.deal(self.rules, deck, dealer), self.sheet, self.number + 1, habits)

    def resign(self, seat: int) -> Match:
        self._check_unfinished()
        return self._replace(resigned=seat)

    def _check_unfinished(self) -> None:
        if self.winner is not None:
            raise IllegalMove(_("This match is over."))
