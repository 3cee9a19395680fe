"""A visitor's statistics, and the summary of a match."""

import gzip
from typing import Annotated

from fastapi import FastAPI, Query, Request, Response
from typing_extensions import TypedDict

from ginrummy.players.levels import LEVELS
from ginrummy.rules.variants import CUSTOM, PRESETS
from ginrummy.server.http import ratings
from ginrummy.server.http.common import answer, asker, timestamp
from ginrummy.server.http.shapes import House
from ginrummy.server.services import Services
from ginrummy.server.services.judging import MATCHES_A_SLICE
from ginrummy.server.services.progress import Mistakes, Report
from ginrummy.server.services.queues import Sliced
from ginrummy.server.store.tallies import Counts, Tally


class Endings(TypedDict):
    played: int
    gin: int
    knock: int
    undercut: int
    was_undercut: int
    wall: int


class LevelRecord(TypedDict):
    rules: str
    house: House
    level: str
    won: int
    won_with_help: int  # of those won
    lost: int
    unfinished: int
    hands: Endings


class MatchMistakes(TypedDict):
    match: str
    rules: str
    house: House
    started_at: str
    decisions: int
    loss_per_decision: float
    hinted: bool
    takebacks: int


class Progress(ratings.Rated):
    records: list[LevelRecord]
    hands: Endings
    mistakes: list[MatchMistakes]
    ratings: list[ratings.PastRating]
    leaks: list[ratings.LeakCost]
    leak_hands: int


def _endings(counts: Counts) -> Endings:
    return {
        "played": counts.hands,
        "gin": counts.gin,
        "knock": counts.knock,
        "undercut": counts.undercut,
        "was_undercut": counts.was_undercut,
        "wall": counts.wall,
    }


def _record(tally: Tally) -> LevelRecord:
    counts = tally.counts
    return {
        "rules": tally.rules.name,
        "house": tally.rules.terms,
        "level": tally.level,
        "won": counts.won,
        "won_with_help": counts.won_with_help,
        "lost": counts.lost,
        "unfinished": counts.matches - counts.won - counts.lost,
        "hands": _endings(counts),
    }


def _menu_order(tally: Tally) -> tuple[int, str, int]:
    rules = tally.rules
    return (
        [*PRESETS, CUSTOM].index(rules.name),
        str(rules.terms),
        [*LEVELS, "friend"].index(tally.level),
    )


def _mistakes(found: Mistakes) -> MatchMistakes:
    match = found.match
    return {
        "match": match.id,
        "rules": match.sheet.rules.name,
        "house": match.sheet.rules.terms,
        "started_at": timestamp(match.started_at),
        "decisions": found.decisions,
        "loss_per_decision": round(found.loss / found.decisions, 3),
        "hinted": match.hinted,
        "takebacks": match.takebacks,
    }


def _progress(work: Sliced[Report]) -> Sliced[Progress]:
    report = yield from work
    mistakes: list[MatchMistakes] = []
    for found in report.mistakes:
        mistakes.append(_mistakes(found))
        if len(mistakes) % (10 * MATCHES_A_SLICE) == 0:
            yield
    return {
        "records": [_record(tally) for tally in sorted(report.tallies, key=_menu_order)],
        "hands": _endings(report.total),
        "mistakes": mistakes,
        **ratings.rated(report.rating, report.decisions_needed, report.pending),
        "ratings": [ratings.past_rating(*point) for point in report.chart],
        "leaks": [ratings.leak(*cost) for cost in report.leaks.costs],
        "leak_hands": report.leaks.hands,
    }


def add_routes(app: FastAPI, services: Services) -> None:
    @app.get("/api/progress", response_model=Progress)
    async def progress(
        request: Request, recent: Annotated[int | None, Query(ge=1, le=200)] = None
    ) -> Response:
        """Rating, leaks, wins, endings and mistakes. Each call judges some `pending` hands.

        With `recent`, `mistakes` cover only that many of the latest matches, and `records` are at
        most that many, the most played.
        """
        report = services.progress.report(asker(request), recent)
        whole = answer(await services.review_queue.run_sliced(_progress(report)))
        if not recent or "gzip" not in request.headers.get("accept-encoding", ""):
            return whole
        # The page's answer is short enough to pack here, and mostly the same terms over again.
        packed = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
        return Response(gzip.compress(whole.body, 1), 200, packed, whole.media_type)

    @app.get("/api/matches/{id}/summary")
    async def summary(request: Request, id: str) -> ratings.MatchSummary:
        """A match that is over: its result, luck and mistakes, and what it did to the rating."""
        work = services.summaries.of_match(asker(request), id)
        return ratings.summary(await services.review_queue.run_sliced(work))
