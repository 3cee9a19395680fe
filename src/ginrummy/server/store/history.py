"""Questions about a visitor's matches that need no replay."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Executable, Row, func, select, tuple_

from ginrummy.server.errors import Refusal, no_such_match
from ginrummy.server.store.database import Database
from ginrummy.server.store.games import MATCH_ID
from ginrummy.server.store.schema import hands, matches
from ginrummy.server.store.visitors import LATEST_MATCH, OWN

Rows = Sequence[Row[*tuple[Any, ...]]]

# The matches that history and statistics count.
COUNTED = OWN & matches.c.practice.is_(None) & (matches.c.seq > 0)
FINISHED = hands.c.outcome.is_not(None)
_FINISHED_HANDS = (
    select(func.count()).where(hands.c.match == matches.c.id, FINISHED).scalar_subquery()
)


def ask(db: Database, device: str, query: Executable) -> Rows:
    """The rows of a query that is limited to the visitor's own by `OWN`."""
    with db.reading() as connection:
        return connection.execute(query, {"asker": device}).all()


def latest_match(db: Database, device: str) -> str | None:
    """The id of the match that was last dealt or played, practice apart."""
    return next((row.id for row in ask(db, device, LATEST_MATCH)), None)


def every_match(db: Database, device: str) -> Rows:
    """Oldest first, practice and matches without a move included."""
    query = select(*matches.c["id", "started_at", "played_at"]).where(OWN)
    return ask(db, device, query.order_by(matches.c.started_at))


def page(db: Database, device: str, before: str | None, limit: int) -> Rows:
    """Counted matches, newest first, from just after the match `before`."""
    order = matches.c["started_at", "id"]
    query = select(matches, _FINISHED_HANDS.label("hands")).where(COUNTED)
    if before is not None:
        find = select(*order).where(OWN, matches.c.id == before)
        last = ask(db, device, find) if MATCH_ID.fullmatch(before) else ()
        if not last:
            raise Refusal(422, "before: give the `next` of the previous page.")
        query = query.where(tuple_(*order) < tuple(last[0]))
    return ask(db, device, query.order_by(*(column.desc() for column in order)).limit(limit))


def sheet(db: Database, device: str, match_id: str) -> Rows:
    """Every hand of a match, the one in play included, with the match's own columns."""
    query = (
        select(
            *matches.c["rules", "level"],
            matches.c.winner.label("match_winner"),
            *hands.c["number", "dealer", "deck", "your_score", "computer_score"],
            *hands.c["outcome", "knocker", "winner", "points"],
        )
        .join_from(matches, hands)
        .where(OWN, matches.c.id == match_id)
        .order_by(hands.c.number)
    )
    if MATCH_ID.fullmatch(match_id) and (rows := ask(db, device, query)):
        return rows
    raise no_such_match()


def records(db: Database, device: str) -> Rows:
    """How many counted matches each seat has won, by rules and level; no winner is unfinished."""
    kind = matches.c["rules", "level", "winner"]
    return ask(db, device, select(*kind, func.count()).where(COUNTED).group_by(*kind))


def endings(db: Database, device: str) -> Rows:
    """How many hands of counted matches had each outcome and knocker."""
    kind = hands.c["outcome", "knocker"]
    query = select(*kind, func.count()).join_from(matches, hands).where(COUNTED, FINISHED)
    return ask(db, device, query.group_by(*kind))
