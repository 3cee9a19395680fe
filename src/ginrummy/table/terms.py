"""Choosing the terms of a match."""

from typing import Any, TypedDict, cast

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
from ginrummy.table.errors import Invalid
from ginrummy.table.shapes import House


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


def menu() -> RulesMenu:
    return {
        "presets": [{"name": name, "house": rules.terms} for name, rules in PRESETS.items()],
        "terms": {term: _values(values) for term, values in TERM_VALUES.items()},
    }


def chosen(name: str, house: dict[str, Any] | None) -> Rules:
    """A preset, and changes to its terms."""
    if name == CUSTOM and not house:
        raise Invalid(_("house: custom rules need their terms."))
    try:
        return house_rules(STANDARD.name if name == CUSTOM else name, **house or {})
    except RulesError as error:
        raise Invalid(str(error)) from None
