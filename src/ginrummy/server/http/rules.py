"""Choosing the terms of a match."""

from typing import Any, Literal, TypedDict, cast

from fastapi import APIRouter

from ginrummy.language import _
from ginrummy.rules.variants import (
    CUSTOM,
    PRESETS,
    STANDARD,
    TERM_VALUES,
    Rules,
    RulesError,
    Values,
    house_rules,
)
from ginrummy.server.http.common import Body
from ginrummy.table.errors import Invalid
from ginrummy.table.shapes import House

router = APIRouter(prefix="/api")

_NAMES = (*PRESETS, CUSTOM)


class RulesChoice(Body):
    """A preset, and changes to its terms. A view's `rules` and `house` can be sent as they are."""

    rules: Literal[*_NAMES]  # type: ignore[valid-type]
    house: dict[str, Any] | None = None

    def chosen(self) -> Rules:
        if self.rules == CUSTOM and not self.house:
            raise Invalid(_("house: custom rules need their terms."))
        preset = STANDARD.name if self.rules == CUSTOM else self.rules
        try:
            return house_rules(preset, **self.house or {})
        except RulesError as error:
            raise Invalid(str(error)) from None


class Preset(TypedDict):
    name: str
    house: House


class TermValues(TypedDict):
    """A whole number from `min` to `max`, if those are not null, or one of `others`."""

    min: int | None
    max: int | None
    others: list[int | bool | str | None]


class RulesMenu(TypedDict):
    presets: list[Preset]
    terms: dict[str, TermValues]


def _values(values: Values) -> TermValues:
    return {
        "min": min(values.numbers, default=None),
        "max": max(values.numbers, default=None),
        "others": cast(list[int | bool | str | None], list(values.others)),
    }


@router.get("/rules")
async def rules() -> RulesMenu:
    """The presets with their terms, and what each term may be."""
    return {
        "presets": [{"name": name, "house": rules.terms} for name, rules in PRESETS.items()],
        "terms": {term: _values(values) for term, values in TERM_VALUES.items()},
    }
