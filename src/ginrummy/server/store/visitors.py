"""Who owns what: devices, their settings, and forgetting them."""

import json
import secrets
import time
from functools import cache
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Dialect,
    Select,
    bindparam,
    case,
    exists,
    select,
    update,
)

from ginrummy.server.store.database import AnyRow, Database, upsert
from ginrummy.server.store.schema import devices, matches, seats

asking, owner = devices.alias("asking"), devices.alias("owner")
# The devices of the visitor whose cookie is the parameter "asker".
OWN_DEVICES = (
    select(owner.c.id)
    .join_from(asking, owner, owner.c.visitor == asking.c.visitor)
    .where(asking.c.cookie == bindparam("asker"))
)
opposite = seats.alias("opposite")
OPPOSITE = (opposite.c.match == seats.c.match) & (opposite.c.seat != seats.c.seat)
_asking, _facing = devices.alias("asking_too"), devices.alias("facing")
# Where a transfer code has joined two friends, a seat is only for the device that took it.
NOT_THE_FRIENDS = ~exists().where(
    OPPOSITE,
    _facing.c.id == opposite.c.device,
    _asking.c.cookie == bindparam("asker"),
    _asking.c.visitor == _facing.c.visitor,
    _asking.c.id != seats.c.device,
).correlate(seats)
_DEVICE = select(devices.c.id).where(devices.c.cookie == bindparam("asker"))
SETTINGS = OWN_DEVICES.with_only_columns(owner.c.settings).where(owner.c.settings.is_not(None))
LATEST_MATCH = (
    OWN_DEVICES.with_only_columns(*matches.c["id", "seq", "terms", "sheet"])
    .join(matches, matches.c.id == owner.c.latest)
    .order_by(matches.c.played_at.desc())
    .limit(1)
)


@cache
def _register(dialect: Dialect) -> Any:
    insert = upsert(dialect, devices)
    seen = {"seen_at": insert.excluded.seen_at}
    return insert.on_conflict_do_update(index_elements=["cookie"], set_=seen)


def register(connection: Connection, asker: str) -> str:
    """Note that a device was here, and return its id. A new one is a visitor of its own."""
    new_id, now = secrets.token_hex(10), time.time()
    new = {"id": new_id, "cookie": asker, "visitor": new_id, "seen_at": now, "first_seen_at": now}
    connection.execute(_register(connection.dialect), new)
    device: str = connection.scalars(_DEVICE, {"asker": asker}).one()
    return device


def is_known(db: Database, asker: str) -> bool:
    return bool(db.rows(OWN_DEVICES, asker=asker))


def by_device(
    db: Database, asker: str, query: Select[*tuple[Any, ...]], **values: object
) -> list[AnyRow]:
    """With each of theirs as "device", so that an index gives the order and ends the scan."""
    with db.reading() as connection:
        own = connection.scalars(OWN_DEVICES, {"asker": asker}).all()
        each = ({"asker": asker, "device": device, **values} for device in own)
        return [row for given in each for row in connection.execute(query, given).all()]


def latest_match(db: Database, asker: str) -> str | None:
    """The id of the match that was last dealt or played, practice apart."""
    return next((row.id for row in db.rows(LATEST_MATCH, asker=asker)), None)


def settings(db: Database, asker: str) -> dict[str, Any]:
    found: dict[str, Any] = json.loads(db.value(SETTINGS, asker=asker) or "{}")
    return found


def save_settings(db: Database, asker: str, chosen: dict[str, Any]) -> None:
    with db.writing() as connection:
        db.lock(connection)  # as joining and deleting do
        device = register(connection, asker)
        put_settings(connection, asker, device, chosen)


def put_settings(connection: Connection, asker: str, device: str, chosen: dict[str, Any]) -> None:
    """Keep them on this one of the visitor's devices."""
    text = case((devices.c.id == device, json.dumps(chosen))) if chosen else None
    own = update(devices).where(devices.c.id.in_(OWN_DEVICES))
    connection.execute(own.values(settings=text), {"asker": asker})


def forget(db: Database, asker: str) -> None:
    """Put everything of the visitor's out of anyone's reach. `upkeep.sweep` then removes it."""
    with db.writing() as connection:
        db.lock(connection)
        own = connection.scalars(OWN_DEVICES, {"asker": asker}).all()
        forget_devices(connection, devices.c.id.in_(own))


def forget_devices(connection: Connection, which: ColumnElement[bool]) -> None:
    connection.execute(
        update(devices).where(which).values(cookie=None, recovery_key=None, settings=None)
    )
