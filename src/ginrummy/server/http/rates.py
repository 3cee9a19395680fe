"""How often one address may ask. Each worker counts by itself, in memory."""

from dataclasses import dataclass
from functools import lru_cache
from ipaddress import IPv6Address, ip_network
from math import inf
from time import monotonic

from cachetools import TTLCache

from ginrummy.language import N_, _
from ginrummy.server.addresses import parse_address
from ginrummy.server.http.errors import Rejected
from ginrummy.server.settings import Settings

WRONG_CODES_A_MINUTE = 10


@lru_cache(maxsize=1024)
def is_loopback(host: str) -> bool:
    address = parse_address(host)
    return address is not None and address.is_loopback


@lru_cache(maxsize=1024)
def client_of(host: str) -> str:
    """Whom to count a request against. One IPv6 subscriber has a whole /64."""
    address = parse_address(host)
    if isinstance(address, IPv6Address):
        return str(ip_network((int(address), 64), strict=False))
    return str(address)


@dataclass(slots=True)
class _Minute:
    ends_at: float
    count: int = 0


class Limit:
    """So many for each client, in the minute from its first."""

    def __init__(self, per_minute: int, refusal: str) -> None:
        self._most, self._refusal = per_minute, refusal
        self._minutes = TTLCache[str, _Minute](inf, 60, monotonic)

    def spend(self, client: str | None) -> None:
        """Count one, or refuse with 429. The client None is exempt."""
        if client is None or not self._most:
            return
        minute = self._minutes.setdefault(client, _Minute(monotonic() + 60))
        minute.count += 1
        if minute.count > self._most:
            wait = minute.ends_at - monotonic()
            raise Rejected(429, _(self._refusal), retry_after=max(1, wait))

    def refund(self, client: str) -> None:
        if minute := self._minutes.get(client):
            minute.count = max(0, minute.count - 1)


class Rates:
    def __init__(self, settings: Settings) -> None:
        self.requests = Limit(
            settings.request_rate, N_("Too many requests from your address; try again shortly.")
        )
        self.commitments = Limit(
            settings.match_rate, N_("Too many new matches from your address; try again shortly.")
        )
        self.matches = Limit(
            settings.match_rate, N_("Too many new matches from your address; try again shortly.")
        )
        self.codes = Limit(
            settings.match_rate, N_("Too many codes and keys from your address; try again shortly.")
        )
        self.settings = Limit(
            settings.match_rate,
            N_("Too many changes of settings from your address; try again shortly."),
        )
        self.links = Limit(
            settings.match_rate, N_("Too many links from your address; try again shortly.")
        )
        self.wrong_codes = Limit(
            WRONG_CODES_A_MINUTE, N_("Too many wrong codes from your address; try again shortly.")
        )
