"""Looking back: the list of matches, the best hand, and a match's result, sheet and export."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from ginrummy.server.http.common import Asking, answer, attachment
from ginrummy.server.services import history
from ginrummy.server.services.reports import lists, wins
from ginrummy.server.services.reports.exports import Export
from ginrummy.table.sheet import Sheet

router = APIRouter(prefix="/api")


@router.get("/matches")
async def matches(
    by: Asking, before: str | None = None, limit: Annotated[int, Query(ge=1, le=200)] = 50
) -> lists.Listing:
    """The visitor's matches, newest first, without practice or matches with no move."""
    return await by.coach.read(lists.page, before, limit)


@router.get("/best-hand")
async def best_hand(by: Asking, before: str | None = None) -> wins.Search:
    """The hand that won the visitor most, in the latest 1,000 matches; `next` leads to older."""
    return await by.coach.read(wins.search, before)


@router.get("/matches/{id}/result")
async def result(by: Asking, id: str) -> wins.MatchResult:
    """A match that is over, its best hand, and the visitor's wins. It needs no engine."""
    return await by.run(wins.result, id)


@router.get("/matches/{id}/sheet")
async def score_sheet(by: Asking, id: str) -> Sheet:
    """Each finished hand's result and entries, each game, and the settlement line by line."""
    return await by.coach.read(lists.score_sheet, id)


@router.get("/matches/{id}/export", response_model=Export)
async def export(by: Asking, id: str) -> Response:
    """The finished hands, as a file for `ginrummy verify`."""
    document = await by.coach.export(await by.run(history.match, id))
    return answer(document, headers=attachment(f"ginrummy-{id}.json"))
