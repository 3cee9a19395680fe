"""Seeds promised for first hands."""

import time

from sqlalchemy import Connection, delete, insert, select

from ginrummy.rules.shuffle import commitment
from ginrummy.server.store.database import Database
from ginrummy.server.store.schema import commitments, matches, seats
from ginrummy.server.store.visitors import OWN_DEVICES
from ginrummy.table.records import MatchKind

LIFE_SECONDS = 15 * 60


def promise(db: Database, seed: str) -> str:
    """Keep a seed for one new match, and return its hash."""
    digest = commitment(seed)
    db.change(
        insert(commitments), commitment=digest, seed=seed, expires_at=time.time() + LIFE_SECONDS
    )
    return digest


def promised_seed(db: Database, digest: str) -> str | None:
    query = select(commitments.c.seed).filter_by(commitment=digest)
    return db.value(query.where(commitments.c.expires_at > time.time()))


def spend(connection: Connection, digest: str | None) -> bool:
    """Use up a commitment, if one is given. False if another request did so first."""
    used = delete(commitments).where(commitments.c.commitment == digest)
    return digest is None or bool(connection.execute(used).rowcount)


def match_dealt_from(db: Database, asker: str, digest: str, kind: MatchKind) -> str | None:
    """The id of the visitor's match of that kind that used this commitment."""
    query = select(matches.c.id).join(seats).where(matches.c.kind == kind.value)
    query = query.where(matches.c.commitment == digest, seats.c.device.in_(OWN_DEVICES))
    return db.value(query, asker=asker)
