"""Positions and hands that someone describes. These read and write no visitor's data."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter
from pydantic import SkipValidation

from ginrummy.players.levels import LEVELS
from ginrummy.server.http.common import Asking, Body
from ginrummy.server.services.reports import calculator
from ginrummy.server.services.reports.reviews import PositionAdvice

router = APIRouter(prefix="/api")

# The coach checks these, and says what is wrong better than a failed union would.
TypedCards = Annotated[list[str] | str, SkipValidation]
Counts = Annotated[dict[str, int], SkipValidation]
Games = Annotated[list[dict[str, int | str | None]], SkipValidation]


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
    games: Games | None = None
    habits: Counts | None = None
    hand: TypedCards
    upcard: str | None = None
    dealer: str | None = None
    events: list[DescribedEvent] | None = None
    pile: TypedCards | None = None
    pickups: TypedCards | None = None
    stock: int | None = None
    taken: str | None = None


class TypedHand(Body):
    text: str


@router.post("/analysis")
async def analysis(by: Asking, body: DescribedPosition) -> PositionAdvice:
    """Every legal move with its cost and reasons, and what the opponent probably holds."""
    return await by.coach.position(body.model_dump(warnings=False), body.level)


@router.post("/melds")
async def melds(by: Asking, body: TypedHand) -> calculator.Calculation:
    """The best melds of a typed hand and, for eleven cards, the discard that leaves least."""
    return await by.coach.compute(calculator.melds, body.text)


@router.post("/cards")
async def cards(by: Asking, body: TypedHand) -> calculator.ReadCards:
    """The cards in a text, however many, in the order typed."""
    return await by.coach.compute(calculator.read, body.text)
