"""Connections and transactions."""

import errno
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, Dialect, Executable, Row, Select, Table, exc

from ginrummy.server.store.engines import (
    LOCK_SECONDS,
    parse_location,
    postgres_engine,
    sqlite_engine,
)
from ginrummy.server.store.errors import DatabaseDown
from ginrummy.server.store.memory import Memory, Seated
from ginrummy.server.store.write_lock import WriteLock
from ginrummy.table import records

T = TypeVar("T")
AnyRow = Row[*tuple[Any, ...]]
Rows = Sequence[AnyRow]

_ADVISORY_LOCK = 0x67696E
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def upsert(dialect: Dialect, table: Table) -> Any:
    """An INSERT that has `on_conflict_do_update` and `on_conflict_do_nothing`."""
    return import_module(f"sqlalchemy.dialects.{dialect.name}").insert(table)


class Database:
    """A pool of connections. Nothing connects until it is used."""

    def __init__(self, location: str) -> None:
        self._location, self.url = location, parse_location(location)
        self.path = Path(self.url.database or "") if self.url.drivername == "sqlite" else None
        self.failure: DatabaseDown | None = None  # the latest, until the health probe clears it
        self.engine = sqlite_engine(self.url) if self.path else postgres_engine(self.url)
        self._write_lock = WriteLock(self.beside("lock"), LOCK_SECONDS) if self.path else None
        self.tables = Memory[records.Table]()  # by match, to spare a replay
        self.seats = Memory[Seated]()  # by match and asker, to spare a move a query

    def __reduce__(self) -> tuple[Any, ...]:
        """Sent to another process, it is that process's own pool to the same place."""
        return _opened, (self._location,)

    def __str__(self) -> str:
        """Where the database is, without its password."""
        url = self.url
        return str(
            self.path
            or URL.create("postgresql", url.username, None, url.host, url.port, url.database)
        )

    def beside(self, ending: str) -> Path:
        """A file that goes with a SQLite database, named as its `-wal` is."""
        return Path(f"{Path(str(self)).resolve()}-{ending}")

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A connection on which each statement sees what was committed before it.

        Here and in `writing`, fetch every result: in SQLite an unread one holds its locks.
        """
        with self._watched(), self.engine.connect() as connection:
            yield connection

    def rows(self, query: Executable, **values: object) -> Rows:
        """The whole answer to one query."""
        with self.reading() as connection:
            return connection.execute(query, values).all()

    def value(self, query: Select[T], **values: object) -> T | None:
        """The first row's one value, if there is a row."""
        with self.reading() as connection:
            return connection.scalar(query, values)

    def change(self, statement: Executable, **values: object) -> int:
        """Run one statement as a transaction, and return how many rows it changed."""
        with self.writing() as connection:
            return connection.execute(statement, values).rowcount

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A transaction, on disk when the block ends. If it must read first, call `lock`."""
        with (
            self._watched(),
            self.engine.connect() as connection,
            self._turn(),
            self._transaction(connection),
        ):
            yield connection

    @contextmanager
    def writing_alone(self) -> Iterator[Connection]:
        """`writing`, on a connection that nothing else gets afterwards.

        None is open during the wait, as SQLite leaves WAL mode only for a file's sole connection.
        """
        self.engine.dispose()
        with self._watched(), self._turn():
            try:
                with self.engine.connect() as connection, self._transaction(connection):
                    yield connection
            finally:
                self.engine.dispose()

    def lock(self, connection: Connection) -> None:
        """Start a transaction that excludes every other that starts this way, on any server."""
        postgres = f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})"
        connection.exec_driver_sql("BEGIN IMMEDIATE" if self.path else postgres)

    def close(self) -> None:
        self.engine.dispose()
        if self._write_lock:
            self._write_lock.close()

    @property
    def damaged(self) -> bool:
        """Damage is never cleared: writing on could spread it."""
        return self.failure is not None and self.failure.damaged

    def require_sound(self) -> None:
        if self.failure and self.damaged:
            raise DatabaseDown(self.failure.cause, self.failure.code)

    def fail(self, cause: str, code: str = "") -> DatabaseDown:
        """Note a failure, and return it to be raised."""
        if not self.damaged:
            self.failure = DatabaseDown(cause, code)
        return DatabaseDown(cause, code)  # a second one, so that the kept one holds no traceback

    def _turn(self) -> AbstractContextManager[None]:
        return self._write_lock.held() if self._write_lock else nullcontext()

    @contextmanager
    def _transaction(self, connection: Connection) -> Iterator[None]:
        try:
            if not self.path:
                connection.exec_driver_sql("BEGIN")
            yield
            connection.commit()
        except BaseException:
            connection.rollback()  # before the next writer's turn
            raise

    @contextmanager
    def _watched(self) -> Iterator[None]:
        self.require_sound()
        try:
            yield
        except (exc.IntegrityError, exc.DataError):
            raise  # the statement is at fault, and the database is well
        except exc.DBAPIError as error:
            code = getattr(error.orig, "sqlite_errorname" if self.path else "sqlstate", None)
            # Lines after the first can quote a row.
            raise self.fail(str(error.orig).partition("\n")[0], code or "") from None
        except exc.TimeoutError:
            raise self.fail("no connection came free") from None
        except TimeoutError:
            raise self.fail("database is locked", "SQLITE_BUSY") from None
        except OSError as error:  # from a file of ours beside the database
            raise self.fail(str(error), "SQLITE_FULL" if error.errno in _NO_ROOM else "") from None


@cache
def _opened(location: str) -> Database:
    return Database(location)
