"""Going behind a server's back, to set up what would take days to reach by playing."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from random import Random
from secrets import token_hex, token_urlsafe
from typing import NamedTuple

from sqlalchemy import Connection, create_engine, inspect, text

_PLAY = ("matches", "seats", "hands", "moves")


@contextmanager
def connect(db: str) -> Iterator[Connection]:
    url = db.replace("://", "+psycopg://", 1) if "://" in db else f"sqlite:///{db}"
    engine = create_engine(url, isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        yield connection
    engine.dispose()


def _columns(sql: Connection, table: str) -> list[str]:
    return [column["name"] for column in inspect(sql).get_columns(table)]


def coach_tables(sql: Connection) -> list[str]:
    """Those that say what the coach made of a seat's hand, whatever a version calls them."""
    tables = {table: {*_columns(sql, table)} for table in inspect(sql).get_table_names()}
    return [
        t for t, has in tables.items() if has > {"match", "hand", "seat"} and "device" not in has
    ]


@contextmanager
def _in_bulk(sql: Connection) -> Iterator[None]:
    postgres = sql.dialect.name == "postgresql"
    sql.execute(text("BEGIN"))
    if postgres:  # checking each row's foreign keys would take most of the time
        sql.execute(text("SET LOCAL session_replication_role = replica"))
    yield
    sql.execute(text("COMMIT"))
    sql.execute(text("ANALYZE" if postgres else "PRAGMA wal_checkpoint"))


class Snapshot(NamedTuple):
    number: int
    hands: int  # that are finished


class Visitor(NamedTuple):
    cookie: str
    matches: list[tuple[str, int]]  # each id with its finished hands, the latest last


class Copier:
    """Takes snapshots of matches as they are played, and gives copies of them to new visitors."""

    def __init__(self, sql: Connection) -> None:
        self._sql, self._taken = sql, 0
        self._tables = {table: _columns(sql, table) for table in (*_PLAY, *coach_tables(sql))}
        self._devices: list[dict[str, object]] = []
        self._copies: list[dict[str, object]] = []
        for table in self._tables:
            shape = f"SELECT 0 AS snapshot, * FROM {table} LIMIT 0"
            sql.execute(text(f"CREATE TEMPORARY TABLE kept_{table} AS {shape}"))
            sql.execute(text(f"CREATE INDEX by_snapshot_{table} ON kept_{table} (snapshot)"))

    def snapshot(self, match_id: str, hands: int, *, judged: bool = True) -> Snapshot:
        """Unless `judged`, it leaves out whatever the coach has stored."""
        self._taken += 1
        for table in self._tables if judged else _PLAY:
            key = "id" if table == "matches" else "match"
            rows = f"SELECT :number, * FROM {table} WHERE {key} = :id"
            which = {"number": self._taken, "id": match_id}
            self._sql.execute(text(f"INSERT INTO kept_{table} {rows}"), which)
        return Snapshot(self._taken, hands)

    def visitor(self, history: list[Snapshot]) -> Visitor:
        """One who has played these, ten minutes apart. They exist once `store` has been called."""
        token, device, now = token_urlsafe(32), token_hex(10), time.time()
        matches = [(token_hex(10), snapshot.hands) for snapshot in history]
        for age, (snapshot, (match, _)) in enumerate(
            zip(history, matches, strict=True), -len(history)
        ):
            copy = {"snapshot": snapshot.number, "id": match, "device": device}
            self._copies.append(copy | {"at": now + 600 * age})
        cookie = sha256(token.encode()).hexdigest()
        self._devices.append({"id": device, "cookie": cookie, "at": now, "latest": matches[-1][0]})
        return Visitor(f"ginrummy={token}", matches)

    def store(self) -> None:
        changed = {
            "id": "copies.id",
            "match": "copies.id",
            "commitment": "NULL",
            "device": "CASE WHEN kept.device IS NOT NULL THEN copies.device END",
            "started_at": "copies.at",
            "played_at": "copies.at",
        }
        execute = self._sql.execute
        execute(
            text("CREATE TEMPORARY TABLE copies (snapshot INT, id TEXT, device TEXT, at FLOAT)")
        )
        with _in_bulk(self._sql):
            execute(text("INSERT INTO copies VALUES (:snapshot, :id, :device, :at)"), self._copies)
            into = "devices (id, cookie, visitor, seen_at, latest)"
            values = "(:id, :cookie, :id, :at, :latest)"
            execute(text(f"INSERT INTO {into} VALUES {values}"), self._devices)
            for table, columns in self._tables.items():
                values = ", ".join(changed.get(name, f'kept."{name}"') for name in columns)
                rows = f"copies JOIN kept_{table} AS kept USING (snapshot) ORDER BY copies.id"
                execute(text(f"INSERT INTO {table} SELECT {values} FROM {rows}"))


def copy_matches(sql: Connection, times: int, *, same_visitors: bool = False) -> None:
    """Add that many copies of every match, under ids spread as real ones are.

    They go to copies of their visitors, or make the same visitors' histories longer.
    """
    keys = {
        "devices": ("id", "cookie", "visitor"),
        "matches": ("id", "commitment"),
        "seats": ("match",) if same_visitors else ("match", "device"),
        **dict.fromkeys(("hands", "moves", *coach_tables(sql)), ("match",)),
    }
    if same_visitors:
        del keys["devices"]
    statements = []
    for table, renamed in keys.items():
        columns = _columns(sql, table)
        values = [f':prefix || substr("{c}", 1, 14)' if c in renamed else f'"{c}"' for c in columns]
        sql.execute(text(f"CREATE TEMPORARY TABLE first_{table} AS SELECT * FROM {table}"))
        statements.append(
            text(f"INSERT INTO {table} SELECT {', '.join(values)} FROM first_{table}")
        )
    prefixes = [{"prefix": f"{start:06x}"} for start in Random(times).sample(range(16**6), times)]
    with _in_bulk(sql):
        for statement in statements:
            sql.execute(statement, prefixes)


def skip_seq(sql: Connection, match_id: str) -> None:
    """Raise a match's seq, as a move through another worker does, so that it must be read again."""
    sql.execute(text("UPDATE matches SET seq = seq + 1 WHERE id = :id"), {"id": match_id})


def wipe_scores(sql: Connection, match_id: str) -> None:
    """Keep a match from ending."""
    wipe = "UPDATE hands SET sheet = '0 0 0 0' WHERE match = :id"
    sql.execute(text(wipe), {"id": match_id})
