"""Whether this server should be sent players."""

from typing import Literal, TypedDict

from fastapi import APIRouter, Request

from ginrummy.server.services import Services

router = APIRouter()


class Health(TypedDict):
    status: Literal["ok"]


@router.head("/healthz", include_in_schema=False)  # as some uptime monitors ask
@router.get("/healthz")
async def health(request: Request) -> Health:
    """200 while moves can be served at every level. Does no I/O."""
    services: Services = request.state.services
    services.upkeep.require_database()
    if not services.opponents.catching_up():
        services.opponents.require_engine()
    return {"status": "ok"}
