"""The addresses at which other devices can reach this server."""

import re
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil
import segno

from ginrummy.server.settings import Settings

# What a phone on the same Wi-Fi is unlikely to reach, by the names that systems give it.
_TUNNEL = re.compile(r"^(u?tun|tap|wg|ppp|ipsec|zt|nord)|vpn|tailscale|wireguard|zerotier", re.I)
_VIRTUAL = re.compile(r"^(docker|podman|br-|bridge|virbr|lx[cd]|vmnet|vbox)|vethernet|vmware", re.I)
_SHARED_SPACE = ip_network("100.64.0.0/10")  # which mesh VPNs use
_HOMES = ip_network("192.168.0.0/16")


class Address(NamedTuple):
    origin: str
    network: str | None = None  # the interface's name


def origin_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def qr_code(url: str) -> str:
    """An SVG, as a data: URL."""
    return segno.make_qr(url, error="m").svg_data_uri(light="white", omitsize=True)


def parse_address(host: str) -> IPv4Address | IPv6Address | None:
    """An IPv4 address is itself, also when written as ::ffff:127.0.0.1."""
    try:
        address = ip_address(host)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def is_local(origin: str) -> bool:
    """Whether an address leads each device to itself."""
    try:
        host = urlsplit(origin).hostname or ""
    except ValueError:
        return False
    if address := parse_address(host):
        return address.is_loopback or address.is_unspecified
    return f".{host}".endswith(".localhost")


def reachable(settings: Settings) -> list[Address]:
    """The likeliest first; none if the server is for its own machine alone."""
    if settings.public_url:
        return [Address(settings.public_url)]
    host, port = settings.listening
    listening = ip_address(host)
    if not listening.is_unspecified:
        return [] if is_local(origin := origin_of(host, port)) else [Address(origin)]
    families = {socket.AF_INET} | ({socket.AF_INET6} if listening.version == 6 else set())
    interfaces, found = psutil.net_if_stats(), []
    for name, entries in psutil.net_if_addrs().items():
        if (stats := interfaces.get(name)) and not stats.isup:
            continue
        for address in (ip_address(each.address) for each in entries if each.family in families):
            # A browser cannot open a link-local IPv6 address.
            if not address.is_loopback and not (address.version == 6 and address.is_link_local):
                doubts = _doubts(name, stats.flags if stats else "", address)
                found.append((doubts, Address(origin_of(str(address), port), name)))
    return [address for _, address in sorted(found)]


def _doubts(name: str, flags: str, address: IPv4Address | IPv6Address) -> tuple[bool, ...]:
    """The gravest first."""
    tunnel = bool(_TUNNEL.search(name)) or "pointopoint" in flags or address in _SHARED_SPACE
    virtual = bool(_VIRTUAL.search(name))
    return virtual, tunnel, address.is_link_local, address.version == 6, address not in _HOMES
