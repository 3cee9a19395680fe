"""What one seat may see. Players and hints get this and nothing else."""

from typing import NamedTuple

from ginrummy.rules.cards import FULL_DECK, Card, Cards, cards_of, mask_of
from ginrummy.rules.habits import Habits
from ginrummy.rules.hand import Hand, Phase
from ginrummy.rules.moves import Action, Kind, Move
from ginrummy.rules.scoresheet import Scoresheet
from ginrummy.rules.variants import Rules


class View(NamedTuple):
    rules: Rules
    seat: int
    dealer: int
    upcard: Card
    phase: Phase
    legal: tuple[Move, ...]  # empty unless it is this seat's turn in a hand in play
    hand: Cards  # in the order received
    taken: Card | None  # taken from the pile in this turn
    pile: Cards  # top last
    stock: int
    pickups: Cards  # what the opponent took from the pile and still holds
    exposed: Cards  # what this seat took from the pile and still holds
    history: tuple[Action, ...]  # the opponent's draws from the stock name no card
    sheet: Scoresheet
    opponent_habits: Habits

    @property
    def score(self) -> int:
        return self.sheet.scores[self.seat]

    @property
    def opponent_score(self) -> int:
        return self.sheet.scores[1 - self.seat]

    @property
    def knock_limit(self) -> int:
        return self.rules.knock_limit(self.upcard)

    @property
    def multiplier(self) -> int:
        return self.rules.multiplier(self.upcard)

    @property
    def unseen(self) -> Cards:
        """The cards that are in the stock or, unknown, in the opponent's hand."""
        return cards_of(FULL_DECK & ~mask_of(self.hand + self.pile + self.pickups))


def view_of(hand: Hand, seat: int, sheet: Scoresheet, opponent_habits: Habits) -> View:
    """List what a seat may see, field by field, so that nothing else can slip in."""
    other = 1 - seat
    hidden_draw = Action(other, Kind.STOCK, None)
    return View(
        rules=hand.rules,
        seat=seat,
        dealer=hand.dealer,
        upcard=hand.upcard,
        phase=hand.phase,
        legal=hand.legal_moves if hand.turn == seat else (),
        hand=hand.hands[seat],
        taken=hand.taken,
        pile=hand.pile,
        stock=len(hand.stock),
        pickups=hand.pickups(other),
        exposed=hand.pickups(seat),
        history=tuple(
            [hidden_draw if a.kind is Kind.STOCK and a.seat == other else a for a in hand.history]
        ),
        sheet=sheet,
        opponent_habits=opponent_habits,
    )
