"""The two friends in a match: their names, their tally, and whether they are there."""

import time
from typing import Any

from sqlalchemy import Connection, bindparam, case, func, select, update

from ginrummy.server.store import changes, seating
from ginrummy.server.store.database import Database, upsert
from ginrummy.server.store.memory import Seated
from ginrummy.server.store.schema import devices, matches, seats, tallies, wins
from ginrummy.server.store.visitors import NOT_THE_FRIENDS, OWN_DEVICES
from ginrummy.table.records import Pov

MOST_LISTED = 30

_OPEN = (
    select(*matches.c["id", "played_at"])
    .join_from(seats, matches)
    .where(seats.c.device.in_(OWN_DEVICES), seats.c.open.is_not(None), NOT_THE_FRIENDS)
    .order_by(seats.c.started_at.desc())
    .limit(MOST_LISTED)
)
_PLAYED = (
    select(tallies.c.device)
    .where(tallies.c.device.in_(OWN_DEVICES), tallies.c.opponent == "friend")
    .limit(1)
)
_STAY = update(seats).where(
    seats.c.match == bindparam("this"), seats.c.seat == bindparam("this_seat")
)


def seats_again(connection: Connection, match_id: str) -> list[dict[str, Any]]:
    """What the seats of a rematch take over."""
    return [
        {"device": row.device, "name": row.name, "present_until": row.present_until, "open": True}
        for row in seating.both(connection, match_id)
    ]


def begin(connection: Connection, match_id: str) -> None:
    """Note in each seat how often its visitor has beaten the other, on any of their devices."""
    both = seating.both(connection, match_id)
    owned = [select(devices.c.id).filter_by(visitor=row.visitor) for row in both]
    for seat in (0, 1):
        won = select(func.coalesce(func.sum(wins.c.matches), 0)).where(
            wins.c.winner.in_(owned[seat]), wins.c.loser.in_(owned[1 - seat])
        )
        if both[0].visitor == both[1].visitor:  # joined by a code: only the devices tell them apart
            won = won.filter_by(winner=both[seat].device, loser=both[1 - seat].device)
        noted = update(seats).filter_by(match=match_id, seat=seat)
        connection.execute(noted.values(wins=won.scalar_subquery()))


def add_win(connection: Connection, match_id: str, winner: int) -> None:
    both = seating.both(connection, match_id)
    win = upsert(connection.dialect, wins).values(
        winner=both[winner].device, loser=both[1 - winner].device, matches=1
    )
    one_more = {"matches": wins.c.matches + 1}
    connection.execute(win.on_conflict_do_update(index_elements=wins.primary_key, set_=one_more))


def list_for(connection: Connection, match_id: str, *concerned: int) -> None:
    """Keep a finished match listed for just these seats."""
    listed = case((seats.c.seat.in_(concerned), True))
    connection.execute(update(seats).filter_by(match=match_id).values(open=listed))


def unlist(db: Database, pov: Pov) -> None:
    """The seat has seen how the match ended, unless it has changed again."""
    unchanged = select(matches.c.id).filter_by(id=pov.table.id, seq=pov.table.seq)
    seen = update(seats).where(seats.c.match.in_(unchanged), seats.c.seat == pov.seat)
    db.change(seen.values(open=None))


def stay(db: Database, seated: Seated, seconds: float) -> None:
    """Count a seat as present for this long from now."""
    now, was = time.time(), seated.friends[seated.seat].present_until
    row = {"this": seated.match, "this_seat": seated.seat, "present_until": now + seconds}
    with db.writing() as connection:
        # A waiting friend looks again by themselves when the old time runs out.
        if connection.execute(_STAY, row).rowcount and not now < was < now + seconds:
            changes.announce(connection, seated.match)


def open_matches(db: Database, asker: str) -> tuple[list[tuple[str, float]], bool]:
    """The id and time of the newest that are listed for the visitor, the last played first.

    With whether the visitor has ever had a match against a friend.
    """
    with db.reading() as connection:
        rows = connection.execute(_OPEN, {"asker": asker}).all()
        has_played = connection.scalar(_PLAYED, {"asker": asker}) is not None
    return sorted(map(tuple, rows), key=lambda match: -match[1]), has_played
