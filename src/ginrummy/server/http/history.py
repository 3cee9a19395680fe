"""Looking back: the list of matches, a match's score sheet, and its export."""

from typing import Annotated

from fastapi import FastAPI, Query, Request, Response
from typing_extensions import TypedDict

from ginrummy.server.http.common import answer, asker, attachment, timestamp
from ginrummy.server.http.exports import Export
from ginrummy.server.http.seats import games, standing
from ginrummy.server.http.shapes import Game, Standing
from ginrummy.server.http.sheet import Sheet, sheet
from ginrummy.server.services import Services
from ginrummy.server.store.history import Listed


class ListedMatch(Standing):
    id: str
    level: str | None
    started_at: str
    games: list[Game]
    hands: int
    hinted: bool
    takebacks: int


class Listing(TypedDict):
    matches: list[ListedMatch]
    next: str | None


def _listed(match: Listed) -> ListedMatch:
    return {
        "id": match.id,
        "level": match.level,
        "started_at": timestamp(match.started_at),
        **standing(match.sheet, match, match.names),
        "games": games(match.sheet, match),
        "hands": match.hands,
        "hinted": match.hinted,
        "takebacks": match.takebacks,
    }


def add_routes(app: FastAPI, services: Services) -> None:
    history = services.history

    @app.get("/api/matches")
    async def matches(
        request: Request, before: str | None = None, limit: Annotated[int, Query(ge=1, le=200)] = 50
    ) -> Listing:
        """The visitor's matches, newest first, without practice or matches with no move."""
        page = await services.play_queue.run(history.page, asker(request), before, limit + 1)
        more = len(page) > limit
        return {"matches": [*map(_listed, page[:limit])], "next": page[-2].id if more else None}

    @app.get("/api/matches/{id}/sheet")
    async def score_sheet(request: Request, id: str) -> Sheet:
        """Each finished hand's result and entries, each game, and the settlement line by line."""
        return sheet(*await services.play_queue.run(history.results, asker(request), id))

    @app.get("/api/matches/{id}/export", response_model=Export)
    async def export(request: Request, id: str) -> Response:
        """The finished hands, as a file for `ginrummy verify`."""
        document = await services.review_queue.run_sliced(history.export(asker(request), id))
        return answer(document, headers=attachment(f"ginrummy-{id}.json"))
