"""Moves, and the record of moves made."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

from ginrummy.language import _, one_of
from ginrummy.rules.cards import Card, CardError, Cards


class MalformedMove(ValueError):  # noqa: N818
    """Text that is not a move at all."""


class IllegalMove(ValueError):  # noqa: N818
    """A move that the rules do not allow now. The message says why, to the player."""


class Kind(StrEnum):
    TAKE = "take"
    PASS = "pass"
    STOCK = "stock"
    DISCARD = "discard"
    KNOCK = "knock"
    DEAL = "deal"
    BIG_GIN = "biggin"


class Move(NamedTuple):
    """What a player asks to do. A knock without `melds` declares the default arrangement.

    >>> Move.parse("discard 7h").card
    7h
    """

    kind: Kind
    card: Card | None = None
    melds: tuple[Cards, ...] | None = None

    @staticmethod
    def parse(text: str) -> Move:
        match text.split():
            case ["take" | "pass" | "stock" | "biggin" | "deal" as word]:
                return Move(Kind(word))
            case ["discard" | "knock" as word, code]:
                try:
                    return Move(Kind(word), Card.from_code(code))
                except CardError as error:
                    raise MalformedMove(str(error)) from None
        typed = repr(text[:40])
        moves = one_of(["take", "pass", "stock", "discard CARD", "knock CARD", "biggin", "deal"])
        raise MalformedMove(_("{typed} is not a move: write {moves}.", typed=typed, moves=moves))

    def __str__(self) -> str:
        return str(self.kind) if self.card is None else f"{self.kind} {self.card}"


TAKE = Move(Kind.TAKE)
PASS = Move(Kind.PASS)
STOCK = Move(Kind.STOCK)
DEAL = Move(Kind.DEAL)
BIG_GIN = Move(Kind.BIG_GIN)


class Action(NamedTuple):
    """A move that was made. `card` is the one taken, passed, drawn or thrown, if it is known."""

    seat: int
    kind: Kind
    card: Card | None
    melds: tuple[Cards, ...] | None = None

    @property
    def move(self) -> Move:
        """The move that repeats this action, with the melds that a knock declared."""
        if self.kind in (Kind.DISCARD, Kind.KNOCK, Kind.BIG_GIN):
            return Move(self.kind, self.card, self.melds)
        return Move(self.kind)
