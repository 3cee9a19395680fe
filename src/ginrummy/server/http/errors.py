"""The status and the body of every error."""

import json
from math import ceil
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError

from ginrummy.server.errors import (
    EngineBroken,
    Invalid,
    NotFound,
    Refusal,
    TooMany,
    Unavailable,
    WarmingUp,
    WrongMoment,
)
from ginrummy.server.http.views import invite_view, view
from ginrummy.server.services.history import NotJoined
from ginrummy.server.services.play import NotNow
from ginrummy.server.store.errors import DatabaseDown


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


async def _refused(_: Request, refusal: Refusal) -> Response:
    return refusal_response(refusal)


async def _unreadable(_: Request, __: Exception) -> Response:
    return _error(422, "The request is not valid JSON.")


async def _invalid(request: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        return await _unreadable(request, error)
    where = ".".join(map(str, first["loc"][1:])) or "the request's JSON"
    return _error(422, f"{where}: {first['msg']}.")


async def _crashed(_: Request, __: Exception) -> Response:
    return _error(500, "The server made an error; its log has the details.")


HANDLERS: dict[Any, Any] = {
    Refusal: _refused,
    RequestValidationError: _invalid,
    400: _unreadable,  # FastAPI's answer to JSON that is not UTF-8, or is nested too deeply
    500: _crashed,
}
