"""Every link that is meant for another device."""

from typing import Annotated

import segno
from fastapi import FastAPI, Query, Request
from pydantic import Field
from typing_extensions import TypedDict

from ginrummy.server.addresses import Address, is_local, reachable
from ginrummy.server.http.common import Body, caller
from ginrummy.server.http.rates import Rates
from ginrummy.server.services.queues import WorkQueue
from ginrummy.server.settings import Settings

_ORIGIN = r"^https?://([A-Za-z0-9._-]{1,253}|\[[0-9a-fA-F:.]{2,45}\])(:[0-9]{1,5})?$"
Origin = Annotated[str | None, Query(pattern=_ORIGIN)]


class NewLink(Body):
    path: Annotated[str, Field(pattern="^/[!-~]{0,200}$")]
    origin: Annotated[str, Field(pattern=_ORIGIN)] | None = None


class Link(TypedDict):
    url: str
    qr: str  # an SVG, as a data: URL
    loopback: bool  # it works only on the machine that the server runs on


class OfferedAddress(TypedDict):
    origin: str
    network: str | None


class Addresses(TypedDict):
    addresses: list[OfferedAddress]  # the likeliest first
    loopback: bool


class Links:
    def __init__(self, settings: Settings, queue: WorkQueue) -> None:
        self._settings, self._run = settings, queue.run

    async def addresses(self, request: Request, origin: str | None = None) -> list[Address]:
        """The public one; or where the asker sees this server, if others can see it there too."""
        origin = origin or str(request.base_url).rstrip("/")
        # The machine's own networks are told only to those who sit at it.
        if self._settings.public_url or (is_local(origin) and caller(request).local):
            return await self._run(reachable, self._settings) or [Address(origin)]
        return [Address(origin)]

    async def url(self, request: Request, path: str, origin: str | None = None) -> str:
        return (await self.addresses(request, origin))[0].origin + path

    async def to(self, request: Request, path: str, origin: str | None) -> Link:
        url = await self.url(request, path, origin)
        return {"url": url, "qr": await self._run(_qr, url), "loopback": is_local(url)}


def _qr(url: str) -> str:
    return segno.make_qr(url, error="m").svg_data_uri(light="white", omitsize=True)


def add_routes(app: FastAPI, links: Links, rates: Rates) -> None:
    @app.get("/api/addresses")
    async def addresses(request: Request, origin: Origin = None) -> Addresses:
        """What a link may begin with. `origin` is where the asker sees this server."""
        found = await links.addresses(request, origin)
        return {
            "addresses": [{"origin": each.origin, "network": each.network} for each in found],
            "loopback": is_local(found[0].origin),
        }

    @app.post("/api/links")
    async def link(request: Request, body: NewLink) -> Link:
        """A link to a page, with its QR code. It is a POST so that no log holds the path."""
        rates.links.spend(caller(request).limited)
        return await links.to(request, body.path, body.origin)
