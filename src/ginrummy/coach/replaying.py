"""Checking a described hand by playing it through the rules, on a deck made to fit it."""

from collections.abc import Sequence

from ginrummy.language import _
from ginrummy.rules.cards import DECK, Card, Cards
from ginrummy.rules.hand import Hand, Phase
from ginrummy.rules.melds import HAND_SIZE
from ginrummy.rules.moves import Action, IllegalMove, Kind
from ginrummy.rules.variants import Rules

YOU = 0
_MOST_DRAWS = 29


class PositionError(ValueError):
    """A position that cannot be read, or cannot arise in play. The message names the cause."""


def replayed(
    rules: Rules, held: Cards, upcard: Card, dealer: int, events: Sequence[Action]
) -> Hand:
    """The hand after the events, in which it is your move and you hold `held`.

    The cards that you cannot have seen are made up, so only your view of the result is true.
    """
    hand = Hand.deal(rules, _deck(held, upcard, dealer, events), dealer)
    for number, event in enumerate(events, 1):
        try:
            hand = _after(hand, event)
        except IllegalMove as error:
            raise _impossible(number, str(error)) from None
    if hand.result:
        raise PositionError(_("The hand is over, so there is no move to weigh."))
    if hand.turn != YOU:
        raise PositionError(_("After these events it is your opponent's turn."))
    if len(held) != len(hand.hands[YOU]):
        if hand.phase is Phase.DISCARD:
            raise PositionError(_("You are to discard, so you hold 11 cards."))
        raise PositionError(_("You are to draw, so you hold 10 cards."))
    if strays := set(held) - set(hand.hands[YOU]):
        raise PositionError(
            _("After these events {card} cannot be in your hand.", card=min(strays))
        )
    return hand


def _impossible(number: int, cause: str) -> PositionError:
    # Translators: an event is a move in the order of play. A sentence that says why follows.
    which = _("Event {number} cannot happen.", number=number)
    return PositionError(f"{which} {cause}")


def _after(hand: Hand, event: Action) -> Hand:
    seat, kind, card, _melds = event
    if hand.result is None and seat != hand.turn:
        if seat == YOU:
            raise IllegalMove(_("It is not a turn for you."))
        raise IllegalMove(_("It is not a turn for your opponent."))
    if kind is Kind.DISCARD and hand.phase is Phase.DISCARD and card not in hand.hands[seat]:
        if card is None:
            # Translators: "It" is an event, in which a card is discarded.
            raise IllegalMove(_("It names no card."))
        if seat == YOU:
            raise IllegalMove(_("You cannot hold {card}.", card=card))
        raise IllegalMove(_("Your opponent cannot hold {card}.", card=card))
    later = hand.play(event.move)
    if kind in (Kind.TAKE, Kind.PASS) and card not in (None, hand.pile[-1]):
        raise IllegalMove(
            _("The top of the pile is {top}, not {card}.", top=hand.pile[-1], card=card)
        )
    return later


def _deck(held: Cards, upcard: Card, dealer: int, events: Sequence[Action]) -> Cards:
    """Each card goes to whoever first shows it, as early as they could have had it."""
    draws = [event for event in events if event.kind is Kind.STOCK]
    if len(draws) > _MOST_DRAWS or any(e.kind in (Kind.KNOCK, Kind.BIG_GIN) for e in events):
        raise PositionError(_("The hand is over, so there is no move to weigh."))
    placed, named = {upcard}, list[Card | None]()
    shown: tuple[list[Card], list[Card]] = [], []
    for number, (seat, kind, card, _melds) in enumerate(events, 1):
        if kind is Kind.STOCK:
            card = card if seat == YOU else None
            if card in placed:
                raise _impossible(number, _("{card} is not in the stock.", card=card))
            named.append(card)
        elif kind is Kind.DISCARD and card and card not in placed:
            shown[seat].append(card)
        if card and kind in (Kind.STOCK, Kind.DISCARD):
            placed.add(card)
    shown[YOU].extend(card for card in held if card not in placed)
    spare = [card for card in DECK if card not in placed and card not in held]

    def next_card(seat: int) -> Card:
        return next(cards for cards in (shown[seat], spare, *shown) if cards).pop(0)

    dealt = [next_card(seat) for seat in (1 - dealer, dealer) for _ in range(HAND_SIZE)]
    drawn = [card or next_card(draw.seat) for draw, card in zip(draws, named, strict=True)]
    return (*dealt, upcard, *drawn, *shown[0], *shown[1], *spare)
