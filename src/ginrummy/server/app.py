"""The application: its parts, put together."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from ctypes import c_bool

from fastapi import FastAPI
from starlette.types import ASGIApp
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from ginrummy import __version__
from ginrummy.players.levels import Player
from ginrummy.server.http import (
    analysis,
    calculator,
    coach,
    friends,
    health,
    history,
    links,
    play,
    progress,
    puzzles,
    rules,
    shares,
    visitor,
)
from ginrummy.server.http.errors import HANDLERS
from ginrummy.server.http.guard import Guard
from ginrummy.server.http.rates import Rates
from ginrummy.server.http.shapes import Outage, Problem
from ginrummy.server.http.site import Site
from ginrummy.server.services import Services
from ginrummy.server.services.dealer import Dealer
from ginrummy.server.services.opponents import load_player
from ginrummy.server.settings import Settings


def create_app(
    settings: Settings,
    compiled: c_bool | None = None,
    *,
    dealer: Dealer | None = None,
    players: Callable[[str], Player] = load_player,
) -> ASGIApp:
    """One worker, on a database that is migrated. Tests pass `dealer` and `players`."""
    services = Services(
        settings, dealer or Dealer(), players, c_bool() if compiled is None else compiled
    )
    rates, site = Rates(settings), Site()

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
        telemetry={"tracing": False, "metrics": False, "logs": False},  # requests are not recorded
        redirect_slashes=False,
        responses={"4XX": {"model": Problem}, 503: {"model": Outage}},
        exception_handlers=HANDLERS,
    )
    play.add_routes(app, services, rates)  # first, because routes are tried in order
    visitor.add_routes(app, services, rates)
    for group in (health, history, coach, analysis, progress, puzzles, calculator):
        group.add_routes(app, services)
    linker = links.Links(settings, services.play_queue)
    shares.add_routes(app, services, rates, linker)
    friends.add_routes(app, services, linker)
    links.add_routes(app, linker, rates)
    rules.add_routes(app)
    app.include_router(site.router)

    guarded = Guard(app, services, rates.requests, settings, site.build)
    if not settings.trusted_proxies:
        return guarded
    return ProxyHeadersMiddleware(guarded, list(settings.trusted_proxies))  # type: ignore[arg-type, return-value]
