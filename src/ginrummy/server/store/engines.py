"""Where a database is, and how each kind is connected to."""

import sqlite3
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, exc, make_url

from ginrummy.server.errors import SetupError

LOCK_SECONDS = 2  # the longest wait for someone else's write
_OPTIONS: dict[str, Any] = {
    "hide_parameters": True,  # they include seeds
    "pool_size": 10,  # for each worker
    "max_overflow": 0,
    "pool_timeout": LOCK_SECONDS,
    "pool_use_lifo": True,
}
_PRAGMAS = (
    "synchronous=FULL",
    "fullfsync=ON",  # on macOS a plain fsync stops at the drive's cache
    "foreign_keys=ON",
    "secure_delete=ON",  # what a visitor deletes is overwritten
    "cache_size=-256",  # KiB; any other connection's write empties the cache anyway
)


def parse_location(location: str) -> URL:
    """The URL of a path or URL. Errors never quote a URL, because it may hold a password."""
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
    if not url.database or url.database == ":memory:":
        raise SetupError("the database must be a file, so that matches survive a restart")
    try:
        return URL.create("sqlite", database=str(Path(url.database).expanduser().absolute()))
    except RuntimeError:
        raise SetupError(f"cannot find the home folder in {url.database}") from None


def sqlite_engine(url: URL) -> Engine:
    # The driver then reads outside transactions, and begins one, IMMEDIATE, at the first write.
    arguments = {"isolation_level": "IMMEDIATE", "timeout": LOCK_SECONDS}
    engine = create_engine(url, connect_args=arguments, **_OPTIONS)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine


def postgres_engine(url: URL) -> Engine:
    """A transaction needs its own BEGIN, so that a read is one round trip."""
    defaults = {
        "client_encoding": "utf8",  # or a SQL_ASCII cluster's text would come as bytes
        "connect_timeout": "3",
        "tcp_user_timeout": "5000",
        "keepalives_idle": "5",
    }
    try:
        url = url.set(query={**defaults, **url.query})
        engine = create_engine(url, isolation_level="AUTOCOMMIT", **_OPTIONS)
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
