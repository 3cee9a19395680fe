"""The status and the body of every error."""

import json
import re
from math import ceil
from typing import Any, NotRequired, TypedDict

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError

from ginrummy.language import N_, _
from ginrummy.server.errors import EngineBroken, NotFound, TooLarge, TooMany, Unavailable, WarmingUp
from ginrummy.server.services.history import NotJoined
from ginrummy.server.store.errors import DatabaseDown
from ginrummy.table.errors import Invalid, NotNow, Refusal, WrongMoment
from ginrummy.table.view import invite_view, view

# By the validator's name for the fault; for a pattern, by the field.
_FAULTS = {
    "missing": N_("{field}: this is required."),
    "literal_error|enum": N_("{field}: choose from {choices}."),
    "int_.*": N_("{field}: give a whole number."),
    "bool_.*": N_("{field}: give true or false."),
    "string_type|string_unicode": N_("{field}: give text."),
    "list_type": N_("{field}: give a list."),
    "dict_type|model_.*": N_("{field}: give an object."),
    "string_too_long": N_("{field}: at most {max_length} characters."),
    "greater_than_equal": N_("{field}: the least is {ge}."),
    "less_than_equal": N_("{field}: the most is {le}."),
    "nonce": N_("{field}: it holds a character that cannot be printed."),
    "origin": N_("{field}: give an address with no path, such as https://gin.example.org."),
    "path": N_("{field}: give a slash, and then at most 200 ASCII characters with no space."),
    "tab": N_("{field}: give 1 to 32 letters and digits."),
    "commitment": N_("{field}: give the 64 characters that /api/commitments answered with."),
    ".*": N_("{field}: this cannot be read."),
}


class Problem(TypedDict):
    detail: str


class Outage(Problem):
    """With `engine_broken` or `damaged`, asking again will not help."""

    warming_up: NotRequired[bool]
    engine_broken: NotRequired[bool]
    damaged: NotRequired[bool]


class Rejected(Refusal):
    """A request that is turned away before any service sees it."""

    def __init__(self, status: int, detail: str, *, retry_after: float | None = None) -> None:
        super().__init__(detail)
        self.status, self.retry_after = status, retry_after


def refusal_response(refusal: Refusal) -> Response:
    """A 503 that waiting will not mend has no Retry-After."""
    detail = str(refusal)
    match refusal:
        case Rejected():
            return _error(refusal.status, detail, refusal.retry_after)
        case NotFound():
            return _error(404, detail)
        case NotNow():
            return _error(409, detail, None, **view(refusal.pov))
        case NotJoined():
            return _error(409, detail, None, **invite_view(refusal.invite))
        case WrongMoment():
            return _error(409, detail)
        case Invalid():
            return _error(422, detail)
        case TooLarge():
            return _error(413, detail)
        case TooMany():
            return _error(429, detail, 5)
        case EngineBroken():
            return _error(503, detail, engine_broken=True)
        case DatabaseDown(damaged=True):
            return _error(503, detail, damaged=True)
        case WarmingUp():
            return _error(503, detail, 1, warming_up=True)
        case Unavailable():
            return _error(503, detail, 1)
    raise refusal


def _error(status: int, detail: str, retry_after: float | None = None, **more: object) -> Response:
    wait = {} if retry_after is None else {"Retry-After": str(ceil(retry_after))}
    # ASCII, because a refusal may quote text that UTF-8 cannot encode.
    return Response(json.dumps({**more, "detail": detail}), status, wait, "application/json")


async def _refused(_request: Request, refusal: Refusal) -> Response:
    return refusal_response(refusal)


async def _unreadable(_request: Request, _cause: Exception) -> Response:
    return _error(422, _("The request is not valid JSON."))


async def _invalid(request: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    fault, (_part, *place), limits = first["type"], first["loc"], first.get("ctx", {})
    if fault == "json_invalid":
        return await _unreadable(request, error)
    if not place:
        return _error(422, _("The request's JSON must be an object."))
    if fault == "string_pattern_mismatch":
        fault = place[-1]
    message = next(text for faults, text in _FAULTS.items() if re.fullmatch(faults, fault))
    choices = ", ".join(re.findall("'(.*?)'", limits.get("expected", "")))
    return _error(422, _(message, field=".".join(map(str, place)), choices=choices, **limits))


async def _no_route(request: Request, error: Any) -> Response:
    if error.status_code == 404:
        return _error(404, _("There is nothing at that address."))
    response = _error(405, _("That address does not take {method}.", method=request.method))
    response.headers.update(error.headers)
    return response


async def _crashed(_request: Request, _cause: Exception) -> Response:
    return _error(500, _("The server made an error; its log has the details."))


HANDLERS: dict[Any, Any] = {
    Refusal: _refused,
    RequestValidationError: _invalid,
    400: _unreadable,  # FastAPI's answer to JSON that is not UTF-8, or is nested too deeply
    404: _no_route,
    405: _no_route,
    500: _crashed,
}
