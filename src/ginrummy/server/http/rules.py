"""Choosing the terms of a match."""

from typing import Any, Literal

from fastapi import APIRouter

from ginrummy.rules.variants import CUSTOM, PRESETS, Rules
from ginrummy.server.http.common import Body
from ginrummy.table import terms

router = APIRouter(prefix="/api")

_NAMES = (*PRESETS, CUSTOM)


class RulesChoice(Body):
    """A preset, and changes to its terms. A view's `rules` and `house` can be sent as they are."""

    rules: Literal[*_NAMES]  # type: ignore[valid-type]
    house: dict[str, Any] | None = None

    def chosen(self) -> Rules:
        return terms.chosen(self.rules, self.house)


@router.get("/rules")
async def rules() -> terms.RulesMenu:
    """The presets with their terms, and what each term may be."""
    return terms.menu()
