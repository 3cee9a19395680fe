"""uvicorn's supervisor of several workers, made to share connections evenly and to stop cleanly."""

import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

from uvicorn import Config
from uvicorn.supervisors import Multiprocess

from ginrummy.server.interrupts import ctrl_c_held_back


class Supervisor(Multiprocess):
    def __init__(self, config: Config, listener: socket.socket) -> None:
        sockets = [listener]
        # From one listener, the worker that wakes first takes a whole burst of connections, and
        # keeps them. Among several on a port, Linux deals them out.
        if sys.platform == "linux":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
            sockets.append(cast(socket.socket, _OwnSocket(listener)))
        super().__init__(config, sockets)

    def init_processes(self) -> None:
        with self._starting_workers():
            super().init_processes()

    def keep_subprocess_alive(self) -> None:
        with self._starting_workers():
            super().keep_subprocess_alive()

    @contextmanager
    def _starting_workers(self) -> Iterator[None]:
        with ctrl_c_held_back():
            yield
        # While we hold a worker's end of the pipe, a ping cannot tell that the worker has died.
        for process in self.processes:
            process.child_conn.close()


class _OwnSocket:
    """Each worker unpickles this as a new socket on the listener's port, which ends with it."""

    def __init__(self, listener: socket.socket) -> None:
        self._place = listener.family, listener.type, listener.proto, listener.getsockname()

    def __reduce__(self) -> tuple[Any, ...]:
        return _bind, self._place


def _bind(family: int, kind: int, protocol: int, address: tuple[Any, ...]) -> socket.socket:
    own = socket.socket(family, kind, protocol)
    for option in (socket.SO_REUSEADDR, socket.SO_REUSEPORT):
        own.setsockopt(socket.SOL_SOCKET, option, 1)
    own.bind(address)
    return own
