"""Links to finished hands. Each belongs to the device in the seat from which the hand is shown."""

import re
import secrets
import time
from typing import NamedTuple

from sqlalchemy import delete, select

from ginrummy.server.store.database import Database, upsert
from ginrummy.server.store.schema import devices, hands, matches, seats, shares
from ginrummy.server.store.visitors import OWN_DEVICES
from ginrummy.table.records import Pov

_TOKEN = re.compile(r"[0-9a-f]{32}")


class Share(NamedTuple):
    token: str
    match: str
    hand: int
    shared_at: float


_SHARES = select(*shares.c[Share._fields])


def save(db: Database, pov: Pov) -> str | None:
    """The token of this hand from this seat, made if need be. None if the seat has been deleted."""
    place = {"match": pov.table.id, "seat": pov.seat}
    key = place | {"hand": pov.match.number}
    with db.writing() as connection:
        db.lock(connection)  # as a deletion does
        device = connection.scalar(select(seats.c.device).filter_by(**place))
        if device is None:
            return None
        row = key | {"token": secrets.token_hex(16), "device": device, "shared_at": time.time()}
        connection.execute(upsert(connection.dialect, shares).values(row).on_conflict_do_nothing())
        token: str = connection.execute(select(shares.c.token).filter_by(**key)).scalar_one()
    return token


def find(db: Database, token: str) -> tuple[str, Share] | None:
    """A link, and its owner as an asker. None from the moment that the owner is deleted."""
    if not _TOKEN.fullmatch(token):
        return None
    query = (
        _SHARES.add_columns(devices.c.cookie)
        .join_from(shares, devices)
        .where(shares.c.token == token, devices.c.cookie.is_not(None))
    )
    return next(((row.cookie, Share(*row[:-1])) for row in db.rows(query)), None)


def withdraw(db: Database, asker: str, token: str) -> bool:
    """False unless the link was the visitor's."""
    own = delete(shares).where(shares.c.token == token, shares.c.device.in_(OWN_DEVICES))
    return bool(_TOKEN.fullmatch(token) and db.change(own, asker=asker))


def newest(db: Database, asker: str, limit: int) -> list[Share]:
    query = _SHARES.where(shares.c.device.in_(OWN_DEVICES)).order_by(shares.c.shared_at.desc())
    return [Share(*row) for row in db.rows(query.limit(limit), asker=asker)]


def of_match(db: Database, pov: Pov) -> list[Share]:
    query = _SHARES.filter_by(match=pov.table.id, seat=pov.seat).order_by(shares.c.hand)
    return [Share(*row) for row in db.rows(query)]


def practice_of(db: Database, asker: str, token: str) -> str | None:
    """The visitor's latest copy of a shared hand, of those that they finished if there are any."""
    query = (
        select(matches.c.id)
        .select_from(seats.join(matches).join(hands))
        .where(seats.c.device.in_(OWN_DEVICES), ~seats.c.counted)
        .where(matches.c.practice["shared"].as_string() == token)
        .order_by(hands.c.outcome.is_(None), seats.c.started_at.desc())
    )
    return db.value(query.limit(1), asker=asker) if _TOKEN.fullmatch(token) else None
