"""The JSON of a match, as types: mypy checks the code against them and OpenAPI publishes them."""

from datetime import UTC, datetime
from typing import TYPE_CHECKING, Generic, Literal, NotRequired, TypedDict, TypeVar

from ginrummy.rules.habits import Habits
from ginrummy.rules.hand import Phase
from ginrummy.rules.showdown import Outcome
from ginrummy.rules.variants import Terms
from ginrummy.table.records import MatchKind

T = TypeVar("T")
Who = Literal["you", "computer", "friend"]

if TYPE_CHECKING:
    House = Terms
    HabitCounts = dict[str, int]
else:
    HabitCounts = TypedDict("HabitCounts", dict.fromkeys(Habits._fields, int))
    House = TypedDict("House", Terms.__annotations__)


def timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


class Sides(TypedDict, Generic[T]):
    """The other seat is `computer` or `friend`."""

    you: T
    computer: NotRequired[T]
    friend: NotRequired[T]


class Scores(TypedDict):
    you: int
    computer: NotRequired[int]
    friend: NotRequired[int]


class Game(Scores):
    winner: Who | None


class Standing(TypedDict):
    """A match's terms, and its score under them."""

    rules: str
    house: House
    scores: Scores
    winner: Who | None
    settlement: Scores | None
    names: NotRequired[Sides[str | None]]  # these two only between friends
    resigned: NotRequired[Who | None]


class Laid(TypedDict):
    """Cards laid out in melds."""

    melds: list[list[str]]
    unmelded: list[str]
    deadwood: int


class Basics(TypedDict):
    """What the page's guide says of the visitor's own cards. It may change in any release."""

    pile_meld: list[str] | None  # what taking the face-up card would give
    spare: str | None  # a plain discard
    partners: list[list[str]]  # pairs of deadwood that are one live card from a meld


class Event(TypedDict):
    who: Who
    # An enum is slow to serialise.
    action: Literal["take", "pass", "stock", "discard", "knock", "biggin"]
    card: str | None


class LaidOff(TypedDict):
    card: str
    meld: int


class Proof(TypedDict):
    commitment: str
    seed: str
    nonce: str
    nonces: NotRequired[Sides[str]]  # between friends, the two that make it up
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
    hands: Sides[list[str]]
    arrangements: Sides[Laid]
    proof: Proof | None


class PracticeOf(TypedDict):
    match: str | None
    hand: int
    swapped: bool
    shared: NotRequired[str]


class CalledOff(TypedDict):
    by: Who
    move: Literal["decline", "withdraw"]


class Restored(TypedDict):
    at: str
    hand: int


class BetweenFriends(TypedDict, total=False):
    invite: None
    host: Who
    present: bool
    left: bool
    ready: Sides[bool]
    tally: Scores
    rematch: str | None
    called_off: CalledOff | None


class InviteView(Standing):
    """A match that waits for a friend to join. Its lists are empty."""

    id: str
    seq: int
    kind: MatchKind
    level: None
    invite: str | None  # null once it is withdrawn
    expires_at: str
    phase: Literal["invited"]
    target: int
    games: list[Game]
    commitment: str
    hand: list[str]
    pile: list[str]
    events: list[Event]
    legal: list[str]
    result: None


class MatchView(Standing, BetweenFriends):
    """All that the visitor may know of a match."""

    id: str
    seq: int
    kind: MatchKind
    level: str | None
    started: bool
    offline: bool
    hinted: bool
    takebacks: int
    can_take_back: bool
    practice: PracticeOf | None
    target: int
    games: list[Game]
    game: int  # the first that was open when this hand began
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
    habits: HabitCounts  # the opponent's, in the hands before this one
    events: list[Event]
    hand: list[str]
    drawn: str | None
    deadwood: int
    arrangement: Laid
    dead_outs: list[str]
    basics: Basics
    legal: list[str]
    after_discard: dict[str, int]
    knocks: dict[str, list[Laid]]
    refusals: dict[str, str]
    result: HandResult | None
    restored: Restored | None
