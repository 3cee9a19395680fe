"""Every link that is meant for another device."""

from typing import Annotated, TypedDict

from fastapi import APIRouter, Depends, Query, Request
from pydantic import Field

from ginrummy.server.addresses import Address, is_local, qr_code, reachable
from ginrummy.server.http.common import Asking, Body

router = APIRouter(prefix="/api")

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
    def __init__(self, request: Request, by: Asking) -> None:
        self._base, self._by = str(request.base_url).rstrip("/"), by

    async def addresses(self, origin: str | None) -> list[Address]:
        """The public one; or where the asker sees this server, if others can see it there too."""
        origin, services = origin or self._base, self._by.services
        # The machine's own networks are told only to those who sit at it.
        if services.settings.public_url or (is_local(origin) and self._by.local):
            return await services.threads.run(reachable, services.settings) or [Address(origin)]
        return [Address(origin)]

    async def url(self, path: str, origin: str | None = None) -> str:
        return (await self.addresses(origin))[0].origin + path

    async def to(self, path: str, origin: str | None) -> Link:
        url = await self.url(path, origin)
        return {
            "url": url,
            "qr": await self._by.coach.compute(qr_code, url),
            "loopback": is_local(url),
        }


async def _links(request: Request, by: Asking) -> Links:
    return Links(request, by)  # FastAPI would make a class on a thread


Linker = Annotated[Links, Depends(_links)]


@router.get("/addresses")
async def addresses(links: Linker, origin: Origin = None) -> Addresses:
    """What a link may begin with. `origin` is where the asker sees this server."""
    found = await links.addresses(origin)
    return {
        "addresses": [{"origin": each.origin, "network": each.network} for each in found],
        "loopback": is_local(found[0].origin),
    }


@router.post("/links")
async def link(by: Asking, links: Linker, body: NewLink) -> Link:
    """A link to a page, with its QR code. It is a POST so that no log holds the path."""
    by.spend(by.rates.links)
    return await links.to(body.path, body.origin)
