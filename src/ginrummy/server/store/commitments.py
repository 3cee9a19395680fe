"""Seeds promised for first hands."""

import time

from sqlalchemy import insert, select

from ginrummy.rules.shuffle import commitment
from ginrummy.server.store.database import Database
from ginrummy.server.store.schema import commitments, matches
from ginrummy.server.store.visitors import OWN

LIFE_SECONDS = 15 * 60


def promise(db: Database, seed: str) -> str:
    """Keep a seed for one new match, and return its hash."""
    digest = commitment(seed)
    row = {"commitment": digest, "seed": seed, "expires_at": time.time() + LIFE_SECONDS}
    with db.writing() as connection:
        connection.execute(insert(commitments), row)
    return digest


def promised_seed(db: Database, digest: str) -> str | None:
    query = select(commitments.c.seed).where(
        commitments.c.commitment == digest, commitments.c.expires_at > time.time()
    )
    with db.reading() as connection:
        seed: str | None = connection.scalar(query)
    return seed


def match_dealt_from(db: Database, device: str, digest: str) -> str | None:
    """The id of the visitor's match that used this commitment."""
    query = select(matches.c.id).where(matches.c.commitment == digest, OWN)
    with db.reading() as connection:
        match_id: str | None = connection.scalar(query, {"asker": device})
    return match_id
