"""The one layer in front of every route: who is asking, whether they may, and the headers."""

import asyncio

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ginrummy.server.http import cookie
from ginrummy.server.http.common import Caller
from ginrummy.server.http.errors import Rejected, refusal_response
from ginrummy.server.http.rates import Limit, client_of, is_loopback

MAX_BODY_BYTES = 16 * 1024
BODY_SECONDS = 10
_FORWARDED = frozenset(
    (b"forwarded", b"x-forwarded-for", b"x-forwarded-host", b"x-forwarded-proto", b"x-real-ip")
)
_EVERY_ANSWER = [
    (
        b"content-security-policy",
        b"default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        b"form-action 'self'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"x-frame-options", b"DENY"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-opener-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"permissions-policy", b"camera=(), geolocation=(), microphone=()"),
]
_OVER_TLS = [*_EVERY_ANSWER, (b"strict-transport-security", b"max-age=31536000")]


class Guard:
    def __init__(self, app: ASGIApp, requests: Limit, limit_loopback: bool, build: str) -> None:
        self._app = app
        self._requests = requests
        self._limit_loopback = limit_loopback
        self._api_headers = [(b"cache-control", b"no-store"), (b"x-ginrummy-build", build.encode())]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers: dict[bytes, bytes] = dict(scope["headers"])
        secure, api = scope["scheme"] == "https", scope["path"].startswith("/api/")
        caller = scope["caller"] = self._identify(scope, headers) if api else None

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                added = [*message["headers"], *(_OVER_TLS if secure else _EVERY_ANSWER)]
                if caller:
                    added += self._api_headers
                    if caller.token is not None and message["status"] < 300:
                        added.append((b"set-cookie", cookie.set_cookie(caller.token, secure)))
                message = {**message, "headers": added}
            await send(message)

        try:
            if caller:
                self._requests.spend(caller.limited)
                _check_site(headers)
            if b"content-length" in headers or b"transfer-encoding" in headers:
                receive = await _read_body(headers, receive)
        except Rejected as rejected:
            return await refusal_response(rejected)(scope, receive, send_with_headers)
        await self._app(scope, receive, send_with_headers)

    def _identify(self, scope: Scope, headers: dict[bytes, bytes]) -> Caller:
        host = scope["client"][0] if scope.get("client") else ""
        exempt = not self._limit_loopback and is_loopback(host) and _FORWARDED.isdisjoint(headers)
        token = cookie.read_token(headers.get(b"cookie", b""))
        if token is None and scope["method"] == "POST":
            token = cookie.new_token()
        return Caller(cookie.digest(token) if token else "", client_of(host), exempt, token)


def _check_site(headers: dict[bytes, bytes]) -> None:
    """Refuse what a browser sends for another site. Over plain HTTP it gives only the Origin."""
    site, origin = headers.get(b"sec-fetch-site"), headers.get(b"origin")
    if site is not None:
        ours = site in (b"same-origin", b"none")
    else:
        ours = origin is None or origin.partition(b"://")[2] == headers.get(b"host")
    if not ours:
        raise Rejected(403, "Requests from other sites are not accepted.")


async def _read_body(headers: dict[bytes, bytes], receive: Receive) -> Receive:
    """Read the body, no further than the limit, and return a `receive` that repeats it."""
    too_large = Rejected(413, f"A request may hold at most {MAX_BODY_BYTES} bytes.", retry_after=1)
    if float(headers.get(b"content-length", 0)) > MAX_BODY_BYTES:  # `int` refuses long numerals
        raise too_large
    body, more = b"", True
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while more:
                message = await receive()
                if message["type"] == "http.disconnect":
                    raise Rejected(400, "The request was cut short.")
                body += message.get("body", b"")
                more = message.get("more_body", False)
                if len(body) > MAX_BODY_BYTES:
                    raise too_large
    except TimeoutError:
        raise Rejected(408, "The request took too long to arrive.") from None
    media_type = headers.get(b"content-type", b"").partition(b";")[0].strip().lower()
    if body and media_type != b"application/json":
        raise Rejected(415, "Send JSON, with the header Content-Type: application/json.")
    unread = [{"type": "http.request", "body": body}]

    async def repeat() -> Message:
        return unread.pop() if unread else await receive()

    return repeat
