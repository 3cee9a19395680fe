"""What every group of routes needs."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field
from pydantic_core import to_json
from starlette.requests import Request
from starlette.responses import Response

from ginrummy.server.http.cookie import Cookies

Name = Annotated[str, Field(description="At most 24 characters, not counting spare spaces.")]
Nonce = Annotated[str, Field(max_length=256, pattern=r"^[^\x00-\x1f\x7f]*$")]


class Body(BaseModel):
    """A request's JSON. Types are not coerced, and unknown keys are ignored."""

    model_config = ConfigDict(strict=True)


@dataclass(slots=True)
class Caller:
    """Who sent a request."""

    asker: str  # the hash of the cookie; empty if there is none
    address: str
    exempt: bool
    local: bool  # on the server's own machine
    cookies: Cookies
    deleted: bool = False  # so a success removes the cookies, and does not renew them

    @property
    def limited(self) -> str | None:
        """Whom the rates count this request against, if anyone."""
        return None if self.exempt else self.address


def caller(request: Request) -> Caller:
    # Not a FastAPI dependency: resolving one costs a tenth of a move.
    found: Caller = request.scope["caller"]
    return found


def asker(request: Request) -> str:
    return caller(request).asker


def answer(content: Any, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    """JSON that mypy has checked already, so FastAPI need not validate it on every request."""
    return Response(to_json(content), status, headers, "application/json")


def attachment(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"'}


def timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
