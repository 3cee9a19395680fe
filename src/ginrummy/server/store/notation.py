"""How decks and moves are written in the database. Old rows are read for ever."""

from collections.abc import Iterable

from ginrummy.rules.cards import Card, Cards, codes
from ginrummy.rules.moves import Action, Kind, Move


def write_cards(cards: Iterable[Card]) -> str:
    return "".join(codes(cards))


def read_cards(text: str) -> Cards:
    return tuple([Card.from_code(text[at : at + 2]) for at in range(0, len(text), 2)])


def write_moves(actions: Iterable[Action]) -> str:
    """Like "discard 7h,stock,knock Kd As2s3s 4c4d4h 9c9d9h": a knock lists its melds."""
    return ",".join(
        " ".join([str(action.move), *map(write_cards, action.melds or ())]) for action in actions
    )


def read_moves(text: str) -> list[Move]:
    return [_read_move(*entry.split()) for entry in text.split(",") if entry]


def _read_move(word: str, card: str = "", *melds: str) -> Move:
    kind = Kind(word)
    declared = tuple(map(read_cards, melds)) if kind is Kind.KNOCK else None
    return Move(kind, Card.from_code(card) if card else None, declared)
