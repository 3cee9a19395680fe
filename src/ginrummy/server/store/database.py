"""Connections and transactions, and what to say when the database fails."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from sqlalchemy import (
    URL,
    ClauseElement,
    Connection,
    Dialect,
    Engine,
    Table,
    create_engine,
    event,
    exc,
    make_url,
)

from ginrummy.server.errors import Refusal, SetupError

LOCK_SECONDS = 2  # the longest wait for someone else's write
CONNECTIONS = 10  # for each worker: one for each thread that can use the database at once
_PRAGMAS = (
    "synchronous=FULL",
    "foreign_keys=ON",
    "secure_delete=ON",  # what a visitor deletes is overwritten
    "cache_size=-256",  # KiB; any other connection's write empties the cache anyway
)
_ADVISORY_LOCK = 0x67696E
_LOCKED = "The database is locked by another program"
_TROUBLES = (  # SQLite's result codes and PostgreSQL's SQLSTATEs, as messages may be translated
    (("SQLITE_BUSY", "55P03", "40P01"), _LOCKED),
    (("SQLITE_FULL", "53100"), "The database is full"),
    (("SQLITE_IOERR", "58030"), "The database cannot be written: its disk is full or failing"),
    (("SQLITE_READONLY", "25006"), "The database is read-only"),
)


class DatabaseDown(Refusal):
    """Visitors get the kind of trouble. The driver's words, in `cause`, are for the operator."""

    def __init__(self, cause: str, code: str = "") -> None:
        known = (text for signs, text in _TROUBLES if code.startswith(signs))
        trouble = next(known, "The database is down")
        super().__init__(503, f"{trouble}. Your match is safe; try again shortly.", retry_after=1)
        self.cause, self.code = cause, code
        self.locked = trouble == _LOCKED


def parse_location(location: str) -> URL:
    """The URL of a path or URL. Errors never quote it, because it may hold a password."""
    if "://" not in location:
        url = URL.create("sqlite", database=location)
    else:
        try:
            url = make_url(location)
        except (exc.ArgumentError, ValueError):
            raise SetupError("the database URL is malformed") from None
    if "@" in (url.host or ""):
        raise SetupError("the database URL is malformed: write @ in a password as %40")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite":
        raise SetupError("the database must be a file's path or a postgresql:// URL")
    if url.database in (None, "", ":memory:"):
        raise SetupError("the database must be a file, so that matches survive a restart")
    return URL.create("sqlite", database=str(Path(url.database or "").expanduser().absolute()))


def _sqlite_engine(url: URL, patience: float = LOCK_SECONDS, **options: Any) -> Engine:
    # The driver then reads outside transactions, and begins one, IMMEDIATE, at the first write.
    arguments = {"isolation_level": "IMMEDIATE", "timeout": patience}
    engine = create_engine(url, connect_args=arguments, paramstyle="named", **options)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _postgres_engine(url: URL, **options: Any) -> Engine:
    timeouts = {"connect_timeout": "3", "tcp_user_timeout": "5000", "keepalives_idle": "5"}
    try:
        engine = create_engine(url.set(query={**timeouts, **url.query}), **options)
    except ImportError:
        raise SetupError(
            'PostgreSQL needs the extra "postgres": pip install ".[postgres]"'
        ) from None

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.execute(f"SET lock_timeout = '{LOCK_SECONDS}s'")
        # A server that vanishes in mid-transaction must not keep its match locked.
        connection.execute("SET idle_in_transaction_session_timeout = '30s'")
        connection.commit()

    return engine


@cache
def _compiled(statement: ClauseElement, dialect: Dialect, names: tuple[str, ...]) -> str:
    return str(statement.compile(dialect=dialect, column_keys=names))


def run_plain(connection: Connection, statement: ClauseElement, values: dict[str, Any]) -> int:
    """Like `execute` in half the time, for a constant statement whose values need no converting.

    Returns the number of rows changed.
    """
    sql = _compiled(statement, connection.dialect, tuple(values))
    return connection.exec_driver_sql(sql, values).rowcount


class Database:
    """A pool of connections. Nothing connects until it is used."""

    def __init__(self, location: str) -> None:
        self.url = parse_location(location)
        self.path = Path(self.url.database or "") if self.url.drivername == "sqlite" else None
        self.engine = (_sqlite_engine if self.path else _postgres_engine)(
            self.url,
            hide_parameters=True,  # they include seeds
            pool_size=CONNECTIONS,
            max_overflow=0,
            pool_timeout=LOCK_SECONDS,
            pool_use_lifo=True,
        )
        self._reader = (
            self.engine
            if self.path
            else self.engine.execution_options(isolation_level="AUTOCOMMIT")
        )
        # For the one thread that must never wait for a lock.
        self.impatient = _sqlite_engine(self.url, 0, hide_parameters=True) if self.path else None
        # SQLite makes a second writer sleep and poll; threads can queue instead.
        self._writers = threading.Semaphore(1 if self.path else CONNECTIONS)
        self.failure: DatabaseDown | None = None  # the latest, until the health probe clears it

    def __str__(self) -> str:
        """Where the database is, without its password."""
        url = self.url
        return str(
            self.path
            or URL.create("postgresql", url.username, None, url.host, url.port, url.database)
        )

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A connection on which each statement sees what was committed before it.

        Here and in `writing`, fetch every result: in SQLite an unread one holds its locks.
        """
        with self._watched(), self._reader.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A transaction, on disk when the block ends. If it must read first, call `lock`."""
        if not self._writers.acquire(timeout=LOCK_SECONDS):
            raise self._failed("database is locked", "SQLITE_BUSY")
        try:
            with self._watched(), self.engine.connect() as connection:
                yield connection
                connection.commit()
        finally:
            self._writers.release()

    def lock(self, connection: Connection) -> None:
        """Start a transaction that excludes every other that starts this way, on any server."""
        postgres = f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})"
        connection.exec_driver_sql("BEGIN IMMEDIATE" if self.path else postgres)

    def upsert(
        self, connection: Connection, table: Table, row: dict[str, Any], *fresh: str
    ) -> None:
        """Insert a row or, if its key is there, update the columns named."""
        insert = import_module(f"sqlalchemy.dialects.{self.engine.name}").insert(table)
        changes = {name: insert.excluded[name] for name in fresh}
        upsert = insert.on_conflict_do_update(index_elements=table.primary_key, set_=changes)
        connection.execute(upsert, row)

    def close(self) -> None:
        self.engine.dispose()
        if self.impatient:
            self.impatient.dispose()

    @contextmanager
    def _watched(self) -> Iterator[None]:
        try:
            yield
        except (exc.IntegrityError, exc.DataError):
            raise  # the statement is at fault, and the database is well
        except exc.DBAPIError as error:
            code = getattr(error.orig, "sqlite_errorname" if self.path else "sqlstate", None)
            # Lines after the first can quote a row.
            raise self._failed(str(error.orig).partition("\n")[0], code or "") from None
        except exc.TimeoutError:
            raise self._failed("no connection came free") from None

    def _failed(self, cause: str, code: str = "") -> DatabaseDown:
        self.failure = DatabaseDown(cause, code)
        return DatabaseDown(cause, code)  # a second one, so that the kept one holds no traceback
