"""Who owns what: devices, the codes that join them into one visitor, and forgetting them."""

import secrets
import time
from enum import Enum, auto
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    bindparam,
    delete,
    exists,
    insert,
    select,
    update,
)

from ginrummy.server.store.database import AnyRow, Database, upsert
from ginrummy.server.store.notation import read_sheet, read_terms
from ginrummy.server.store.schema import devices, matches, seats, transfer_codes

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
_LATEST_MATCH = (
    OWN_DEVICES.with_only_columns(*matches.c["id", "seq", "terms", "sheet"])
    .join(matches, matches.c.id == owner.c.latest)
    .order_by(matches.c.played_at.desc())
    .limit(1)
)


class Claim(Enum):
    JOINED = auto()
    UNKNOWN_CODE = auto()
    SAME_DEVICE = auto()
    ALREADY_JOINED = auto()


def register(connection: Connection, asker: str) -> str:
    """Note that a device was here, and return its id. A new one is a visitor of its own."""
    new_id, now = secrets.token_hex(10), time.time()
    statement = (
        upsert(connection.dialect, devices)
        .values(id=new_id, cookie=asker, visitor=new_id, seen_at=now)
        .on_conflict_do_update(index_elements=["cookie"], set_={"seen_at": now})
    )
    connection.execute(statement)
    device: str = connection.scalars(select(devices.c.id).filter_by(cookie=asker)).one()
    return device


def is_known(db: Database, asker: str) -> bool:
    return bool(db.rows(OWN_DEVICES, asker=asker))


def by_device(db: Database, asker: str, query: Select[*tuple[Any, ...]]) -> list[AnyRow]:
    """With each of theirs as "device", so that an index gives the order and ends the scan."""
    own = db.rows(OWN_DEVICES, asker=asker)
    return [row for (device,) in own for row in db.rows(query, asker=asker, device=device)]


def latest_match(db: Database, asker: str) -> str | None:
    """The id of the match that was last dealt or played, practice apart."""
    return next((row.id for row in db.rows(_LATEST_MATCH, asker=asker)), None)


def save_code(db: Database, asker: str, digest: str, seconds: float) -> None:
    """Keep the hash of a transfer code, in place of the device's last."""
    with db.writing() as connection:
        device = register(connection, asker)
        connection.execute(delete(transfer_codes).where(transfer_codes.c.device == device))
        row = {"digest": digest, "device": device, "expires_at": time.time() + seconds}
        connection.execute(insert(transfer_codes), row)


def claim_code(db: Database, asker: str, digest: str) -> Claim:
    """Use up a code and merge the two visitors. Nothing changes unless they are JOINED."""
    this_code = transfer_codes.c.digest == digest
    find_issuer = (
        select(*devices.c["id", "cookie", "visitor"])
        .join_from(transfer_codes, devices)
        .where(this_code, transfer_codes.c.expires_at > time.time(), devices.c.cookie.is_not(None))
    )
    with db.writing() as connection:
        db.lock(connection)
        issuer = connection.execute(find_issuer).first()
        if issuer is None:
            return Claim.UNKNOWN_CODE
        if issuer.cookie == asker:
            return Claim.SAME_DEVICE
        if issuer.id in connection.scalars(OWN_DEVICES, {"asker": asker}).all():
            return Claim.ALREADY_JOINED
        _prefer_match_in_progress(connection, issuer.cookie)
        connection.execute(delete(transfer_codes).where(this_code))
        register(connection, asker)
        merge = update(devices).where(devices.c.id.in_(OWN_DEVICES)).values(visitor=issuer.visitor)
        connection.execute(merge, {"asker": asker})
    return Claim.JOINED


def _prefer_match_in_progress(connection: Connection, issuer: str) -> None:
    """The claiming device may have been dealt a match on opening the page.

    The one in progress on the issuing device is what its owner wants to find there.
    """
    latest = connection.execute(_LATEST_MATCH, {"asker": issuer}).first()
    if latest and latest.seq and read_sheet(read_terms(latest.terms), latest.sheet).winner is None:
        touch = update(matches).where(matches.c.id == latest.id)
        connection.execute(touch.values(played_at=time.time()))


def forget(db: Database, asker: str) -> None:
    """Put everything of the visitor's out of anyone's reach. `upkeep.sweep` then removes it."""
    with db.writing() as connection:
        db.lock(connection)
        own = connection.scalars(OWN_DEVICES, {"asker": asker}).all()
        forget_devices(connection, devices.c.id.in_(own))


def forget_devices(connection: Connection, which: ColumnElement[bool]) -> None:
    connection.execute(update(devices).where(which).values(cookie=None))
