"""Links that seat a friend. Until one is used, its match has a host and terms but no hand."""

import time
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, delete, insert, select, update

from ginrummy.rules.scoresheet import Scoresheet
from ginrummy.server.store import commitments, seating
from ginrummy.server.store.database import AnyRow, Database
from ginrummy.server.store.schema import devices, invites, matches, seats
from ginrummy.server.store.visitors import OWN_DEVICES, register
from ginrummy.table.notation import read_terms, write_sheet, write_terms
from ginrummy.table.records import HOST, JOINER, Invite, MatchKind

_ARRIVING = 5  # seconds for which a joiner counts as present, until their page starts to wait
_INVITES = (
    select(invites, *matches.c["terms", "nonce_0"], seats.c.name)
    .select_from(invites.join(matches).join(seats).join(devices))
    .where(seats.c.seat == HOST, devices.c.cookie.is_not(None))
)


class Found(NamedTuple):
    """An invite, and where the asker stands with it."""

    invite: Invite
    used: bool
    seated: bool


def create(db: Database, asker: str, invite: Invite, commitment: str | None) -> bool:
    """False if another request has used up the commitment."""
    now = time.time()
    match = {
        "id": invite.match,
        "kind": MatchKind.FRIEND.value,
        "terms": write_terms(invite.rules),
        "commitment": commitment,
        "sheet": write_sheet(Scoresheet.blank(invite.rules)),
        "nonce_0": invite.nonce,
        "played_at": now,
    }
    seat = {"match": invite.match, "counted": False, "started_at": now, "open": True}
    link = {"token": invite.token, "seed": invite.seed, "expires_at": invite.expires_at}
    with db.writing() as connection:
        if not commitments.spend(connection, commitment):
            return False
        host = {"seat": HOST, "device": register(connection, asker), "name": invite.name}
        connection.execute(insert(matches).values(seq=0, hand=0, hinted=False, takebacks=0), match)
        connection.execute(insert(seats), seat | host)
        connection.execute(insert(seats), seat | {"seat": JOINER})
        connection.execute(insert(invites).values(match=invite.match), link)
    return True


def by_token(db: Database, asker: str, token: str) -> Found | None:
    return _find(db, asker, _INVITES.where(invites.c.token == token))


def unused(db: Database, asker: str, match_id: str) -> Invite | None:
    """The invite to a match of the visitor's that nobody has joined."""
    found = _find(db, asker, _INVITES.where(invites.c.match == match_id))
    return found.invite if found and found.seated and not found.used else None


def unused_after(db: Database, asker: str, match_id: str, most: int) -> list[Invite]:
    """A page of all the visitor's that nobody has joined by, in the order of their matches' ids."""
    query = _INVITES.where(seats.c.device.in_(OWN_DEVICES), seats.c.open.is_not(None))
    query = query.where(matches.c.seq == 0, matches.c.id > match_id).order_by(matches.c.id)
    return list(map(_invite, db.rows(query.limit(most), asker=asker)))


def _find(db: Database, asker: str, query: Select[*tuple[Any, ...]]) -> Found | None:
    with db.reading() as connection:
        row = connection.execute(query).first()
        if row is None or (row.expires_at and row.expires_at < time.time()):
            return None
        seated = seating.find(connection, asker, row.match)
    return Found(_invite(row), row.expires_at is None, bool(seated))


def _invite(row: AnyRow) -> Invite:
    rules, nonce = read_terms(row.terms), row.nonce_0 or ""
    return Invite(row.token, row.match, rules, row.name, row.seed, nonce, row.expires_at or 0)


def accept(connection: Connection, match_id: str, device: str, name: str | None) -> None:
    connection.execute(update(invites).filter_by(match=match_id).values(expires_at=None))
    seat = update(seats).filter_by(match=match_id, seat=JOINER)
    connection.execute(seat.values(device=device, name=name, present_until=time.time() + _ARRIVING))


def withdraw(db: Database, match_id: str) -> bool:
    """False if someone has just joined."""
    return bool(db.change(delete(matches).filter_by(id=match_id, seq=0)))


def remove_expired(db: Database, most: int) -> bool:
    """True if there may be more."""
    expired = select(invites.c.match).where(invites.c.expires_at < time.time()).limit(most)
    return db.change(delete(matches).where(matches.c.id.in_(expired)).filter_by(seq=0)) == most
