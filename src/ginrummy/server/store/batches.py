"""Moves that wait for a SQLite file at the same time share one transaction, and so one fsync."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from threading import Lock
from typing import Any, TypeVar

from sqlalchemy import Connection

from ginrummy.server.store.database import Database

T = TypeVar("T")
Write = Callable[[Connection], T]


class Batches:
    """Whichever thread finds the database free writes for all that are waiting."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._waiting: deque[tuple[Write[Any], Future[Any]]] = deque()
        self._turn = Lock()

    def write(self, write: Write[T]) -> T:
        """What `write` returned, once it is on disk. If one of a batch fails, all of it does."""
        if not self._db.path:  # PostgreSQL has many writers at once, and shares fsyncs by itself
            with self._db.writing() as connection:
                return write(connection)
        outcome: Future[T] = Future()
        self._waiting.append((write, outcome))
        with self._turn:
            if not outcome.done():
                self._write_all()
        return outcome.result()

    def _write_all(self) -> None:
        batch = [self._waiting.popleft() for _ in range(len(self._waiting))]
        try:
            with self._db.writing() as connection:
                results = [write(connection) for write, _ in batch]
        except Exception as error:
            for _, outcome in batch:
                outcome.set_exception(error)
        else:
            for (_, outcome), result in zip(batch, results, strict=True):
                outcome.set_result(result)
