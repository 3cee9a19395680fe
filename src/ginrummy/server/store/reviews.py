"""The coach's summary of each finished hand from a seat, kept for the engine that made it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import and_, or_, select
from sqlalchemy.exc import IntegrityError

from ginrummy.server.store.database import Database, upsert
from ginrummy.server.store.history import Listed
from ginrummy.server.store.records import Pov
from ginrummy.server.store.schema import reviews

_HANDS_OF_A_MATCH = 30  # the most that `lost_before` reads


class Summary(NamedTuple):
    decisions: int
    loss: float  # in points, over all the decisions
    luck: float
    chances: list[float]  # of winning the match, at each step


class Loss(NamedTuple):
    decisions: int
    points: float


def save(db: Database, pov: Pov, engine: str, summary: Summary) -> None:
    key = {"match": pov.stored.id, "hand": pov.match.number, "seat": pov.seat}
    fresh = {"engine": engine, **summary._asdict()}
    statement = upsert(db.engine.dialect, reviews).values(key | fresh)
    # The match may have been deleted while it was being reviewed.
    with suppress(IntegrityError):
        db.change(statement.on_conflict_do_update(index_elements=[*key], set_=fresh))


def of_match(db: Database, pov: Pov, engine: str | None = None) -> dict[int, Summary]:
    """The summaries of a match's hands, by hand number: all, or those that one engine made."""
    query = select(reviews.c.hand, *reviews.c[Summary._fields])
    query = query.filter_by(match=pov.stored.id, seat=pov.seat).order_by(reviews.c.hand)
    if engine is not None:
        query = query.filter_by(engine=engine)
    return {hand: Summary(*rest) for hand, *rest in db.rows(query)}


def of_hand(db: Database, pov: Pov, engine: str) -> Summary | None:
    query = select(*reviews.c[Summary._fields]).filter_by(
        match=pov.stored.id, hand=pov.match.number, seat=pov.seat, engine=engine
    )
    return next((Summary(*row) for row in db.rows(query)), None)


def lost_before(db: Database, pov: Pov, earlier: Sequence[Listed], engine: str) -> Loss:
    """Over the last reviewed hands before this one in its match, and those of earlier matches."""
    ends = [(match.id, match.seat, match.hands) for match in earlier]
    ends.append((pov.stored.id, pov.seat, pov.match.number - 1))
    wanted = (
        and_(
            reviews.c.match == match_id,
            reviews.c.seat == seat,
            reviews.c.hand.between(last - _HANDS_OF_A_MATCH + 1, last),
        )
        for match_id, seat, last in ends
    )
    query = select(*reviews.c["decisions", "loss"]).where(reviews.c.engine == engine, or_(*wanted))
    rows = db.rows(query)
    return Loss(sum(row.decisions for row in rows), sum(row.loss for row in rows))
