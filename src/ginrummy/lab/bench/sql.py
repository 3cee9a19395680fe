"""Going behind a server's back, to set up what would take days to reach by playing."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from sqlalchemy import Connection, create_engine, inspect, text


@contextmanager
def connect(db: str) -> Iterator[Connection]:
    url = db.replace("://", "+psycopg://", 1) if "://" in db else f"sqlite:///{db}"
    engine = create_engine(url, isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        yield connection
    engine.dispose()


def copy_matches(sql: Connection, times: int, *, same_visitors: bool = False) -> None:
    """Add that many copies of every match, under ids spread as real ones are.

    They go to copies of their visitors, or make the same visitors' histories longer.
    """
    keys = {
        "devices": ("id", "cookie", "visitor"),
        "matches": ("id", "commitment"),
        "seats": ("match",) if same_visitors else ("match", "device"),
        "hands": ("match",),
        "moves": ("match",),
        "reviews": ("match",),
        "judgements": ("match",),
    }
    if same_visitors:
        del keys["devices"]
    statements = []
    for table, renamed in keys.items():
        columns = [column["name"] for column in inspect(sql).get_columns(table)]
        values = [f':prefix || substr("{c}", 1, 14)' if c in renamed else f'"{c}"' for c in columns]
        sql.execute(text(f"CREATE TEMPORARY TABLE first_{table} AS SELECT * FROM {table}"))
        statements.append(
            text(f"INSERT INTO {table} SELECT {', '.join(values)} FROM first_{table}")
        )
    prefixes = [{"prefix": f"{start:06x}"} for start in Random(times).sample(range(16**6), times)]
    sql.execute(text("BEGIN"))
    for statement in statements:
        sql.execute(statement, prefixes)
    sql.execute(text("COMMIT"))
    sql.execute(text("ANALYZE" if sql.dialect.name == "postgresql" else "PRAGMA wal_checkpoint"))


def skip_seq(sql: Connection, match_id: str) -> None:
    """Raise a match's seq, as a move through another worker does, so that it must be read again."""
    sql.execute(text("UPDATE matches SET seq = seq + 1 WHERE id = :id"), {"id": match_id})


def wipe_scores(sql: Connection, match_id: str) -> None:
    """Keep a match from ending."""
    wipe = "UPDATE hands SET sheet = '0 0 0 0' WHERE match = :id"
    sql.execute(text(wipe), {"id": match_id})
