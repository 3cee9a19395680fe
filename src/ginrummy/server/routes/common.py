"""What every group of routes needs."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field
from pydantic_core import to_json
from starlette.requests import Request
from starlette.responses import Response

from ginrummy.server.guard import Caller

Nonce = Annotated[str, Field(max_length=256, pattern=r"^[^\x00-\x1f\x7f]*$")]


class Body(BaseModel):
    """A request's JSON. Types are not coerced, and unknown keys are ignored."""

    model_config = ConfigDict(strict=True)


def caller(request: Request) -> Caller:
    # Not a FastAPI dependency: resolving one costs a tenth of a move.
    found: Caller = request.scope["caller"]
    return found


def answer(content: Any, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    """JSON that mypy has checked already, so FastAPI need not validate it on every request."""
    return Response(to_json(content), status, headers, "application/json")


def attachment(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"'}
