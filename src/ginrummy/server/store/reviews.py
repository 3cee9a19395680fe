"""The coach's summary of each finished hand, kept for the engine that made it."""

from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.exc import IntegrityError

from ginrummy.server.store.database import Database
from ginrummy.server.store.history import COUNTED, FINISHED, Rows, ask
from ginrummy.server.store.schema import hands, matches, reviews
from ginrummy.server.store.visitors import OWN


class Summary(NamedTuple):
    decisions: int
    loss: float  # in points, over all the decisions
    luck: float
    chances: list[float]  # of winning the match, at each step


def save(db: Database, match_id: str, hand: int, engine: str, summary: Summary) -> None:
    fresh = {"engine": engine, **summary._asdict()}
    # The match may have been deleted while it was being reviewed.
    with suppress(IntegrityError), db.writing() as connection:
        db.upsert(connection, reviews, {"match": match_id, "hand": hand, **fresh}, *fresh)


def of_match(
    db: Database, device: str, match_id: str, engine: str | None = None
) -> dict[int, Summary]:
    """The summaries of a match's hands, by hand number: all, or those that one engine made."""
    query = (
        select(reviews.c.hand, *reviews.c[Summary._fields])
        .join_from(reviews, matches, matches.c.id == reviews.c.match)
        .where(OWN, matches.c.id == match_id)
    )
    if engine is not None:
        query = query.where(reviews.c.engine == engine)
    return {hand: Summary(*rest) for hand, *rest in ask(db, device, query)}


def _by(engine: str) -> ColumnElement[bool]:
    same_hand = (reviews.c.match == hands.c.match) & (reviews.c.hand == hands.c.number)
    return same_hand & (reviews.c.engine == engine)


def pending(db: Database, device: str, engine: str) -> list[tuple[str, int]]:
    """Each counted hand that this engine has not reviewed, as match and number, newest first."""
    query = (
        select(hands.c.match, hands.c.number)
        .select_from(matches.join(hands).outerjoin(reviews, _by(engine)))
        .where(COUNTED, FINISHED, reviews.c.match.is_(None))
        .order_by(matches.c.started_at.desc(), hands.c.number)
    )
    return [(match_id, number) for match_id, number in ask(db, device, query)]


def totals(db: Database, device: str, engine: str) -> Rows:
    """The decisions and loss of each counted match's reviewed hands, oldest first."""
    match, decisions = matches.c["id", "started_at", "hinted"], func.sum(reviews.c.decisions)
    query = (
        select(*match, decisions.label("decisions"), func.sum(reviews.c.loss).label("loss"))
        .select_from(matches.join(hands).join(reviews, _by(engine)))
        .where(COUNTED)
        .group_by(*match)
        .having(decisions > 0)
        .order_by(matches.c.started_at)
    )
    return ask(db, device, query)
