"""The JSON of a match, as types: mypy checks the code against them and OpenAPI publishes them."""

from typing import Literal

from typing_extensions import TypedDict  # Pydantic needs this one before Python 3.12

from ginrummy.rules.hand import Phase
from ginrummy.rules.showdown import Outcome

Who = Literal["you", "computer"]


class Problem(TypedDict):
    detail: str


class Scores(TypedDict):
    you: int
    computer: int


class Laid(TypedDict):
    """Cards laid out in melds."""

    melds: list[list[str]]
    unmelded: list[str]
    deadwood: int


class Event(TypedDict):
    who: Who
    action: Literal["take", "pass", "stock", "discard", "knock"]  # an enum is slow to serialise
    card: str | None


class LaidOff(TypedDict):
    card: str
    meld: int


class Proof(TypedDict):
    commitment: str
    seed: str
    nonce: str
    deck: list[str]


class HandResult(TypedDict):
    outcome: Outcome
    knocker: Who | None
    winner: Who | None
    points: int
    bonus: int
    multiplier: int
    melds: list[list[str]]
    layoffs: list[LaidOff]
    hands: dict[Who, list[str]]
    arrangements: dict[Who, Laid]
    proof: Proof | None


class PracticeOf(TypedDict):
    match: str
    hand: int
    swapped: bool


class MatchView(TypedDict):
    """All that the visitor may know of a match."""

    id: str
    seq: int
    rules: str
    level: str
    started: bool
    hinted: bool
    practice: PracticeOf | None
    target: int
    scores: Scores
    winner: Who | None
    hand_number: int
    dealer: Who
    commitment: str | None
    next_commitment: str | None
    upcard: str
    knock_limit: int
    multiplier: int
    wall: int
    phase: Phase
    stock: int
    pile: list[str]
    pile_top: str | None
    pickups: list[str]
    events: list[Event]
    hand: list[str]
    drawn: str | None
    deadwood: int
    arrangement: Laid
    dead_outs: list[str]
    legal: list[str]
    after_discard: dict[str, int]
    knocks: dict[str, list[Laid]]
    refusals: dict[str, str]
    result: HandResult | None
