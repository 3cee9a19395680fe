"""The rules' seats are 0 and 1. An answer names them from the seat of whoever asks."""

from collections.abc import Sequence
from typing import Protocol, TypeVar, cast

from ginrummy.rules.scoresheet import Scoresheet
from ginrummy.table.records import Other
from ginrummy.table.shapes import Game, Sides, Standing, Who

T = TypeVar("T")


class Asking(Protocol):
    """The seat of whoever asks, and what they call the other."""

    @property
    def seat(self) -> int: ...
    @property
    def other(self) -> Other: ...


def name(seat: int, asking: Asking) -> Who:
    return "you" if seat == asking.seat else asking.other


def who(seat: int | None, asking: Asking) -> Who | None:
    return None if seat is None else name(seat, asking)


def sides(by_seat: Sequence[T], asking: Asking) -> Sides[T]:
    return cast("Sides[T]", {"you": by_seat[asking.seat], asking.other: by_seat[1 - asking.seat]})


def games(sheet: Scoresheet, asking: Asking) -> list[Game]:
    return [
        {**sides(game.points, asking), "winner": who(sheet.game_winner(game), asking)}
        for game in sheet.games
    ]


def standing(sheet: Scoresheet, asking: Asking, names: Sequence[str | None] = ()) -> Standing:
    """`names` are two friends', by seat."""
    settlement = sheet.settlement
    described: Standing = {
        "rules": sheet.rules.name,
        "house": sheet.rules.terms,
        "scores": sides(sheet.scores, asking),
        "winner": who(sheet.winner, asking),
        "settlement": None if settlement is None else sides(settlement, asking),
    }
    if names:
        described["names"] = sides(names, asking)
        described["resigned"] = who(sheet.resigned, asking)
    return described
