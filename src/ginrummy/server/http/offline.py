"""Matches that were played with no connection."""

from typing import TypedDict

from fastapi import APIRouter, Request, Response

from ginrummy.language import _
from ginrummy.server.http.common import Asking, answer
from ginrummy.server.http.errors import Rejected
from ginrummy.server.http.guard import JOURNAL_PATH, require_cookie
from ginrummy.server.services import offline

router = APIRouter()

# Not a model: it is long, so even its JSON is left to the pool.
_JOURNAL = {"required": True, "content": {"application/json": {"schema": {"type": "object"}}}}


class KeptMatch(TypedDict):
    id: str


@router.post(
    JOURNAL_PATH,
    status_code=201,
    response_model=KeptMatch,
    responses={200: {"model": KeptMatch}},
    openapi_extra={"requestBody": _JOURNAL},
)
async def offline_match(request: Request, by: Asking) -> Response:
    """Add a finished match's journal to the history, once. For the page only: it is not public."""
    require_cookie(by.cookies)
    by.spend(by.rates.matches)
    checked = await by.coach.compute(offline.check, await request.body())
    if await by.hung_up():  # the visitor may since be deleted, and this would bring them back
        raise Rejected(400, _("The request was cut short."))
    new = await by.run(offline.keep, checked)
    return answer(KeptMatch(id=checked.played.table.id), 201 if new else 200)
