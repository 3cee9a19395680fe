"""Making one visitor of several devices: by a transfer code, a recovery key, or their cookies."""

import json
import time
from collections.abc import Sequence
from enum import Enum, auto
from typing import Any

from sqlalchemy import Connection, delete, func, insert, select, update

from ginrummy.server.store.database import Database
from ginrummy.server.store.schema import devices, matches, transfer_codes
from ginrummy.server.store.visitors import (
    LATEST_MATCH,
    OWN_DEVICES,
    SETTINGS,
    put_settings,
    register,
)
from ginrummy.table.notation import read_sheet, read_terms

_ONE_VISIT_SECONDS = 12 * 60 * 60
_OWN = devices.c.id.in_(OWN_DEVICES)
_ALIVE = select(devices.c.cookie).where(devices.c.cookie.is_not(None))


class Claim(Enum):
    JOINED = auto()
    UNKNOWN_CODE = auto()
    SAME_DEVICE = auto()
    ALREADY_JOINED = auto()


def save_code(db: Database, asker: str, digest: str, seconds: float) -> None:
    """Keep the hash of a transfer code, in place of the device's last."""
    with db.writing() as connection:
        device = register(connection, asker)
        connection.execute(delete(transfer_codes).where(transfer_codes.c.device == device))
        row = {"digest": digest, "device": device, "expires_at": time.time() + seconds}
        connection.execute(insert(transfer_codes), row)


def save_key(db: Database, asker: str, digest: str, made_at: float) -> None:
    """Keep the hash of a recovery key, in place of every other of the visitor's."""
    with db.writing() as connection:
        db.lock(connection)
        device = register(connection, asker)
        connection.execute(update(devices).where(_OWN).values(recovery_key=None), {"asker": asker})
        made = update(devices).filter_by(id=device)
        connection.execute(made.values(recovery_key=digest, key_made_at=made_at))


def key_made_at(db: Database, asker: str) -> float | None:
    """Of the latest. Two visitors who have been joined keep the keys of both."""
    query = select(func.max(devices.c.key_made_at)).where(_OWN, devices.c.recovery_key.is_not(None))
    return db.value(query, asker=asker)


def claim(db: Database, asker: str, digest: str) -> Claim:
    """Join the owner of a key, or of a code, which is used up. Nothing changes unless JOINED."""
    this_code = transfer_codes.c.digest == digest
    by_code = _ALIVE.join(transfer_codes).where(
        this_code, transfer_codes.c.expires_at > time.time()
    )
    with db.writing() as connection:
        db.lock(connection)
        issuer = connection.scalar(_ALIVE.where(devices.c.recovery_key == digest))
        if issuer is None:
            issuer = connection.scalar(by_code)
            if issuer is None:
                return Claim.UNKNOWN_CODE
            if issuer == asker:
                return Claim.SAME_DEVICE
            if issuer in connection.scalars(_ALIVE.where(_OWN), {"asker": asker}).all():
                return Claim.ALREADY_JOINED
            connection.execute(delete(transfer_codes).where(this_code))
        _pass_over_unplayed(connection, [asker])
        _prefer_match_in_progress(connection, issuer)
        _join(connection, [asker, issuer])
    return Claim.JOINED


def reunite(db: Database, cookies: Sequence[str], doubtful: Sequence[str]) -> None:
    """Join the devices whose cookies one browser holds.

    A `doubtful` one counts only where it may have been withheld before it was ever renewed: a
    release before 1.2 gave it out, and the visitor who has come in its place has hardly played.
    """
    query = select(*devices.c["cookie", "visitor", "first_seen_at"])
    query = query.where(devices.c.cookie.in_([*cookies, *doubtful]))

    def apart(connection: Connection) -> list[str]:
        """Oldest first; none if there is nothing to join."""
        rows = connection.execute(query).all()
        welcome = doubtful and _is_passing(connection, cookies[0])
        rows = [row for row in rows if row.cookie in cookies or (welcome and not row.first_seen_at)]
        known = [row.cookie for row in sorted(rows, key=lambda row: row.first_seen_at or 0)]
        unknown = [cookie for cookie in cookies if cookie not in known]
        several = len({row.visitor for row in rows}) + len(unknown) > 1
        return known + unknown if known and several else []

    with db.reading() as connection:
        if not apart(connection):
            return
    with db.writing() as connection:
        db.lock(connection)
        if held := apart(connection):  # unless they have just been deleted
            _pass_over_unplayed(connection, held[1:])
            _join(connection, held)


def _is_passing(connection: Connection, asker: str) -> bool:
    first = func.min(func.coalesce(devices.c.first_seen_at, 0))
    span = select(func.max(devices.c.seen_at) - first).where(_OWN)
    return (connection.scalar(span, {"asker": asker}) or 0) < _ONE_VISIT_SECONDS


def _join(connection: Connection, askers: Sequence[str]) -> None:
    """Where their settings differ, the later one's hold."""
    settings: dict[str, Any] = {}
    for asker in askers:
        device = register(connection, asker)
        settings |= json.loads(connection.scalar(SETTINGS, {"asker": asker}) or "{}")
    visitor = connection.scalar(select(devices.c.visitor).filter_by(id=device))
    for asker in askers:
        connection.execute(update(devices).where(_OWN).values(visitor=visitor), {"asker": asker})
    put_settings(connection, asker, device, settings)


def _pass_over_unplayed(connection: Connection, newcomers: Sequence[str]) -> None:
    """The match that a page dealt them on opening must not hide the one that was left."""
    unplayed = select(matches.c.id).where(matches.c.id == devices.c.latest, matches.c.seq == 0)
    dealt = update(devices).where(devices.c.cookie.in_(newcomers), unplayed.exists())
    connection.execute(dealt.values(latest=None))


def _prefer_match_in_progress(connection: Connection, issuer: str) -> None:
    """It is what its owner wants to find on the claiming device."""
    latest = connection.execute(LATEST_MATCH, {"asker": issuer}).first()
    if latest and latest.seq and read_sheet(read_terms(latest.terms), latest.sheet).winner is None:
        touch = update(matches).where(matches.c.id == latest.id)
        connection.execute(touch.values(played_at=time.time()))
