"""Storing a whole match that was played on a device, in the rows that its moves would have made."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from sqlalchemy import Connection, insert, select, update

from ginrummy.rules.hand import Result
from ginrummy.server.store import log, tallies
from ginrummy.server.store.aids import Aid
from ginrummy.server.store.database import Database
from ginrummy.server.store.matches import new_row
from ginrummy.server.store.schema import aids, devices, hands, matches, moves, seats
from ginrummy.server.store.visitors import LATEST_MATCH, OWN_DEVICES, register
from ginrummy.table.journal import Journal
from ginrummy.table.notation import read_sheet, read_terms
from ginrummy.table.records import Table

Row = dict[str, Any]


class Played(NamedTuple):
    """All that can be worked out before the transaction, for which moves may have to wait."""

    table: Table  # at the end
    results: list[Result]
    hands: list[Row]
    moves: list[Row]
    aids: list[Row]


def rows_of(journal: Journal, replayed: Iterable[Table]) -> Played:
    """`replayed` is the table after each of the journal's entries."""
    ends: dict[int, Table] = {}
    helped: set[Aid] = set()
    logged, takebacks = [], 0
    for table in replayed:
        number = table.match.number
        ends[number] = table
        logged.append({"match": table.id, "hand": number, "seq": table.seq})
        if table.takebacks > takebacks:
            helped.add(Aid.due(table, "takeback"))
        takebacks = table.takebacks
    entries = []
    for number, hand in enumerate(journal["hands"], 1):
        entries += hand["log"]
        helped.update(Aid(number, step, "hint") for step in hand["hints"])
    over = [(end, result) for end in ends.values() if (result := end.match.hand.result)]
    return Played(
        table=table,
        results=[result._replace(showdown=None) for _end, result in over],
        hands=[log.deal_row(end) | log.ending_row(result) for end, result in over],
        moves=[row | {"played": text} for row, text in zip(logged, entries, strict=True)],
        aids=[{"match": table.id, **aid._asdict()} for aid in sorted(helped)],
    )


def add(db: Database, asker: str, played: Played, started_at: float, played_at: float) -> bool:
    """False if there is a match with that id already."""
    table = played.table
    with db.writing() as connection:
        db.lock(connection)  # against the same match from another tab, and a deletion
        if connection.scalar(select(matches.c.id).filter_by(id=table.id)):
            return False
        device = register(connection, asker)
        connection.execute(insert(matches), new_row(table) | {"played_at": played_at})
        shared = {"match": table.id, "counted": False, "started_at": started_at}
        taken = [
            {**shared, "seat": seat, "level": level, "device": None if level else device}
            for seat, level in enumerate(table.levels)
        ]
        added = (seats, taken), (hands, played.hands), (moves, played.moves), (aids, played.aids)
        for into, rows in added:
            if rows:
                connection.execute(insert(into), rows)
        _make_latest_unless_playing(connection, asker, table.id)
        if table.seq:  # a match that was over before a move is not counted
            tallies.add(connection, table, played.results, new=True)
    return True


def _make_latest_unless_playing(connection: Connection, asker: str, match_id: str) -> None:
    """On all the visitor's devices, since its own time may be older than another's latest."""
    own = select(devices.c.id).where(devices.c.id.in_(OWN_DEVICES)).order_by(devices.c.id)
    # Locked, so that a match that another of them is dealing just now is seen.
    held = connection.scalars(own.with_for_update(key_share=True), {"asker": asker}).all()
    last = connection.execute(LATEST_MATCH, {"asker": asker}).first()
    if last is None or read_sheet(read_terms(last.terms), last.sheet).winner is not None:
        connection.execute(update(devices).where(devices.c.id.in_(held)).values(latest=match_id))
