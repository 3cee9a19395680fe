"""A server process, and players for it with an HTTP client light enough not to blur a timing."""

import asyncio
import gzip
import json
import os
import re
import subprocess
import sys
import time
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from typing import Any, NamedTuple

import psutil

STANDARD = {"rules": "standard"}
STOP_SECONDS = 10

_LENGTH = re.compile(rb"content-length: (\d+)")
_COOKIE = re.compile(rb"set-cookie: ([^;]+)")
_RETRY_AFTER = re.compile(rb"retry-after: (\d+)")


class BenchError(Exception):
    """The server did not do what a measurement needs."""


LOST = (OSError, asyncio.IncompleteReadError)  # no answer came; a time-out is an OSError


class Server(NamedTuple):
    port: int
    pid: int


class Answer(NamedTuple):
    path: str
    status: int
    head: bytes
    body: bytes

    @property
    def retry_after(self) -> int:
        return int(found[1]) if (found := _RETRY_AFTER.search(self.head)) else 0

    def json(self) -> Any:
        """Raises BenchError for a refusal."""
        if self.status >= 300:
            raise BenchError(f"{self.path} answered {self.status}: {self.body[-200:].decode()}")
        zipped = b"content-encoding: gzip" in self.head
        return json.loads(gzip.decompress(self.body) if zipped else self.body)


class Player:
    """A visitor who plays Expert for the least deadwood.

    Like a browser, it keeps its connections alive, and opens another when all are in use.
    """

    def __init__(self, server: Server, cookie: str = "", address: str = "") -> None:
        """With an address, it comes as if through a proxy, and so the rates apply to it."""
        self.server, self.cookie, self.address = server, cookie, address
        self.tab = f"{id(self):x}"
        self.view: dict[str, Any] = {}
        self.seconds = 0.0  # the last round trip, without the time to write or read its JSON
        self._idle: deque[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = deque()

    async def connect(self) -> None:
        self._idle.append(await asyncio.open_connection("127.0.0.1", self.server.port))

    def close(self) -> None:
        while self._idle:
            self._idle.pop()[1].close()

    async def request(self, path: str, content: object = None, method: str = "GET") -> Answer:
        """With content, it is a POST. If it is cancelled, it hangs up."""
        message = self._message(path, content, method)
        while self._idle and self._idle[0][0].at_eof():
            self._idle.popleft()[1].close()
        if not self._idle:
            await self.connect()
        reader, writer = connection = self._idle.popleft()
        start = time.perf_counter()
        try:
            writer.write(message)
            head = await reader.readuntil(b"\r\n\r\n")
            length = _LENGTH.search(head)
            body = await reader.readexactly(int(length[1]) if length else 0)
        except BaseException:
            writer.close()
            raise
        self.seconds = time.perf_counter() - start
        self._idle.append(connection)
        if not self.cookie and (cookie := _COOKIE.search(head)):
            self.cookie = cookie[1].decode()
        return Answer(path, int(head[9:12]), head, body)

    def _message(self, path: str, content: object, method: str) -> bytes:
        method, body = (method, "") if content is None else ("POST", json.dumps(content))
        lines = [f"{method} {path} HTTP/1.1", "Host: bench", "Accept-Encoding: gzip"]
        if self.cookie:
            lines.append(f"Cookie: {self.cookie}")
        if self.address:
            lines.append(f"X-Forwarded-For: {self.address}")
        if body:
            lines += ["Content-Type: application/json", f"Content-Length: {len(body)}"]
        return "\r\n".join([*lines, "", body]).encode()

    async def start(self, terms: Mapping[str, object] = STANDARD) -> None:
        await self.post("/api/matches", {**terms, "level": "expert"})

    async def move(self) -> float:
        """Make a move, in a new match if the last is over, and return its round trip."""
        while not self.view.get("legal"):
            await self.start()
        move = self.view["legal"][-1]
        if left := self.view["after_discard"]:
            card = min(left, key=left.get)
            move = f"{'knock' if card in self.view['knocks'] else 'discard'} {card}"
        return await self.send(move)

    async def send(self, move: str) -> float:
        sent = {"seq": self.view["seq"], "move": move, "tab": self.tab}
        if move == "deal":  # so that copies of one match go their own ways
            sent["nonce"] = self.tab
        await self.post(f"/api/matches/{self.view['id']}/moves", sent)
        return self.seconds

    async def finish_match(self) -> None:
        await self.move()
        while self.view["legal"]:
            await self.move()

    async def post(self, path: str, content: object) -> None:
        self.view = (await self.request(path, content)).json()


@contextmanager
def launch(db: str, workers: int = 1, **environment: str) -> Iterator[Server]:
    """`ginrummy serve` on a free port of loopback, whatever the user's own settings are."""
    options = ["--db", db, "--port", "0", "--workers", str(workers), "--no-browser"]
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("GINRUMMY_")}
    with subprocess.Popen(
        [sys.executable, "-m", "ginrummy", "serve", *options],
        env=inherited | environment,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            found = process.stdout and re.search(r"127\.0\.0\.1:(\d+)", process.stdout.readline())
            if not found:
                raise BenchError("the server did not start")
            yield Server(int(found[1]), process.pid)
        finally:
            _stop(process)


def _stop(server: "subprocess.Popen[str]") -> None:
    """By force, if it is still working for clients that have gone."""
    server.terminate()
    try:
        server.wait(STOP_SECONDS)
    except subprocess.TimeoutExpired:
        first = psutil.Process(server.pid)
        for process in (first, *first.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        server.wait()


async def wait_for(server: Server, path: str, times: int = 1) -> None:
    """Wait until a path answers 200 on that many new connections in a row."""
    in_a_row = 0
    async with asyncio.timeout(180):
        while in_a_row < times:
            with closing(Player(server)) as player:
                status = (await player.request(path)).status
            in_a_row = in_a_row + 1 if status == 200 else 0
            await asyncio.sleep(0.05 if in_a_row < times else 0)
