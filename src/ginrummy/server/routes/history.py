"""Looking back: the list of matches, a match's score sheet, and its export."""

from typing import Annotated, Any

from fastapi import FastAPI, Query, Request, Response
from typing_extensions import TypedDict

from ginrummy.rules.export import DealtHand, Document, export_match
from ginrummy.rules.hand import Hand
from ginrummy.rules.showdown import Outcome
from ginrummy.rules.variants import VARIANTS
from ginrummy.server.errors import Refusal
from ginrummy.server.game import COMPUTER, YOU, Game
from ginrummy.server.routes.common import answer, attachment, caller
from ginrummy.server.services import Services
from ginrummy.server.shapes import Scores, Who
from ginrummy.server.store import games, history
from ginrummy.server.store.notation import read_cards
from ginrummy.server.views import WHO, scores, timestamp, who


class Listed(TypedDict):
    id: str
    rules: str
    level: str
    started_at: str
    scores: Scores
    winner: Who | None
    hands: int
    hinted: bool


class Listing(TypedDict):
    matches: list[Listed]
    next: str | None


class SheetLine(TypedDict):
    number: int
    dealer: Who
    upcard: str
    outcome: Outcome
    knocker: Who | None
    winner: Who | None
    points: int
    multiplier: int
    scores: Scores


class Sheet(TypedDict):
    rules: str
    level: str
    scores: Scores
    winner: Who | None
    hands: list[SheetLine]


def _listed(row: Any) -> Listed:
    return {
        "id": row.id,
        "rules": row.rules,
        "level": row.level,
        "started_at": timestamp(row.started_at),
        "scores": scores(row.your_score, row.computer_score),
        "winner": who(row.winner),
        "hands": row.hands,
        "hinted": row.hinted,
    }


def _scores_after(row: Any) -> Scores:
    return scores(
        row.your_score + (row.points if row.winner == YOU else 0),
        row.computer_score + (row.points if row.winner == COMPUTER else 0),
    )


def _line(row: Any) -> SheetLine:
    dealt = Hand.deal(VARIANTS[row.rules], read_cards(row.deck), row.dealer)
    return {
        "number": row.number,
        "dealer": WHO[row.dealer],
        "upcard": str(dealt.upcard),
        "outcome": Outcome(row.outcome),
        "knocker": who(row.knocker),
        "winner": who(row.winner),
        "points": row.points,
        "multiplier": dealt.multiplier,
        "scores": _scores_after(row),
    }


def exported(hands: list[Game]) -> Document:
    dealt = [DealtHand(game.match.hand, game.secrets.seed, game.secrets.nonce) for game in hands]
    return export_match(hands[0].match.rules, dealt)


def add_routes(app: FastAPI, services: Services) -> None:
    db = services.db

    @app.get("/api/matches")
    async def matches(
        request: Request, before: str | None = None, limit: Annotated[int, Query(ge=1, le=200)] = 50
    ) -> Listing:
        """The visitor's matches, newest first, without practice or matches with no move."""
        rows = await services.play.run(history.page, db, caller(request).device, before, limit + 1)
        more = len(rows) > limit
        return {"matches": [*map(_listed, rows[:limit])], "next": rows[-2].id if more else None}

    @app.get("/api/matches/{id}/sheet")
    async def sheet(request: Request, id: str) -> Sheet:
        """The result of each finished hand."""
        rows = await services.play.run(history.sheet, db, caller(request).device, id)
        return {
            "rules": rows[-1].rules,
            "level": rows[-1].level,
            "scores": _scores_after(rows[-1]),
            "winner": who(rows[-1].match_winner),
            "hands": [_line(row) for row in rows if row.outcome],
        }

    def write_export(device: str, match_id: str) -> Response:
        hands = games.load_hands(db, device, match_id)
        if hands[0].practice:
            detail = "A practice hand has no deal of its own: export the match that it came from."
            raise Refusal(409, detail)
        return answer(exported(hands), headers=attachment(f"ginrummy-{match_id}.json"))

    @app.get("/api/matches/{id}/export", response_model=Document)
    async def export(request: Request, id: str) -> Response:
        """The finished hands, as a file for `ginrummy verify`."""
        return await services.study.run(write_export, caller(request).device, id)
