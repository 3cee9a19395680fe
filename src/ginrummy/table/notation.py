"""How decks, moves, terms and scores are written down. Old ones are read for ever."""

import json
from collections.abc import Iterable
from functools import lru_cache

from ginrummy.rules.cards import Card, Cards, codes
from ginrummy.rules.moves import Action, Kind, Move
from ginrummy.rules.scoresheet import Game, Scoresheet
from ginrummy.rules.variants import Rules, house_rules
from ginrummy.table.records import CalledOff


def write_cards(cards: Iterable[Card]) -> str:
    return "".join(codes(cards))


def read_cards(text: str) -> Cards:
    return tuple([Card.from_code(text[at : at + 2]) for at in range(0, len(text), 2)])


def write_moves(actions: Iterable[Action]) -> str:
    """Like "discard 7h,stock,knock Kd As2s3s 4c4d4h 9c9d9h": a knock or big gin lists its melds."""
    return ",".join(
        " ".join([str(action.move), *map(write_cards, action.melds or ())]) for action in actions
    )


def read_moves(text: str) -> list[Move]:
    return [_read_move(*entry.split()) for entry in text.split(",") if entry]


def _read_move(word: str, *rest: str) -> Move:
    kind = Kind(word)
    if kind is Kind.BIG_GIN:
        return Move(kind, None, tuple(map(read_cards, rest)))
    melds = tuple(map(read_cards, rest[1:])) if kind is Kind.KNOCK else None
    return Move(kind, Card.from_code(rest[0]) if rest else None, melds)


def write_terms(rules: Rules) -> str:
    """Equal terms give equal text, so that it can be a key."""
    return json.dumps(rules.stored_terms, sort_keys=True, separators=(",", ":"))


@lru_cache(maxsize=256)
def read_terms(text: str) -> Rules:
    return house_rules(**json.loads(text))


def write_sheet(sheet: Scoresheet) -> str:
    """Like "42 17 2 1,12 0 1 0,0 0 0 0": for each game, both seats' points and then their boxes.

    If a seat has resigned, ";" and its number follow.
    """
    games = ",".join(" ".join(map(str, game.points + game.boxes)) for game in sheet.games)
    return games if sheet.resigned is None else f"{games};{sheet.resigned}"


def read_sheet(rules: Rules, text: str) -> Scoresheet:
    columns, _, resigned = text.partition(";")
    numbers = (map(int, game.split()) for game in columns.split(","))
    games = tuple(Game((a, b), (c, d)) for a, b, c, d in numbers)
    return Scoresheet(rules, games, int(resigned) if resigned else None)


def write_called_off(called_off: CalledOff | None) -> str | None:
    """Like "decline 1"."""
    return called_off and f"{called_off.move} {called_off.seat}"


def read_called_off(text: str | None) -> CalledOff | None:
    return CalledOff(text[:-2], int(text[-1])) if text else None
