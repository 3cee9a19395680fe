"""One SQLite writer at a time, among all threads and processes.

SQLite's own lock does not cover a checkpoint, and before 3.51.3 a checkpoint that meets another
connection's write can corrupt the file (sqlite.org/wal.html, "The WAL-Reset Bug"). Its waiters also
sleep for ever longer, which makes the slowest moves slower still.
"""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock

from filelock import lock_descriptor, unlock_descriptor

_POLL_SECONDS = 0.0003


class WriteLock:
    def __init__(self, path: Path, seconds: float) -> None:
        self._path, self._seconds = path, seconds
        self._threads = Lock()
        self._file: int | None = None  # kept open: opening it costs a fifth of a move

    @contextmanager
    def held(self) -> Iterator[None]:
        """TimeoutError if the lock does not come free in time."""
        start = time.monotonic()
        if not self._threads.acquire(timeout=self._seconds):
            raise TimeoutError
        try:
            if self._file is None:
                self._file = os.open(self._path, os.O_RDWR | os.O_CREAT, 0o600)
            while not lock_descriptor(self._file, blocking=False):
                waited = time.monotonic() - start
                if waited > self._seconds:
                    raise TimeoutError
                time.sleep(_POLL_SECONDS + waited / 50)
            try:
                yield
            finally:
                unlock_descriptor(self._file)
        finally:
            self._threads.release()

    def close(self) -> None:
        with self._threads:
            if self._file is not None:
                os.close(self._file)
            self._file = None
