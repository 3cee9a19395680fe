"""The hand calculator."""

from fastapi import FastAPI
from typing_extensions import TypedDict

from ginrummy.rules.calculator import calculate
from ginrummy.rules.card_parser import parse_cards
from ginrummy.rules.cards import CardError, codes
from ginrummy.server.errors import Invalid
from ginrummy.server.http.common import Body
from ginrummy.server.http.shapes import Laid
from ginrummy.server.http.views import laid
from ginrummy.server.services import Services


class TypedHand(Body):
    text: str


class Calculation(TypedDict):
    cards: list[str]
    arrangement: Laid
    discard: str | None
    after_discard: Laid | None


class ReadCards(TypedDict):
    cards: list[str]


def _read(text: str) -> ReadCards:
    try:
        return {"cards": codes(parse_cards(text))}
    except CardError as error:
        raise Invalid(str(error)) from None


def _calculate(text: str) -> Calculation:
    try:
        cards = parse_cards(text)
        arrangement, discard, after_discard = calculate(cards)
    except CardError as error:
        raise Invalid(str(error)) from None
    return {
        "cards": codes(cards),
        "arrangement": laid(arrangement),
        "discard": None if discard is None else str(discard),
        "after_discard": None if after_discard is None else laid(after_discard),
    }


def add_routes(app: FastAPI, services: Services) -> None:
    @app.post("/api/melds")
    async def melds(body: TypedHand) -> Calculation:
        """The best melds of a typed hand and, for eleven cards, the discard that leaves least."""
        return await services.review_queue.run(_calculate, body.text)

    @app.post("/api/cards")
    async def cards(body: TypedHand) -> ReadCards:
        """The cards in a text, however many, in the order typed."""
        return await services.review_queue.run(_read, body.text)
