"""One hand, from the deal to the knock or the wall."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from itertools import chain
from typing import NamedTuple

from ginrummy.language import N_, _
from ginrummy.rules.cards import DECK, FULL_DECK, Card, CardError, Cards, distinct_mask
from ginrummy.rules.melds import HAND_SIZE, best_arrangement, deadwood, deadwood_after_discards
from ginrummy.rules.moves import BIG_GIN, PASS, STOCK, TAKE, Action, IllegalMove, Kind, Move
from ginrummy.rules.showdown import Outcome, Showdown, knock_options, over_limit, settle
from ginrummy.rules.variants import Rules


class Phase(StrEnum):
    OFFER = "offer"  # take the upcard or pass
    FORCED = "forced"  # both passed: the non-dealer must draw from the stock
    DRAW = "draw"
    DISCARD = "discard"
    OVER = "over"


class Result(NamedTuple):
    """How a hand ended. `knocker` and `winner` are seats, and None at the wall."""

    outcome: Outcome
    knocker: int | None = None
    winner: int | None = None
    points: int = 0
    showdown: Showdown | None = None


_DRAWS = {Phase.OFFER: (TAKE, PASS), Phase.FORCED: (STOCK,), Phase.DRAW: (TAKE, STOCK)}
_DISCARDS = {card: Move(Kind.DISCARD, card) for card in DECK}
_WRONG_PHASE = {
    Phase.OFFER: N_("First take the upcard or pass."),
    Phase.FORCED: N_("You both passed the upcard, so you must draw from the stock."),
    Phase.DRAW: N_("First draw a card, from the stock or the pile."),
    Phase.DISCARD: N_("You have drawn already, so discard a card or knock."),
    Phase.OVER: N_("This hand is over."),
}


class Hand(NamedTuple):
    """Everything about a hand, hidden cards included. Seats are 0 and 1. Never changed."""

    rules: Rules
    deck: Cards
    dealer: int
    hands: tuple[Cards, Cards]
    stock: Cards  # top first
    pile: Cards  # top last; a knock card goes here too
    turn: int
    phase: Phase = Phase.OFFER
    history: tuple[Action, ...] = ()
    pile_draws: int = 0  # in a row
    result: Result | None = None

    @staticmethod
    def deal(rules: Rules, deck: Sequence[Card], dealer: int) -> Hand:
        """Ten cards to the non-dealer, ten to the dealer, the upcard, and the rest as the stock."""
        deck = tuple(deck)
        if distinct_mask(deck) != FULL_DECK:
            raise CardError(f"A deck has {len(DECK)} cards, not {len(deck)}.")
        first, second = deck[:HAND_SIZE], deck[HAND_SIZE : 2 * HAND_SIZE]
        upcard, *stock = deck[2 * HAND_SIZE :]
        hands = (second, first) if dealer == 0 else (first, second)
        return Hand(rules, deck, dealer, hands, tuple(stock), (upcard,), turn=1 - dealer)

    @property
    def upcard(self) -> Card:
        return self.deck[2 * HAND_SIZE]

    @property
    def knock_limit(self) -> int:
        return self.rules.knock_limit(self.upcard)

    @property
    def multiplier(self) -> int:
        return self.rules.multiplier(self.upcard)

    @property
    def taken(self) -> Card | None:
        """The card taken from the pile in this turn, which may not be thrown back."""
        if self.phase is Phase.DISCARD and self.history[-1].kind is Kind.TAKE:
            return self.history[-1].card
        return None

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Every move open to the seat whose turn it is."""
        if self.phase is not Phase.DISCARD:
            return _DRAWS.get(self.phase, ())
        held = self.hands[self.turn]
        left, limit = deadwood_after_discards(held, self.taken), self.knock_limit
        knocks = [Move(Kind.KNOCK, card) for card in left if left[card] <= limit]
        if self.rules.big_gin_bonus is not None and deadwood(held) == 0:
            knocks.append(BIG_GIN)
        return (*[_DISCARDS[card] for card in left], *knocks)

    def pickups(self, seat: int) -> Cards:
        """What a seat took from the pile and still holds, oldest first."""
        taken = [a.card for a in self.history if a.kind is Kind.TAKE and a.seat == seat]
        held = self.hands[seat]
        return tuple(dict.fromkeys(card for card in taken if card is not None and card in held))

    def play(self, move: Move) -> Hand:
        """The hand after a move by the seat whose turn it is; IllegalMove says why not."""
        if move.melds is not None and move.kind not in (Kind.KNOCK, Kind.BIG_GIN):
            raise IllegalMove(_("Melds are declared only with a knock."))
        if self.phase is Phase.DISCARD and move.kind in (Kind.DISCARD, Kind.KNOCK):
            return self._shed(move)
        if self.phase is Phase.DISCARD and move.kind is Kind.BIG_GIN:
            return self._big_gin(move.melds)
        if move not in _DRAWS.get(self.phase, ()):
            raise IllegalMove(_(_WRONG_PHASE[self.phase]))
        return self._pass() if move.kind is Kind.PASS else self._draw(move.kind)

    def _holding(self, cards: Cards) -> tuple[Cards, Cards]:
        return (self.hands[0], cards) if self.turn else (cards, self.hands[1])

    def _pass(self) -> Hand:
        return self._replace(
            turn=1 - self.turn,
            phase=Phase.FORCED if self.turn == self.dealer else Phase.OFFER,
            history=(*self.history, Action(self.turn, Kind.PASS, self.upcard)),
        )

    def _draw(self, kind: Kind) -> Hand:
        if kind is Kind.TAKE:
            card, stock, pile, streak = (
                self.pile[-1],
                self.stock,
                self.pile[:-1],
                self.pile_draws + 1,
            )
        else:
            card, stock, pile, streak = self.stock[0], self.stock[1:], self.pile, 0
        return self._replace(
            hands=self._holding((*self.hands[self.turn], card)),
            stock=stock,
            pile=pile,
            pile_draws=streak,
            phase=Phase.DISCARD,
            history=(*self.history, Action(self.turn, kind, card)),
        )

    def _shed(self, move: Move) -> Hand:
        card, held = move.card, self.hands[self.turn]
        if card is None or card not in held:
            raise IllegalMove(_("That card is not in your hand."))
        if card == self.taken:
            raise IllegalMove(_("You just took that card, so you can't discard it this turn."))
        place = held.index(card)
        kept, pile = held[:place] + held[place + 1 :], (*self.pile, card)

        result = melds = None
        if move.kind is Kind.KNOCK:
            showdown = self._knock(kept, pile, move.melds)
            result, melds = self._result(showdown), showdown.knocker.melds
        elif len(self.stock) <= self.rules.wall or self.pile_draws >= self.rules.pile_draw_cap:
            result = Result(Outcome.WALL)
        return self._replace(
            hands=self._holding(kept),
            pile=pile,
            turn=1 - self.turn,
            phase=Phase.OVER if result else Phase.DRAW,
            history=(*self.history, Action(self.turn, move.kind, card, melds)),
            result=result,
        )

    def _big_gin(self, melds: tuple[Cards, ...] | None) -> Hand:
        held = self.hands[self.turn]
        if self.rules.big_gin_bonus is None:
            raise IllegalMove(_("These rules have no big gin: discard a card and go gin instead."))
        melds = best_arrangement(held).melds if melds is None else melds
        if sorted(chain(*melds)) != sorted(held):
            raise IllegalMove(_("Big gin needs all eleven of your cards in melds."))
        showdown = settle(self.rules, self.upcard, melds, (), self.hands[1 - self.turn])
        return self._replace(
            turn=1 - self.turn,
            phase=Phase.OVER,
            history=(*self.history, Action(self.turn, Kind.BIG_GIN, None, showdown.knocker.melds)),
            result=self._result(showdown),
        )

    def _result(self, showdown: Showdown) -> Result:
        winner = self.turn if showdown.winner == "knocker" else 1 - self.turn
        return Result(showdown.outcome, self.turn, winner, showdown.points, showdown)

    def _knock(self, kept: Cards, pile: Cards, melds: tuple[Cards, ...] | None) -> Showdown:
        if melds is None:
            options = knock_options(kept, self.knock_limit, pile)
            if not options:
                raise over_limit(deadwood(kept), self.knock_limit)
            melds = options[0].melds
        melded = list(chain(*melds))
        for card in melded:
            if card not in kept:
                raise IllegalMove(
                    _("{card} is not among the ten cards that you keep.", card=card.label)
                )
        loose = [card for card in kept if card not in melded]
        return settle(self.rules, self.upcard, melds, loose, self.hands[1 - self.turn])
