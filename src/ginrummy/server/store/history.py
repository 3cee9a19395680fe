"""Questions about a visitor's matches that need no replay."""

from sqlalchemy import select

from ginrummy.server.store.database import Database
from ginrummy.server.store.schema import matches
from ginrummy.server.store.visitors import OWN

_REAL = matches.c.practice.is_(None)


def latest_match(db: Database, device: str) -> str | None:
    """The id of the match that was last dealt or played, practice apart."""
    query = select(matches.c.id).where(OWN, _REAL).order_by(matches.c.played_at.desc()).limit(1)
    with db.reading() as connection:
        return connection.scalar(query, {"asker": device})
