"""How often one address may ask. Each worker counts by itself, in memory."""

from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from time import monotonic

from ginrummy.server.errors import Refusal
from ginrummy.server.settings import Settings

WRONG_CODES_A_MINUTE = 10
_ADDRESSES = 20_000  # remembered by each limit; the longest idle is forgotten first


def _parse(host: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(host)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


@lru_cache(maxsize=1024)
def is_loopback(host: str) -> bool:
    address = _parse(host)
    return address is not None and address.is_loopback


@lru_cache(maxsize=1024)
def client_of(host: str) -> str:
    """Whom to count a request against. One IPv6 subscriber has a whole /64."""
    address = _parse(host)
    if isinstance(address, IPv6Address):
        return str(ip_network((int(address), 64), strict=False))
    return str(address)


class Limit:
    """A token bucket for each client, which holds a minute's worth. Use it on the event loop."""

    def __init__(self, per_minute: int, what: str) -> None:
        self._size = per_minute
        self._what = what
        self._buckets: dict[str, tuple[float, float]] = {}  # tokens, and when that was

    def spend(self, client: str | None) -> None:
        """Take a token, or refuse with 429. The client None is exempt."""
        if client is None or not self._size:
            return
        now, per_second = monotonic(), self._size / 60
        tokens, then = self._buckets.pop(client, (self._size, now))
        tokens = min(self._size, tokens + (now - then) * per_second)
        self._buckets[client] = (tokens - (tokens >= 1), now)
        if len(self._buckets) > _ADDRESSES:
            del self._buckets[next(iter(self._buckets))]
        if tokens < 1:
            detail = f"Too many {self._what} from your address; try again shortly."
            raise Refusal(429, detail, retry_after=(1 - tokens) / per_second)

    def refund(self, client: str) -> None:
        if bucket := self._buckets.get(client):
            self._buckets[client] = (bucket[0] + 1, bucket[1])


class Rates:
    def __init__(self, settings: Settings) -> None:
        self.requests = Limit(settings.request_rate, "requests")
        self.commitments = Limit(settings.match_rate, "new matches")
        self.matches = Limit(settings.match_rate, "new matches")
        self.codes = Limit(settings.match_rate, "transfer codes")
        self.wrong_codes = Limit(WRONG_CODES_A_MINUTE, "wrong codes")
