"""uvicorn's HTTP protocol, with the limits on a request's headers that it lacks."""

from asyncio import TimerHandle, Transport
from ipaddress import IPv6Address

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

HEADER_SECONDS = 20
MAX_HEADER_BYTES = 64 * 1024
MOST_PIPELINED = 100


class Protocol(HttpToolsProtocol):
    _deadline: TimerHandle | None = None
    _header_bytes = 0

    def connection_made(self, transport: Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # On a dual-stack socket, an IPv4 client shows as ::ffff:127.0.0.1.
        if self.client and self.client[0].startswith("::ffff:"):
            address, port = self.client
            self.client = str(IPv6Address(address).ipv4_mapped or address), port
        self._await_request()

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        self._header_bytes += len(data)
        try:
            self._parse(data)
        except HttpParserError:
            return self.send_400_response("Invalid HTTP request received.")
        if self._header_bytes > MAX_HEADER_BYTES:
            self.send_400_response("The request's headers are too large.")
        elif len(self.pipeline) > MOST_PIPELINED:
            self.transport.close()
        elif self.cycle is None or self.cycle.response_complete:
            self._await_request()

    def _parse(self, data: bytes) -> None:
        """The parser drops the body after an offer to upgrade, so start again without the offer."""
        while True:
            try:
                return self.parser.feed_data(data)
            except HttpParserUpgrade as offer:
                if self.scope["method"] == "CONNECT":
                    raise HttpParserError from None
                method, version = self.parser.get_method(), self.parser.get_http_version().encode()
                lines = [b"%s %s HTTP/%s" % (method, self.url, version)]
                lines += [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
                data = b"\r\n".join([*lines, b"", data[offer.args[0] :]])
                self.parser = HttpRequestParser(self)

    def _should_upgrade(self) -> bool:
        return True  # uvicorn then leaves such a request to `_parse`

    def on_headers_complete(self) -> None:
        self._header_bytes = 0
        self._cancel_deadline()
        self.scope["headers"] = [*self.headers]  # or a chunked body's trailers would join them
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._header_bytes = 0
        super().on_body(body)

    def on_response_complete(self) -> None:
        super().on_response_complete()
        if self.cycle.response_complete and self.scope is not self.cycle.scope:
            self._await_request()  # the start of the next one came early

    def connection_lost(self, exc: Exception | None) -> None:
        self._cancel_deadline()
        super().connection_lost(exc)

    def shutdown(self) -> None:
        super().shutdown()
        if self.cycle and (answer_now := self.cycle.scope.get("answer_now")):
            answer_now()  # type: ignore[operator]  # it is waiting for a friend's move

    def _await_request(self) -> None:
        if self._deadline is None:
            self._deadline = self.loop.call_later(HEADER_SECONDS, self.transport.close)

    def _cancel_deadline(self) -> None:
        if self._deadline is not None:
            self._deadline.cancel()
            self._deadline = None
