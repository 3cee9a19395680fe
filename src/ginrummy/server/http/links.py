"""An address of this server's that works on another device, if there is one."""

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from typing_extensions import TypedDict

from ginrummy.server.http.rates import is_loopback

ORIGIN = r"^https?://([A-Za-z0-9._-]{1,253}|\[[0-9a-fA-F:.]{2,45}\])(:[0-9]{1,5})?$"
_ELSEWHERE = ("192.0.2.1", 9)  # reserved for documentation


class InviteLink(TypedDict):
    url: str
    qr: str  # an SVG, as a data: URL
    loopback: bool  # it works only on the machine that the server runs on


def link(origin: str, path: str, listening: tuple[str, int]) -> InviteLink:
    """A host who opened the game at 127.0.0.1 gets the machine's address on its network."""
    loopback = _is_local(origin)
    if loopback and ip_address(listening[0]).is_unspecified and (address := _own_address()):
        origin, loopback = f"http://{address}:{listening[1]}", False
    code = segno.make_qr(origin + path, error="m")
    qr = code.svg_data_uri(light="white", omitsize=True)
    return {"url": origin + path, "qr": qr, "loopback": loopback}


def _is_local(origin: str) -> bool:
    try:
        host = urlsplit(origin).hostname or ""
    except ValueError:
        return False
    return host == "0.0.0.0" or f".{host}".endswith(".localhost") or is_loopback(host)


def _own_address() -> str | None:
    # Connecting a datagram socket sends nothing: it only asks which address would be used.
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        return None if probe.connect_ex(_ELSEWHERE) else str(probe.getsockname()[0])
