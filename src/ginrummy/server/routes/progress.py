"""A visitor's statistics."""

from collections import Counter

from fastapi import FastAPI, Request
from typing_extensions import TypedDict

from ginrummy.players.levels import LEVELS
from ginrummy.rules.showdown import Outcome
from ginrummy.rules.variants import VARIANTS
from ginrummy.server.game import COMPUTER, YOU
from ginrummy.server.routes.coach import catch_up
from ginrummy.server.routes.common import caller
from ginrummy.server.services import Services
from ginrummy.server.store import history, reviews
from ginrummy.server.views import timestamp


class Record(TypedDict):
    rules: str
    level: str
    won: int
    lost: int
    unfinished: int


class Endings(TypedDict):
    played: int
    gin: int
    knock: int
    undercut: int
    was_undercut: int
    wall: int


class MatchMistakes(TypedDict):
    match: str
    started_at: str
    decisions: int
    loss_per_decision: float
    hinted: bool


class Progress(TypedDict):
    records: list[Record]
    hands: Endings
    mistakes: list[MatchMistakes]
    pending: int


def _records(rows: history.Rows) -> list[Record]:
    count = Counter({(rules, level, winner): n for rules, level, winner, n in rows})
    played = {(rules, level) for rules, level, _ in count}
    return [
        {
            "rules": rules,
            "level": level,
            "won": count[rules, level, YOU],
            "lost": count[rules, level, COMPUTER],
            "unfinished": count[rules, level, None],
        }
        for rules in VARIANTS
        for level in LEVELS
        if (rules, level) in played
    ]


def _endings(rows: history.Rows) -> Endings:
    count = Counter({(outcome, knocker): n for outcome, knocker, n in rows})
    return {
        "played": count.total(),
        "gin": count[Outcome.GIN, YOU],
        "knock": count[Outcome.KNOCK, YOU],
        "undercut": count[Outcome.UNDERCUT, COMPUTER],
        "was_undercut": count[Outcome.UNDERCUT, YOU],
        "wall": count[Outcome.WALL, None],
    }


def _mistakes(rows: history.Rows) -> list[MatchMistakes]:
    return [
        {
            "match": row.id,
            "started_at": timestamp(row.started_at),
            "decisions": row.decisions,
            "loss_per_decision": round(row.loss / row.decisions, 3),
            "hinted": row.hinted,
        }
        for row in rows
    ]


def add_routes(app: FastAPI, services: Services) -> None:
    db = services.db

    def work_out(device: str) -> Progress:
        engine = catch_up(services, device)
        return {
            "records": _records(history.records(db, device)),
            "hands": _endings(history.endings(db, device)),
            "mistakes": _mistakes(reviews.totals(db, device, engine)),
            "pending": len(reviews.pending(db, device, engine)),
        }

    @app.get("/api/progress")
    async def progress(request: Request) -> Progress:
        """Wins, endings and mistakes. Each call reviews a few of the `pending` hands."""
        return await services.study.run(work_out, caller(request).device)
