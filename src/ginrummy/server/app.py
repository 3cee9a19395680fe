"""The application: its parts, put together."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.types import ASGIApp
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from ginrummy import __version__
from ginrummy.players.levels import Player
from ginrummy.server.dealer import Dealer
from ginrummy.server.errors import Refusal
from ginrummy.server.guard import Guard
from ginrummy.server.opponents import load_player
from ginrummy.server.routes import calculator, coach, history, pages, play, progress, visitor
from ginrummy.server.services import Services
from ginrummy.server.settings import Settings
from ginrummy.server.shapes import Problem
from ginrummy.server.site import Site


def create_app(
    settings: Settings,
    *,
    dealer: Dealer | None = None,
    players: Callable[[str], Player] = load_player,
) -> ASGIApp:
    """One worker, on a database that is migrated. Tests pass `dealer` and `players`."""
    services, site = Services(settings, dealer or Dealer(), players), Site()

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        services.start()
        yield
        services.stop()

    app = FastAPI(
        title="ginrummy",
        version=__version__,
        lifespan=lifespan,
        docs_url=None,  # both viewers load scripts from another host
        redoc_url=None,
        redirect_slashes=False,
        responses={"4XX": {"model": Problem}, 503: {"model": Problem}},
        exception_handlers={
            Refusal: _refused,
            RequestValidationError: _invalid,
            400: _unreadable,  # FastAPI's answer to JSON that is not UTF-8, or is nested too deeply
            500: _crashed,
        },
    )

    @app.head("/healthz", include_in_schema=False)  # as some uptime monitors ask
    @app.get("/healthz")
    async def health() -> dict[str, str]:
        """200 while moves can be served at every level. Does no I/O."""
        services.caretaker.require_database()
        services.opponents.require_engine()
        return {"status": "ok"}

    for group in (play, history, coach, progress, visitor, calculator):
        group.add_routes(app, services)
    pages.add_routes(app, site)

    guarded = Guard(app, services.rates.requests, settings.limit_loopback, site.build)
    if not settings.trusted_proxies:
        return guarded
    return ProxyHeadersMiddleware(guarded, list(settings.trusted_proxies))  # type: ignore[arg-type, return-value]


async def _refused(_: Request, refusal: Refusal) -> Response:
    return refusal.response()


async def _unreadable(_: Request, __: Exception) -> Response:
    return Refusal(422, "The request is not valid JSON.").response()


async def _invalid(request: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        return await _unreadable(request, error)
    where = ".".join(map(str, first["loc"][1:])) or "the request's JSON"
    return Refusal(422, f"{where}: {first['msg']}.").response()


async def _crashed(_: Request, __: Exception) -> Response:
    return Refusal(500, "The server made an error; its log has the details.").response()
