"""Who sits in a match, and which seat is the asker's."""

from sqlalchemy import Connection, bindparam, select

from ginrummy.server.store.database import AnyRow, Rows
from ginrummy.server.store.memory import Seated
from ginrummy.server.store.schema import devices, matches, seats
from ginrummy.server.store.visitors import asking
from ginrummy.table.records import Friend

_BOTH = (
    select(
        *seats.c["seat", "device", "level", "name", "wins", "present_until", "open"],
        *devices.c["cookie", "visitor", "latest"],
        *matches.c["seq", "hinted", "restored_at", "offline"],
        select(asking.c.visitor).where(asking.c.cookie == bindparam("asker")).label("asking"),
    )
    .select_from(seats.join(matches).outerjoin(devices))
    .where(seats.c.match == bindparam("this"))
    .order_by(seats.c.seat)
)


def both(connection: Connection, match_id: str, asker: str = "") -> Rows:
    return connection.execute(_BOTH, {"this": match_id, "asker": asker}).all()


def find(connection: Connection, asker: str, match_id: str) -> Seated | None:
    rows = both(connection, match_id, asker)
    own = [row for row in rows if row.asking and row.visitor == row.asking]
    if len(own) == 2:  # as in `NOT_THE_FRIENDS`
        own = [row for row in own if row.cookie == asker]
    if not own:
        return None
    friends = () if any(row.level for row in rows) else tuple(map(_friend, rows))
    [row] = own
    restored_at, latest = row.restored_at or 0, row.latest or ""
    return Seated(
        match_id, row.seq, row.hinted, restored_at, row.seat, latest, friends, row.offline
    )


def _friend(row: AnyRow) -> Friend:
    """A name goes the moment that its owner deletes their data, and not only when it is swept."""
    if row.cookie is None:
        return Friend(None, row.wins, 0, left=True)
    return Friend(row.name, row.wins, row.present_until or 0, left=False, open=bool(row.open))
