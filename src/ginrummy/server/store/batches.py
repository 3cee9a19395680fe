"""How moves reach the disk: a lone one at once, and those that wait together in one fsync."""

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from threading import Lock

from sqlalchemy import Connection, exc

from ginrummy.server.store.database import Database

Write = Callable[[Connection], bool]
Store = Callable[[Write], bool]
SLOW_WRITE_SECONDS = 0.002
REST_SECONDS = 1


class Batches:
    """Whichever thread finds the database free writes for all that are waiting."""

    def __init__(self, db: Database) -> None:
        self.db = db
        self._waiting: deque[tuple[Write, Future[bool]]] = deque()
        self._turn = Lock()
        self._usual_seconds = self._slow_until = 0.0

    @property
    def quick(self) -> bool:
        """Whether the database is a local file that has been taking writes without delay."""
        return bool(self.db.path) and not self.db.failure and time.monotonic() > self._slow_until

    def write_at_once(self, write: Write) -> bool:
        """Like `write`, but False at any lock or trouble: `write` can then wait, or report it."""
        if self.db.impatient is None:
            return False
        start = time.monotonic()
        try:
            with self.db.impatient.begin() as connection:
                return write(connection)
        except exc.DBAPIError:
            return False
        finally:
            now = time.monotonic()
            self._usual_seconds += (now - start - self._usual_seconds) / 10
            if self._usual_seconds > SLOW_WRITE_SECONDS:
                self._usual_seconds, self._slow_until = 0.0, now + REST_SECONDS

    def write(self, write: Write) -> bool:
        """What `write` returned, once it is on disk. If one of a batch fails, all of it does."""
        if not self.db.path:  # PostgreSQL has many writers at once, and shares fsyncs by itself
            with self.db.writing() as connection:
                return write(connection)
        outcome: Future[bool] = Future()
        self._waiting.append((write, outcome))
        with self._turn:
            if not outcome.done():
                self._write_all()
        return outcome.result()

    def _write_all(self) -> None:
        batch = [self._waiting.popleft() for _ in range(len(self._waiting))]
        try:
            with self.db.writing() as connection:
                results = [write(connection) for write, _ in batch]
        except Exception as error:
            for _, outcome in batch:
                outcome.set_exception(error)
        else:
            for (_, outcome), result in zip(batch, results, strict=True):
                outcome.set_result(result)
