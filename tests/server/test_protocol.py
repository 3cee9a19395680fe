"""HTTP as clients really speak it, and as they fail to."""

import asyncio
import socket

import pytest
from uvicorn import Config
from uvicorn.server import ServerState

from ginrummy.server import protocol
from tests.support.loops import run_async

REQUEST = b"GET / HTTP/1.1\r\nHost: here\r\n\r\n"


def test_a_post_that_offers_http2_keeps_its_body(plain_server):
    offer = {
        "Connection": "Upgrade, HTTP2-Settings",
        "Upgrade": "h2c",
        "HTTP2-Settings": "AAMAAABk",
    }
    http = plain_server.client(headers=offer)
    for _ in range(2):
        assert http.post("/api/melds", json={"text": "7h 8h"}).json()["cards"] == ["7h", "8h"]
    assert "upgrade" not in plain_server.log.lower()


OFFER = b"Host: here\r\nConnection: Upgrade\r\nUpgrade: h2c\r\nContent-Type: application/json\r\n"
MELDS = b"POST /api/melds HTTP/1.1\r\n" + OFFER
CHUNKED = MELDS + b'Transfer-Encoding: chunked\r\n\r\nd\r\n{"text":"7h"}\r\n0\r\n'


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        (MELDS + b'Content-Length: 13\r\n\r\n{"text":"7h"}', 200),
        (CHUNKED + b"\r\n", 200),
        (MELDS + b"Content-Length: %s13\r\n\r\n" % (b"0" * 5000) + b'{"text":"7h"}', 200),
        (CHUNKED + b"Origin: http://elsewhere\r\n\r\n", 200),
        (b"GET /healthz HTTP/1.1\r\n" + OFFER + b"\r\n", 200),
        (b"CONNECT / HTTP/1.1\r\n\r\n", 400),
        (b"Hello\r\n\r\n", 400),
    ],
    ids=[
        "sent at once",
        "chunked",
        "a padded length",
        "a trailer",
        "no body",
        "a tunnel",
        "not HTTP",
    ],
)
def test_an_odd_request_is_answered(plain_server, request_, status):
    with socket.create_connection(("127.0.0.1", plain_server.port), timeout=20) as connection:
        connection.sendall(request_)
        assert connection.recv(12) == b"HTTP/1.1 %d" % status
    assert plain_server.log == ""


async def slow_app(scope, receive, send):
    await asyncio.sleep(2 * protocol.HEADER_SECONDS)
    await send({"type": "http.response.start", "status": 200})
    await send({"type": "http.response.body", "body": b'"done"'})


async def answers_until_closed(parts):
    """Sends the parts, each once the last is answered. Only the server ends the connection."""
    config = Config(slow_app, ws="none", timeout_keep_alive=600, log_config=None)
    loop = asyncio.get_running_loop()
    serve = loop.create_server(lambda: protocol.Protocol(config, ServerState(), {}), "127.0.0.1", 0)
    async with await serve as server, asyncio.timeout(30):
        reader, writer = await asyncio.open_connection(*server.sockets[0].getsockname())
        received = b""
        for part in parts:
            writer.write(part)
            if part == REQUEST:
                received += await reader.readuntil(b'"done"')
        received += await reader.read()
        writer.close()
    return received.count(b'"done"')


@pytest.mark.parametrize(
    ("parts", "answers"),
    [
        pytest.param([], 0, id="nothing"),
        pytest.param([REQUEST[:20]], 0, id="half a header"),
        pytest.param([REQUEST, REQUEST[:20]], 1, id="half a second header"),
        pytest.param([REQUEST + REQUEST[:20]], 1, id="the same, sent at once"),
        pytest.param([REQUEST * 2 * protocol.MOST_PIPELINED], 0, id="a heap of requests"),
    ],
)
def test_a_connection_that_stalls_is_closed(monkeypatch, parts, answers):
    assert protocol.HEADER_SECONDS <= 30
    monkeypatch.setattr(protocol, "HEADER_SECONDS", 0.3)
    assert run_async(answers_until_closed(parts)) == answers
