"""One of our players, seated at the EAAI referee's table: its reports in, our moves out."""

from random import Random

from ginrummy.lab.eaai.defence import Melds, defence
from ginrummy.players.levels import Player
from ginrummy.rules.cards import DECK, Card, Cards
from ginrummy.rules.habits import Habits
from ginrummy.rules.hand import Hand, Phase
from ginrummy.rules.melds import HAND_SIZE, best_arrangement
from ginrummy.rules.moves import PASS, STOCK, TAKE, Action, IllegalMove, Kind, Move
from ginrummy.rules.scoresheet import Scoresheet
from ginrummy.rules.showdown import knock_options
from ginrummy.rules.variants import STANDARD
from ginrummy.rules.view import view_of


class Seat:
    """Follows one match.

    The hand is played under our own rules, with stand-ins for the cards not seen yet, each
    exchanged for the real card when that turns up. So the view comes from `view_of`, as anywhere.
    """

    _hand: Hand

    def __init__(self, player: Player, rng: Random) -> None:
        self._player = player
        self._rng = rng
        self.scores = (0, 0)
        self.hands = 0
        self._habits = Habits()

    def start_hand(self, seat: int, starter: int, cards: Cards) -> None:
        self.hands += 1
        self._seat, self._dealer, self._dealt = seat, 1 - starter, cards
        self._started = False  # the referee does not name the upcard until it is offered or taken
        self._knocker_melds: Melds | None = None

    def takes(self, top: Card) -> bool:
        self._reach(self._seat, top)
        # The referee would let two players pass cards round for ever.
        if self._hand.pile_draws >= STANDARD.pile_draw_cap - 1:
            return False
        move = self._choose()
        if move not in self._hand.legal_moves:
            raise IllegalMove(f"'{move}' is no answer to the offer of {top}.")
        if move == PASS:
            self._hand = self._hand.play(PASS)
        return move == TAKE

    def drew(self, seat: int, card: Card | None) -> None:
        """`card` is None if the opponent drew from the stock."""
        self._reach(seat, card)
        if card == self._hand.pile[-1]:
            streak = min(self._hand.pile_draws, STANDARD.pile_draw_cap - 2)
            self._hand = self._hand._replace(pile_draws=streak).play(TAKE)
            return
        if card is not None:
            self._exchange(card, self._hand.stock[0])
        self._hand = self._hand.play(STOCK)

    def discard(self) -> Card | None:
        """The player's discard, unchecked: the referee is the judge."""
        self._shed = self._choose()
        return self._shed.card

    def discarded(self, seat: int, card: Card) -> None:
        held = self._hand.hands[seat]
        if card not in held:
            known = self._hand.pickups(seat)
            self._exchange(card, next(other for other in held if other not in known))
        self._hand = self._hand.play(Move(Kind.DISCARD, card))

    def melds(self) -> Melds | None:
        """What we lay down, as knocker or defender; None to play on."""
        hand, held = self._hand, self._hand.hands[self._seat]
        if self._knocker_melds is not None:
            return defence(self._knocker_melds, held)
        if self._shed.kind is not Kind.KNOCK:
            return None
        if self._shed.melds is not None:
            return self._shed.melds
        options = knock_options(held, hand.knock_limit, hand.pile)
        return (options[0] if options else best_arrangement(held)).melds

    def melded(self, seat: int, melds: Melds) -> None:
        """The first melds shown turn the last discard into a knock."""
        if self._knocker_melds is None:
            self._knocker_melds = melds
            *earlier, last = self._hand.history
            knock = Action(seat, Kind.KNOCK, last.card, melds)
            self._hand = self._hand._replace(history=(*earlier, knock))

    def shown(self, seat: int, cards: Cards) -> None:
        """A player's cards at the end of a hand."""
        if seat != self._seat:
            self._habits = self._habits.after(self._with_opponent(cards), seat)

    def _choose(self) -> Move:
        sheet = Scoresheet.at(STANDARD, self.scores)
        return self._player(view_of(self._hand, self._seat, sheet, self._habits), self._rng)

    def _reach(self, seat: int, card: Card | None) -> None:
        """Catch up with what the referee leaves unsaid: the deal, and the opponent's pass."""
        if not self._started:
            assert card is not None, "a hand's first card is its upcard"
            rest = tuple(other for other in DECK if other != card and other not in self._dealt)
            ours, theirs = self._dealt, rest[:HAND_SIZE]
            dealt = theirs + ours if self._dealer == self._seat else ours + theirs
            self._hand = Hand.deal(STANDARD, (*dealt, card, *rest[HAND_SIZE:]), self._dealer)
            self._started = True
        if self._hand.phase is Phase.OFFER and self._hand.turn != seat:
            self._hand = self._hand.play(PASS)

    def _exchange(self, card: Card, stand_in: Card) -> None:
        """Swap two unseen cards, wherever in the stock or the opponent's hand they lie."""
        swap = {card: stand_in, stand_in: card}
        theirs = tuple(swap.get(other, other) for other in self._hand.hands[1 - self._seat])
        stock = tuple(swap.get(other, other) for other in self._hand.stock)
        self._hand = self._with_opponent(theirs)._replace(stock=stock)

    def _with_opponent(self, cards: Cards) -> Hand:
        ours = self._hand.hands[self._seat]
        return self._hand._replace(hands=(cards, ours) if self._seat else (ours, cards))
