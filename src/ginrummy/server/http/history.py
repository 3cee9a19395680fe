"""Looking back: the list of matches, a match's score sheet, and its export."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from ginrummy.server.http.common import Asking, answer, attachment
from ginrummy.server.services import history
from ginrummy.server.services.reports import lists
from ginrummy.server.services.reports.exports import Export
from ginrummy.table.sheet import Sheet

router = APIRouter(prefix="/api/matches")


@router.get("")
async def matches(
    by: Asking, before: str | None = None, limit: Annotated[int, Query(ge=1, le=200)] = 50
) -> lists.Listing:
    """The visitor's matches, newest first, without practice or matches with no move."""
    return await by.coach.read(lists.page, before, limit)


@router.get("/{id}/sheet")
async def score_sheet(by: Asking, id: str) -> Sheet:
    """Each finished hand's result and entries, each game, and the settlement line by line."""
    return await by.coach.read(lists.score_sheet, id)


@router.get("/{id}/export", response_model=Export)
async def export(by: Asking, id: str) -> Response:
    """The finished hands, as a file for `ginrummy verify`."""
    document = await by.coach.export(await by.run(history.match, id))
    return answer(document, headers=attachment(f"ginrummy-{id}.json"))
