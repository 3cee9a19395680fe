"""Cards, and sets of cards as bit masks."""

from __future__ import annotations

from collections.abc import Iterable

from ginrummy.language import _, one_of

RANKS = "A23456789TJQK"
SUITS = "cdhs"
SUIT_SYMBOLS = "♣♦♥♠"
ACE = 1
KING = 13
SPADES = 3
LANE = 16  # bits per suit in a mask; the unused ones keep runs from wrapping round


class CardError(ValueError):
    """Text or a list that does not name a possible hand."""


class Card(int):
    """A card. Its number, 16 * suit + rank, is its bit in a mask.

    >>> card = Card.from_code("Td")
    >>> str(card), card.label, card.points
    ('Td', '10♦', 10)
    >>> f"{card:>4}"
    '  Td'
    """

    __slots__ = ()

    @staticmethod
    def from_code(code: str) -> Card:
        """Read the exact two-letter form. `parse_cards` reads what people type."""
        try:
            return _BY_CODE[code]
        except KeyError:
            typed, examples = repr(code[:20]), one_of(["As", "7h", "Td"])
            raise CardError(
                _(
                    "Unknown card {typed}: write rank then suit, like {examples}.",
                    typed=typed,
                    examples=examples,
                )
            ) from None

    @staticmethod
    def of(rank: int, suit: int) -> Card:
        """The card of a rank (1 to 13) and a suit (0 to 3: clubs, diamonds, hearts, spades)."""
        if not (ACE <= rank <= KING and 0 <= suit <= SPADES):
            raise CardError(f"Unknown card: rank {rank}, suit {suit}.")
        return _BY_NUMBER[LANE * suit + rank]

    @property
    def rank(self) -> int:
        return self & 15

    @property
    def suit(self) -> int:
        return self >> 4

    @property
    def points(self) -> int:
        return min(self & 15, 10)

    @property
    def label(self) -> str:
        """The card as shown to people."""
        return RANKS[self.rank - 1].replace("T", "10") + SUIT_SYMBOLS[self.suit]

    def __str__(self) -> str:
        return _CODES[self]

    __repr__ = __str__

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


Cards = tuple[Card, ...]

DECK: Cards = tuple(Card(LANE * suit + rank) for suit in range(4) for rank in range(ACE, KING + 1))
_CODES = {card: RANKS[card.rank - 1] + SUITS[card.suit] for card in DECK}
_BY_CODE = {code: card for card, code in _CODES.items()}
_BY_NUMBER = {int(card): card for card in DECK}


def mask_of(cards: Iterable[Card]) -> int:
    mask = 0
    for card in cards:
        mask |= 1 << card
    return mask


def cards_of(mask: int) -> Cards:
    """The cards of a mask, by suit and then rank."""
    cards = []
    while mask:
        lowest = mask & -mask
        cards.append(_BY_NUMBER[lowest.bit_length() - 1])
        mask ^= lowest
    return tuple(cards)


def distinct_mask(cards: Iterable[Card]) -> int:
    """Like `mask_of`, for cards from outside: refuses strangers and repeats."""
    mask = 0
    for card in cards:
        if not isinstance(card, Card) or card not in _CODES:
            raise CardError(f"{card!r} is not a Card: read text with parse_cards.")
        if mask >> card & 1:
            raise CardError(_("Duplicate card: {card} is given twice.", card=card))
        mask |= 1 << card
    return mask


def codes(cards: Iterable[Card]) -> list[str]:
    return [_CODES[card] for card in cards]


FULL_DECK = mask_of(DECK)
