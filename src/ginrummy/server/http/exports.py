"""The shape of what `rules.export` writes, for OpenAPI. `NotRequired` keys are version 2's."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from ginrummy.rules.showdown import Outcome
from ginrummy.server.http.shapes import Game, House, Scores, Sides, Who


class ExportedMove(TypedDict):
    who: Who
    move: str
    melds: NotRequired[list[list[str]]]  # in either version, with a knock or big gin


class ExportedResult(TypedDict):
    outcome: Outcome
    knocker: Who | None
    winner: Who | None
    points: int
    hands: Sides[list[str]]


class ExportedHand(TypedDict):
    number: int
    seed: str | None
    commitment: str | None
    nonce: str
    deck: list[str]
    dealer: Who
    moves: list[ExportedMove]
    result: ExportedResult
    scores: Scores
    games: NotRequired[list[Game]]


class Export(TypedDict):
    format: Literal["ginrummy-match"]
    version: int
    rules: str
    house: NotRequired[House]
    target: int
    scores: Scores
    games: NotRequired[list[Game]]
    winner: Who | None
    settlement: NotRequired[Scores | None]
    opponent: NotRequired[Literal["friend"]]  # these three only between friends
    host: NotRequired[Who]
    resigned: NotRequired[Who | None]
    hands: list[ExportedHand]
