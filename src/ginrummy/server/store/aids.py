"""Which decisions were hinted or taken back, and so say nothing of a player's own strength."""

from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from sqlalchemy import Connection, bindparam, select

from ginrummy.rules.match import Match
from ginrummy.server.store.database import Database, upsert
from ginrummy.server.store.schema import aids
from ginrummy.table.records import Table

AidKind = Literal["hint", "takeback"]
ANY_STEP = -1  # release 1.0.0 noted only that a match had a hint


class Aid(NamedTuple):
    hand: int
    step: int  # of the position that was hinted at, or gone back to, as in a review
    kind: AidKind


_COLUMNS = aids.c[Aid._fields]
_OF_MATCH = select(*_COLUMNS).where(aids.c.match == bindparam("this")).order_by(*_COLUMNS)


def note(connection: Connection, table: Table, kind: AidKind) -> None:
    """Record help with the decision that is now due."""
    aid = Aid(table.match.number, len(table.match.hand.history), kind)
    row = {"match": table.id, **aid._asdict()}
    connection.execute(upsert(connection.dialect, aids).on_conflict_do_nothing(), row)


def of_match(db: Database, match_id: str) -> list[Aid]:
    return [Aid(*row) for row in db.rows(_OF_MATCH, this=match_id)]


def steps_in(match: Match, helped: Iterable[Aid]) -> Collection[int]:
    """The steps of the match's current hand that had help."""
    steps = {aid.step for aid in helped if aid.hand == match.number}
    return range(len(match.hand.history)) if ANY_STEP in steps else steps
