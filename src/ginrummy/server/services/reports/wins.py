"""What a visitor has won. None of it needs the coach, so a win never waits for it."""

from typing import TypedDict, cast

from ginrummy.language import _
from ginrummy.players.levels import LEVELS
from ginrummy.rules.showdown import Outcome
from ginrummy.server.services import history
from ginrummy.server.services.reports.lists import place_of
from ginrummy.server.store import tallies
from ginrummy.server.store.database import Database
from ginrummy.server.store.history import best_hand, best_hand_of
from ginrummy.table import view
from ginrummy.table.errors import WrongMoment
from ginrummy.table.records import MatchKind, Pov
from ginrummy.table.seats import games, standing
from ginrummy.table.shapes import Game, HandResult, Laid, Standing

MATCHES_A_SEARCH = 1000  # for the best hand; a longer history takes several requests


class LevelWins(TypedDict):
    level: str  # or "friend"
    won: int
    won_with_help: int  # of those won
    lost: int


class BestHand(TypedDict):
    match: str
    hand: int
    level: str | None
    outcome: Outcome
    points: int
    cards: Laid


class Search(TypedDict):
    best_hand: BestHand | None
    next: str | None


class Ended(Standing):
    level: str | None
    games: list[Game]
    hands: int
    hinted: bool
    takebacks: int
    offline: bool


class MatchResult(Ended):
    best_hand: BestHand | None
    wins: list[LevelWins]


def by_level(db: Database, asker: str) -> list[LevelWins]:
    """Every level, weakest first, and then friends."""
    played = tallies.by_level(db, asker)
    return [
        {"level": level, "won": each.won, "won_with_help": each.won_with_help, "lost": each.lost}
        for level in (*LEVELS, "friend")
        for each in [played.get(level, tallies.Counts())]
    ]


def search(db: Database, asker: str, before: str | None) -> Search:
    found, last = best_hand(db, asker, place_of(db, asker, before), MATCHES_A_SEARCH)
    return {"best_hand": _shown(db, asker, *found) if found else None, "next": last}


def finished_match(db: Database, asker: str, match_id: str) -> Pov:
    pov = history.match(db, asker, match_id)
    if pov.table.kind is MatchKind.PRACTICE:
        raise WrongMoment(_("A practice hand has a review, but no summary."))
    if pov.match.winner is None:
        raise WrongMoment(_("This match is still being played."))
    return pov


def ended(pov: Pov) -> Ended:
    return {
        **standing(pov.match.sheet, pov, pov.names),
        "level": pov.level,
        "games": games(pov.match.sheet, pov),
        "hands": pov.finished_hands,
        "hinted": pov.table.hinted,
        "takebacks": pov.table.takebacks,
        "offline": pov.table.offline,
    }


def result(db: Database, asker: str, match_id: str) -> MatchResult:
    pov = finished_match(db, asker, match_id)
    best = best_hand_of(db, pov)
    return {
        **ended(pov),
        "best_hand": _shown(db, asker, match_id, best) if best else None,
        "wins": by_level(db, asker),
    }


def _shown(db: Database, asker: str, match_id: str, number: int) -> BestHand:
    pov = history.finished_hand(db, asker, match_id, number)
    won = cast(HandResult, view.result(pov))
    return {
        "match": match_id,
        "hand": number,
        "level": pov.level,
        "outcome": won["outcome"],
        "points": won["points"],
        "cards": won["arrangements"]["you"],
    }
