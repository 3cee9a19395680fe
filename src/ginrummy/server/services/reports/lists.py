"""The lists of a visitor's matches and shared hands, and a match's score sheet."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, TypedDict, cast

from ginrummy.language import _
from ginrummy.server.errors import NotFound
from ginrummy.server.services.history import any_match, match
from ginrummy.server.store import history
from ginrummy.server.store.database import Database
from ginrummy.server.store.shares import Share
from ginrummy.table.errors import Invalid
from ginrummy.table.records import Invite, Pov
from ginrummy.table.seats import games, sides, standing
from ginrummy.table.shapes import Game, House, Scores, Standing, timestamp
from ginrummy.table.sheet import Sheet, sheet

News = Literal["over", "rematch", "decline", "withdraw"]


class ListedMatch(Standing):
    id: str
    level: str | None
    started_at: str
    games: list[Game]
    hands: int
    hinted: bool
    takebacks: int
    offline: bool


class Listing(TypedDict):
    matches: list[ListedMatch]
    next: str | None


class OpenMatch(TypedDict):
    id: str
    name: str | None  # the friend's
    rules: str
    house: House
    scores: Scores | None
    turn: bool  # whether it waits for the visitor
    news: News | None  # what the friend has done
    asked: bool  # whether the visitor waits for the answer about a rematch
    invite: str | None
    played_at: str


class SharedHand(TypedDict):
    token: str
    match: str
    hand: int
    shared_at: str


def page(db: Database, asker: str, before: str | None, limit: int) -> Listing:
    """Counted matches, newest first, from just after the match `before`."""
    found = history.newest(db, asker, place_of(db, asker, before), limit + 1)
    more = len(found) > limit
    return {"matches": [*map(_listed, found[:limit])], "next": found[-2].id if more else None}


def place_of(db: Database, asker: str, before: str | None) -> history.Place | None:
    """Where a page that follows the match `before` begins."""
    place = None if before is None else history.find(db, asker, before)
    if before is not None and place is None:
        raise Invalid(_("before: give the `next` of the previous page."))
    return place


def _listed(match: history.Listed) -> ListedMatch:
    return {
        "id": match.id,
        "level": match.level,
        "started_at": timestamp(match.started_at),
        **standing(match.sheet, match, match.names),
        "games": games(match.sheet, match),
        "hands": match.hands,
        "hinted": match.hinted,
        "takebacks": match.takebacks,
        "offline": match.offline,
    }


def score_sheet(db: Database, asker: str, match_id: str) -> Sheet:
    pov = match(db, asker, match_id)
    return sheet(pov, history.finished_hands(db, pov))


def open_matches(db: Database, asker: str, listed: Sequence[tuple[str, float]]) -> list[OpenMatch]:
    found = []
    for match_id, played_at in listed:
        with suppress(NotFound):  # its link has expired
            found.append(_open_match(any_match(db, asker, match_id), played_at))
    return found


def _open_match(match: Pov | Invite, played_at: float) -> OpenMatch:
    rules = match.rules if isinstance(match, Invite) else match.match.rules
    listed: OpenMatch = {
        "id": match.match if isinstance(match, Invite) else match.table.id,
        "name": None,
        "rules": rules.name,
        "house": rules.terms,
        "scores": None,
        "turn": False,
        "news": None,
        "asked": False,
        "invite": None,
        "played_at": timestamp(played_at),
    }
    if isinstance(match, Invite):
        return {**listed, "invite": match.token}
    asking, called_off = match.table.rematch_asker, match.table.called_off
    if asking == match.seat:
        listed["asked"] = True
    elif asking is not None:
        listed["news"] = "rematch"
    elif match.match.winner is not None:
        listed["news"] = cast(News, called_off.move) if called_off else "over"
    return {
        **listed,
        "name": match.names[1 - match.seat],
        "scores": sides(match.match.scores, match),
        "turn": bool(match.legal_moves),
    }


def shared_hand(share: Share) -> SharedHand:
    token, match, hand, time = share
    return {"token": token, "match": match, "hand": hand, "shared_at": timestamp(time)}
