"""Who owns what: devices, the codes that join them into one visitor, and forgetting them."""

import secrets
import time
from hashlib import sha256

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from ginrummy.server.store.database import Database
from ginrummy.server.store.schema import devices, matches, transfer_codes

CODE_SECONDS = 10 * 60
_CODE_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32
_CODE_LENGTH = 12  # 60 bits
_AS_TYPED = str.maketrans("OIL", "011", "-–")

_asker, _sibling = devices.alias("asking"), devices.alias("sibling")
# The devices of the visitor whose device is the parameter "asker", and their matches.
_OWN_DEVICES = (
    select(_sibling.c.id)
    .join_from(_asker, _sibling, _sibling.c.visitor == _asker.c.visitor)
    .where(_asker.c.id == bindparam("asker"))
)
OWN = matches.c.device.in_(_OWN_DEVICES)
LATEST_MATCH = (
    select(matches.c.id)
    .where(OWN, matches.c.practice.is_(None))
    .order_by(matches.c.played_at.desc())
    .limit(1)
)


def register(db: Database, connection: Connection, device: str) -> None:
    """Note that a device was here. A new one is a visitor of its own."""
    row = {"id": device, "visitor": secrets.token_hex(10), "seen_at": time.time()}
    db.upsert(connection, devices, row, "seen_at")


def _digest(code: str) -> str:
    plain = "".join(code.upper().translate(_AS_TYPED).split())
    return sha256(plain.encode(errors="replace")).hexdigest()


def issue_code(db: Database, device: str) -> str:
    """A code that joins another device to this one's visitor. It replaces the device's last."""
    letters = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
    row = {"digest": _digest(letters), "device": device, "expires_at": time.time() + CODE_SECONDS}
    with db.writing() as connection:
        register(db, connection, device)
        connection.execute(delete(transfer_codes).where(transfer_codes.c.device == device))
        connection.execute(insert(transfer_codes), row)
    return "-".join(letters[at : at + 4] for at in range(0, _CODE_LENGTH, 4))


def claim_code(db: Database, device: str, code: str) -> bool:
    """Use up a code and merge the two visitors. False if there is no such code."""
    this_code = transfer_codes.c.digest == _digest(code)
    find_issuer = (
        select(devices.c.id, devices.c.visitor)
        .join_from(transfer_codes, devices)
        .where(this_code, transfer_codes.c.expires_at > time.time())
    )
    with db.writing() as connection:
        db.lock(connection)
        issuer = connection.execute(find_issuer).first()
        if issuer is None:
            return False
        # The claiming device may have been dealt a match on opening the page. The one in
        # progress on the issuing device is what its owner wants to find there.
        latest = connection.scalar(LATEST_MATCH, {"asker": issuer.id})
        under_way = (matches.c.id == latest) & (matches.c.seq > 0) & matches.c.winner.is_(None)
        connection.execute(update(matches).where(under_way).values(played_at=time.time()))
        connection.execute(delete(transfer_codes).where(this_code))
        register(db, connection, device)
        merge = update(devices).where(devices.c.id.in_(_OWN_DEVICES)).values(visitor=issuer.visitor)
        connection.execute(merge, {"asker": device})
    return True


def forget(db: Database, device: str) -> None:
    """Delete the visitor's devices, and with them everything that was played on any."""
    with db.writing() as connection:
        db.lock(connection)
        connection.execute(delete(devices).where(devices.c.id.in_(_OWN_DEVICES)), {"asker": device})
