"""Finding out whether the database can take a move."""

import secrets

from sqlalchemy import delete, false, insert, text

from ginrummy.server.store.database import Database
from ginrummy.server.store.schema import hands, matches, moves, probes

_PROBE_BYTES = 64 * 1024  # more than a move writes


def probe(db: Database) -> None:
    """Take the locks that a move takes; after a failure, prove that there is room to write too."""
    _share_damage(db)
    failure = db.failure
    with db.writing() as connection:
        for table in (matches, hands, moves):
            connection.execute(delete(table).where(false()))
        if failure:
            connection.execute(insert(probes), {"filler": secrets.token_hex(_PROBE_BYTES // 2)})
    if failure:
        db.change(delete(probes))
        if db.failure is failure:
            db.failure = None


def check_pages(db: Database) -> None:
    """Read a whole SQLite file, so that damage shows before a visitor meets it."""
    if db.path:
        [(verdict,)] = db.rows(text("PRAGMA quick_check(1)"))
        if verdict != "ok":
            raise db.fail(f"the file is damaged: {' '.join(verdict.split())}", "SQLITE_CORRUPT")


def _share_damage(db: Database) -> None:
    """A worker that has met damage leaves a file, which makes the others look for themselves."""
    if not db.path:
        return
    marker = db.beside("damaged")
    if db.damaged:
        marker.touch()
    elif marker.exists():
        check_pages(db)
        marker.unlink(missing_ok=True)
