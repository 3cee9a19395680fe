"""A finished hand, step by step: the player's decisions, the luck, and the chance of winning."""

import zlib
from functools import cache, cached_property
from itertools import accumulate
from typing import NamedTuple

from ginrummy.coach import luck
from ginrummy.coach.facts.base import Fact
from ginrummy.coach.fitted import fitted
from ginrummy.coach.hints import Advice, advice_of
from ginrummy.coach.reasons import reasons_for
from ginrummy.coach.verdicts import Judge, Verdict
from ginrummy.coach.winning import Form, adjusted
from ginrummy.players.engine import sheet_chance
from ginrummy.players.weights import shipped_version
from ginrummy.rules.hand import Hand
from ginrummy.rules.match import Match, next_dealer
from ginrummy.rules.moves import PASS, Kind

_NOTABLE_LUCK = 2  # points
_NO_FORM = Form()
_REVISION = 5  # raise it with any change to an analysis's numbers, so that stored ones are redone


@cache
def version() -> str:
    """Analyses of one hand with the same version have the same numbers."""
    return f"{shipped_version()}.{_REVISION}.{zlib.crc32(repr(fitted()).encode()):08x}"


def gained(finished: Match, seat: int) -> int:
    """The points that a seat won in the hand, or lost if negative."""
    result = finished.hand.result
    return 0 if result is None else result.points * (1 if result.winner == seat else -1)


def positions_of(finished: Match) -> list[Match]:
    """The deal, and the match after each action of the hand."""
    hand = finished.hand
    dealt = finished._replace(hand=Hand.deal(hand.rules, hand.deck, hand.dealer))
    return list(accumulate((action.move for action in hand.history), Match.play, initial=dealt))


class Decision(NamedTuple):
    step: int
    verdict: Verdict
    judge: Judge

    def reasons(self) -> list[Fact]:
        """Why the move played was the best, as good, or worse."""
        return reasons_for(self.judge, self.verdict.played)

    def advice(self) -> Advice:
        """Every move that was open, and what the opponent probably held."""
        return advice_of(self.judge)


class Review:
    """A seat's review of the hand that has just ended. Only the luck uses cards it could not see.

    Step 0 is the deal, and step k the position after k actions. `positions`, `chances` and `lucks`
    are by step; `decisions` are the seat's unforced ones. `earlier` is the player's form before
    this hand, which the chance of winning allows for.
    """

    def __init__(self, finished: Match, seat: int, opponent: str, earlier: Form = _NO_FORM) -> None:
        hand = finished.hand
        if hand.result is None:
            raise ValueError("a hand is reviewed only once it is over")
        self._seat, self._moves = seat, [action.move for action in hand.history]
        self.positions = positions_of(finished)
        self.decisions: list[Decision] = []
        self._lucks: dict[int, float] = {}
        self._opponent, self._earlier = opponent, earlier
        self.even_chances: list[float] = []  # of winning the match, between equal players

        # The dealer's cards are first weighed as if the upcard will be passed.
        dealt = self.positions[0]
        first = dealt.play(PASS) if hand.dealer == seat else dealt
        waiting = Judge(first.view(seat), "expert").best
        for step, move in enumerate(self._moves):
            if self.positions[step].hand.turn != seat:
                self.even_chances.append(waiting.chance)
                continue
            judge = Judge(self.positions[step].view(seat), opponent)
            self.even_chances.append(judge.against_expert.best.chance)
            waiting = judge.against_expert.option(move)
            if len(judge.view.legal) > 1:
                self.decisions.append(Decision(step, judge.verdict(move), judge))
        dealer = next_dealer(hand.rules, hand.dealer, hand.result.winner)
        self.even_chances.append(sheet_chance(finished.sheet, seat, dealer))

    def luck_at(self, step: int) -> float:
        """The luck of the deal or the draw that led to a step, in points."""
        if step not in self._lucks:
            if step == 0:
                self._lucks[0] = luck.of_deal(self.positions[0], self._seat)
            elif self._moves[step - 1].kind is Kind.STOCK:
                self._lucks[step] = luck.of_draw(self.positions[step - 1], self._seat)
        return self._lucks.get(step, 0.0)

    @property
    def lucks(self) -> list[float]:
        return [self.luck_at(step) for step in range(len(self.positions))]

    def luck_reasons(self, step: int) -> list[Fact]:
        """What made the deal or a draw lucky or unlucky; nothing for a draw that hardly was."""
        if step == 0:
            return luck.deal_in_words(self.positions[0], self._seat)
        if abs(self.luck_at(step)) < _NOTABLE_LUCK * self.positions[0].hand.multiplier:
            return []
        return luck.draw_in_words(self.positions[step - 1], self._seat)

    @cached_property
    def chances(self) -> list[float]:
        """Of winning the match, as it looked from the seat, for this player and this opponent."""
        form = self._earlier.plus(self.form)
        return [
            adjusted(chance, position.sheet, self._opponent, form)
            for chance, position in zip(self.even_chances, self.positions, strict=True)
        ]

    @property
    def mistakes(self) -> float:
        """The points lost over all the decisions, however small each loss."""
        return sum(decision.verdict.loss for decision in self.decisions)

    @property
    def form(self) -> Form:
        return Form(len(self.decisions), self.mistakes)

    @property
    def costliest(self) -> Decision | None:
        """The decision that lost most, if any is flagged."""
        flagged = [decision for decision in self.decisions if decision.verdict.flagged]
        return max(flagged, key=lambda decision: decision.verdict.loss, default=None)
