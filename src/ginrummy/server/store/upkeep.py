"""Looking after the database: probing it and pruning it."""

import secrets
import time

from sqlalchemy import ColumnElement, delete, exists, false, insert, or_, select

from ginrummy.server.store.database import Database
from ginrummy.server.store.schema import (
    ballast,
    commitments,
    devices,
    hands,
    matches,
    moves,
    transfer_codes,
)

DAY = 24 * 60 * 60
_BALLAST_BYTES = 64 * 1024  # more than a move writes
_BATCH = 20  # visitors deleted in one transaction, so that moves can go in between


def probe(db: Database) -> None:
    """Take the locks that a move takes; after a failure, prove that there is room to write too."""
    failure = db.failure
    with db.writing() as connection:
        for table in (matches, hands, moves):
            connection.execute(delete(table).where(false()))
        if failure:
            connection.execute(insert(ballast), {"filler": secrets.token_hex(_BALLAST_BYTES // 2)})
    if failure:
        with db.writing() as connection:
            connection.execute(delete(ballast))
        if db.failure is failure:
            db.failure = None


def prune(db: Database, inactive_days: int | None = None) -> int:
    """Delete what has expired, and visitors who left a day ago without ever making a move.

    With `inactive_days`, delete also visitors who have not played for that long.
    Returns the number of visitors deleted.
    """
    now = time.time()
    with db.writing() as connection:
        for table in (commitments, transfer_codes):
            connection.execute(delete(table).where(table.c.expires_at < now))
    deleted = _delete_visitors(db, now - DAY, matches.c.seq > 0)
    if inactive_days is not None:
        cutoff = now - inactive_days * DAY
        deleted += _delete_visitors(db, cutoff, matches.c.played_at >= cutoff)
    return deleted


def _delete_visitors(db: Database, seen_before: float, spared_by: ColumnElement[bool]) -> int:
    sibling = devices.alias("sibling")
    has_match = exists().where(matches.c.device == sibling.c.id, spared_by)
    gone = ~exists().where(
        sibling.c.visitor == devices.c.visitor, or_(sibling.c.seen_at >= seen_before, has_match)
    )
    with db.reading() as connection:
        visitors = connection.scalars(select(devices.c.visitor).where(gone).distinct()).all()
    for start in range(0, len(visitors), _BATCH):
        batch = devices.c.visitor.in_(visitors[start : start + _BATCH])
        with db.writing() as connection:
            db.lock(connection)
            # Wait for any move under way, and then ask again: a visitor may just have come back.
            for held in (select(devices.c.id), select(matches.c.id).join(devices)):
                connection.execute(held.where(batch).with_for_update()).all()
            connection.execute(delete(devices).where(batch, gone))
    return len(visitors)
