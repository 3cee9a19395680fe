"""The hand calculator."""

from typing import TypedDict

from ginrummy.rules.calculator import calculate
from ginrummy.rules.card_parser import parse_cards
from ginrummy.rules.cards import CardError, codes
from ginrummy.table.errors import Invalid
from ginrummy.table.shapes import Laid
from ginrummy.table.view import laid


class Calculation(TypedDict):
    cards: list[str]
    arrangement: Laid
    discard: str | None
    after_discard: Laid | None


class ReadCards(TypedDict):
    cards: list[str]


def read(text: str) -> ReadCards:
    try:
        return {"cards": codes(parse_cards(text))}
    except CardError as error:
        raise Invalid(str(error)) from None


def melds(text: str) -> Calculation:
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
