"""Which decisions were hinted or taken back, so that help earns nothing."""

from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from sqlalchemy import Connection, bindparam, select

from ginrummy.rules.hand import Hand
from ginrummy.rules.match import Match
from ginrummy.server.store.database import Database, upsert
from ginrummy.server.store.schema import aids, moves
from ginrummy.table import log
from ginrummy.table.records import Table

AidKind = Literal["hint", "takeback"]
ANY_STEP = -1  # release 1.0.0 noted only that a match had a hint


class Aid(NamedTuple):
    hand: int
    step: int  # of the position that was hinted at, or gone back to, as in a review
    kind: AidKind

    @staticmethod
    def due(table: Table, kind: AidKind) -> "Aid":
        """Help with the decision that is now due."""
        return Aid(table.match.number, len(table.match.hand.history), kind)


_COLUMNS = aids.c[Aid._fields]
_OF_MATCH = select(*_COLUMNS).where(aids.c.match == bindparam("this")).order_by(*_COLUMNS)
_ENTRIES = (
    select(moves.c.played)
    .where(moves.c.match == bindparam("this"), moves.c.hand == bindparam("number"))
    .where(moves.c.seq <= bindparam("seq"))
    .order_by(moves.c.seq)
)


def note(connection: Connection, table: Table, kind: AidKind) -> None:
    row = {"match": table.id, **Aid.due(table, kind)._asdict()}
    connection.execute(upsert(connection.dialect, aids).on_conflict_do_nothing(), row)


def of_match(db: Database, match_id: str) -> list[Aid]:
    return [Aid(*row) for row in db.rows(_OF_MATCH, this=match_id)]


def steps_in(match: Match, helped: Iterable[Aid], kind: AidKind) -> Collection[int]:
    """The steps of the match's current hand that had such help."""
    steps = {aid.step for aid in helped if (aid.hand, aid.kind) == (match.number, kind)}
    return range(len(match.hand.history)) if ANY_STEP in steps else steps


def withdrawn(db: Database, table: Table) -> list[Match]:
    """The current hand before each takeback from further on than any earlier, from its log."""
    match, hand = table.match, table.match.hand
    rows = db.rows(_ENTRIES, this=table.id, number=match.number, seq=table.seq)
    entries, dealt = [row.played for row in rows], Hand.deal(hand.rules, hand.deck, hand.dealer)
    found: list[Match] = []
    depth = deepest = 0
    for at, entry in enumerate(entries):
        if entry == log.TAKEBACK and depth > deepest:
            found.append(match._replace(hand=log.replay(dealt, entries[:at])[0]))
            deepest = depth
        depth += -1 if entry == log.TAKEBACK else 1
    return found
