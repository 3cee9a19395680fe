"""Whether this server should be sent players."""

from typing import Literal

from fastapi import FastAPI
from typing_extensions import TypedDict

from ginrummy.server.services import Services


class Health(TypedDict):
    status: Literal["ok"]


def add_routes(app: FastAPI, services: Services) -> None:
    @app.head("/healthz", include_in_schema=False)  # as some uptime monitors ask
    @app.get("/healthz")
    async def health() -> Health:
        """200 while moves can be served at every level. Does no I/O."""
        services.upkeep.require_database()
        if not services.opponents.catching_up():
            services.opponents.require_engine()
        return {"status": "ok"}
