"""A match's export, some hands at a time. The types are of what `rules.export` writes."""

from typing import Literal, NotRequired, TypedDict, cast

from ginrummy.language import _
from ginrummy.rules.export import FRIENDS, SEATS, DealtHand, describe_hand, describe_match
from ginrummy.rules.showdown import Outcome
from ginrummy.server.services import history
from ginrummy.server.store.database import Database
from ginrummy.table.errors import WrongMoment
from ginrummy.table.records import MatchKind, Pov
from ginrummy.table.shapes import Game, House, Scores, Sides, Who

HANDS_A_PIECE = 20


class ExportedMove(TypedDict):
    who: Who
    move: str
    melds: NotRequired[list[list[str]]]  # with a knock or big gin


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
    games: list[Game]


class Export(TypedDict):
    format: Literal["ginrummy-match"]
    version: int
    rules: str
    house: House
    target: int
    scores: Scores
    games: list[Game]
    winner: Who | None
    settlement: Scores | None
    opponent: NotRequired[Literal["friend"]]  # these three only between friends
    host: NotRequired[Who]
    resigned: NotRequired[Who | None]
    offline: NotRequired[Literal[True]]  # dealt on the player's device, so with no seeds
    note: NotRequired[str]  # which says that
    hands: list[ExportedHand]


def heading(pov: Pov) -> Export:
    """With no hands yet."""
    if pov.table.kind is MatchKind.PRACTICE:
        raise WrongMoment(
            _("A practice hand has no deal of its own: export the match that it came from.")
        )
    described = describe_match(pov.match.sheet, _names(pov), pov.table.offline)
    return cast(Export, {**described, "hands": []})


def hands(db: Database, pov: Pov, first: int) -> list[ExportedHand]:
    """A piece of those that were finished when `pov` was loaded."""
    last = min(first + HANDS_A_PIECE - 1, pov.finished_hands)
    described = []
    for then in history.hands(db, pov, first, last):
        match, secrets = then.match, then.table.secrets
        dealt = DealtHand(match.hand, secrets.seed, secrets.nonce)
        described.append(describe_hand(dealt, match.number, match.sheet, _names(pov)))
    return cast(list[ExportedHand], described)


def _names(pov: Pov) -> tuple[str, str]:
    return FRIENDS[pov.seat] if pov.friends else SEATS
