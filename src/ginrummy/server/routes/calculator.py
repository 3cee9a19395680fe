"""The hand calculator."""

from fastapi import FastAPI
from typing_extensions import TypedDict

from ginrummy.rules.calculator import calculate
from ginrummy.rules.cards import CardError, codes
from ginrummy.rules.typed import parse_cards
from ginrummy.server.errors import Refusal
from ginrummy.server.routes.common import Body
from ginrummy.server.services import Services
from ginrummy.server.shapes import Laid
from ginrummy.server.views import laid


class TypedHand(Body):
    text: str


class Calculation(TypedDict):
    cards: list[str]
    arrangement: Laid
    discard: str | None
    after_discard: Laid | None


def _calculate(text: str) -> Calculation:
    try:
        cards = parse_cards(text)
        arrangement, discard, after_discard = calculate(cards)
    except CardError as error:
        raise Refusal(422, str(error)) from None
    return {
        "cards": codes(cards),
        "arrangement": laid(arrangement),
        "discard": None if discard is None else str(discard),
        "after_discard": None if after_discard is None else laid(after_discard),
    }


def add_routes(app: FastAPI, services: Services) -> None:
    @app.post("/api/melds")
    async def melds(body: TypedHand) -> Calculation:
        """The best melds of a typed hand and, for eleven cards, the best discard."""
        return await services.study.run(_calculate, body.text)
