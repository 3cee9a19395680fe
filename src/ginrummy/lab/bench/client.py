"""A server process, and players for it with an HTTP client light enough not to blur a timing."""

import asyncio
import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any, NamedTuple

_LENGTH = re.compile(rb"content-length: (\d+)")
_COOKIE = re.compile(rb"set-cookie: ([^;]+)")


class BenchError(Exception):
    """The server did not do what a measurement needs."""


class Server(NamedTuple):
    port: int
    pid: int

    def megabytes(self) -> float:
        """The resident memory of a server with one worker."""
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.pid)])) / 1024


class Player:
    """A visitor with a kept-alive connection, who plays Expert for the least deadwood."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        self.cookie, self.tab = b"", f"{id(self):x}"
        self.view: dict[str, Any] = {}
        self.seconds = 0.0  # the last round trip, without the time to write or read its JSON

    @staticmethod
    async def connect(server: Server) -> "Player":
        return Player(*await asyncio.open_connection("127.0.0.1", server.port))

    def close(self) -> None:
        self._writer.close()

    async def request(
        self, path: str, content: object = None, method: bytes = b"GET"
    ) -> tuple[int, bytes]:
        """With content, it is a POST."""
        message = b"%s %s HTTP/1.1\r\nHost: bench\r\n%s" % (
            method if content is None else b"POST",
            path.encode(),
            self.cookie,
        )
        body = b"" if content is None else json.dumps(content).encode()
        if body:
            message += b"Content-Type: application/json\r\nContent-Length: %d\r\n" % len(body)
        start = time.perf_counter()
        self._writer.write(message + b"\r\n" + body)
        head = await self._reader.readuntil(b"\r\n\r\n")
        length = _LENGTH.search(head)
        body = await self._reader.readexactly(int(length[1]) if length else 0)
        self.seconds = time.perf_counter() - start
        if not self.cookie and (cookie := _COOKIE.search(head)):
            self.cookie = b"Cookie: %s\r\n" % cookie[1]
        return int(head[9:12]), body

    async def start(self) -> None:
        await self.post("/api/matches", {"rules": "standard", "level": "expert"})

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
        path = f"/api/matches/{self.view['id']}/moves"
        await self.post(path, {"seq": self.view["seq"], "move": move, "tab": self.tab})
        return self.seconds

    async def finish_match(self) -> None:
        await self.move()
        while self.view["legal"]:
            await self.move()

    async def post(self, path: str, content: object) -> None:
        status, body = await self.request(path, content)
        if status >= 300:
            raise BenchError(f"{path} answered {status}: {body[-200:].decode()}")
        self.view = json.loads(body)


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
            process.terminate()
            process.wait()  # which an interrupted `with` would not do


async def wait_for(server: Server, path: str, times: int = 1) -> None:
    """Wait until a path answers 200 on that many new connections in a row."""
    in_a_row = 0
    async with asyncio.timeout(180):
        while in_a_row < times:
            with closing(await Player.connect(server)) as player:
                status, _ = await player.request(path)
            in_a_row = in_a_row + 1 if status == 200 else 0
            await asyncio.sleep(0.05 if in_a_row < times else 0)
