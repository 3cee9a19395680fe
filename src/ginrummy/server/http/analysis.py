"""The analysis of a position that someone describes. It reads and writes no visitor's data."""

from typing import Annotated, Any, Literal

from fastapi import FastAPI
from pydantic import SkipValidation

from ginrummy.players.levels import LEVELS
from ginrummy.server.http import reviews
from ginrummy.server.http.common import Body
from ginrummy.server.services import Services

# The coach checks these, and says what is wrong better than a failed union would.
TypedCards = Annotated[list[str] | str, SkipValidation]


class DescribedEvent(Body):
    who: str
    action: str
    card: str | None = None


class DescribedPosition(Body):
    """A view's keys. Give `upcard`, `dealer` and `events`; or `pile`, `pickups` and `stock`."""

    rules: str | None = None
    house: dict[str, Any] | None = None
    level: Literal[*LEVELS] | None = None  # type: ignore[valid-type]
    scores: dict[str, int] | None = None
    games: list[dict[str, int | str | None]] | None = None
    hand: TypedCards
    upcard: str | None = None
    dealer: str | None = None
    events: list[DescribedEvent] | None = None
    pile: TypedCards | None = None
    pickups: TypedCards | None = None
    stock: int | None = None
    taken: str | None = None


def add_routes(app: FastAPI, services: Services) -> None:
    @app.post("/api/analysis")
    async def analysis(body: DescribedPosition) -> reviews.Advice:
        """Every legal move with its cost and reasons, and what the opponent probably holds."""
        position = body.model_dump(warnings=False)
        return await services.review_queue.run(
            lambda: reviews.advice(services.reviews.analyse(position, body.level))
        )
