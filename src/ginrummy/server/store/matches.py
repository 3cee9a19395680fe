"""Loading matches from a seat, and saving them."""

import time
from collections.abc import Callable
from typing import Any

from sqlalchemy import Connection, bindparam, exists, func, insert, select, update

from ginrummy.server.store import (
    aids,
    changes,
    commitments,
    friends,
    invites,
    log,
    seating,
    tallies,
)
from ginrummy.server.store.database import Database
from ginrummy.server.store.memory import Seated
from ginrummy.server.store.schema import devices, matches, seats
from ginrummy.server.store.visitors import asking, owner, register
from ginrummy.table import play
from ginrummy.table.errors import Refusal
from ginrummy.table.notation import write_called_off, write_sheet, write_terms
from ginrummy.table.records import MATCH_ID, MatchKind, Pov, Table

# Statements on the path of a move are built once: building one costs more than running it.
_THIS_SEAT = (seats.c.match == bindparam("this")) & (seats.c.seat == bindparam("this_seat"))
# Only if all that the match was loaded with still stands, and the seat is still the asker's.
_ADVANCE = update(matches).where(
    matches.c.id == bindparam("this"),
    matches.c.seq == bindparam("old_seq"),
    matches.c.hinted == bindparam("old_hinted"),
    func.coalesce(matches.c.restored_at, 0) == bindparam("old_restored"),
    exists().where(
        _THIS_SEAT,
        owner.c.id == seats.c.device,
        func.coalesce(owner.c.latest, "") == bindparam("old_latest"),
        asking.c.visitor == owner.c.visitor,
        asking.c.cookie == bindparam("asker"),
    ),
)
_MAKE_LATEST = update(devices).where(devices.c.id.in_(select(seats.c.device).where(_THIS_SEAT)))


def seated(db: Database, asker: str, match_id: str) -> Seated | None:
    """None if the visitor has no seat in that match."""
    if not MATCH_ID.fullmatch(match_id):
        return None
    with db.reading() as connection:
        return seating.find(connection, asker, match_id)


def load(db: Database, asker: str, match_id: str) -> Pov | None:
    found = seated(db, asker, match_id)
    return found and current(db, found)


def current(db: Database, found: Seated) -> Pov | None:
    """A match at its current hand; None if it has none yet, or has just been deleted."""
    # A device chooses its own id, which may be that of a deleted match that is still remembered.
    table = None if found.offline else db.tables.recall(found.match)
    if table and (table.seq, _restored_at(table)) == (found.seq, found.restored_at):
        return Pov(table._replace(hinted=found.hinted), found.seat, found.friends)
    with db.reading() as connection:
        table = log.replay_current(connection, found.match)
    return table and Pov(db.tables.keep(table.id, table), found.seat, found.friends)


def load_hands(db: Database, pov: Pov, first: int, last: int) -> list[Pov]:
    """The match as it stood at the end of each of these hands; empty if it has been deleted."""
    with db.reading() as connection:
        hands = log.replay_hands(connection, pov.table.id, first, last)
    return [pov._replace(table=table) for table in hands]


def create(db: Database, asker: str, pov: Pov, commitment: str | None = None) -> bool:
    """Store a new match, using up its commitment. False if another request used that first."""
    with db.writing() as connection:
        if not commitments.spend(connection, commitment):
            return False
        device = register(connection, asker)
        taken = [{"level": lvl, "device": None if lvl else device} for lvl in pov.table.levels]
        _insert(connection, pov.table, taken, commitment)
        _make_latest(connection, pov)
    db.tables.keep(pov.table.id, pov.table)
    return True


def join(db: Database, asker: str, table: Table, name: str | None) -> None:
    """Store the first deal between friends, unless someone else has joined first."""
    undealt = update(matches).where(matches.c.id == table.id, matches.c.seq == 0)
    with db.writing() as connection:
        if connection.execute(undealt.values(standing(table))).rowcount:
            invites.accept(connection, table.id, register(connection, asker), name)
            log.append(connection, None, table)
            _begin_between_friends(connection, table)


def advance(
    db: Database, asker: str, match_id: str, apply: Callable[[Pov], play.Change], tab: str = ""
) -> Pov | None:
    """Load a match, and apply a request. Its change or refusal counts if the match still stands.

    None if the visitor has no such match, or it has not been dealt.
    """
    found = db.seats.recall(match_id + asker) or seated(db, asker, match_id)
    while found and (pov := current(db, found)):
        try:
            change = apply(pov)
        except Refusal:
            supposed, found = found, seated(db, asker, match_id)
            if found == supposed:
                raise
            continue
        if _store(db, asker, found, pov, change, tab):
            if not found.friends:  # whose presence changes without a move
                latest = match_id if pov.table.kind is MatchKind.COMPUTER else found.latest
                db.seats.keep(match_id + asker, found._replace(seq=change.after.seq, latest=latest))
            return pov._replace(table=db.tables.keep(match_id, change.after))
        found = seated(db, asker, match_id)
    return None


def _store(
    db: Database, asker: str, found: Seated, pov: Pov, change: play.Change, tab: str
) -> bool:
    before, (after, rematch) = pov.table, change
    expected = {
        "asker": asker,
        "this": before.id,
        "this_seat": pov.seat,
        "old_seq": before.seq,
        "old_hinted": before.hinted,
        "old_restored": _restored_at(before),
        "old_latest": found.latest,
    }
    with db.writing() as connection:
        if not connection.execute(_ADVANCE, expected | standing(after)).rowcount:
            return False
        if found.latest != before.id:
            _make_latest(connection, pov)
        _record(connection, before, after, pov.seat, tab)
        if rematch:
            _insert(connection, rematch, friends.seats_again(connection, before.id))
            _begin_between_friends(connection, rematch)
    return True


def leave(connection: Connection, match_id: str, seat: int) -> None:
    """For a friend who has deleted their data. The match must be locked."""
    if before := log.replay_current(connection, match_id):
        after = play.leave(Pov(before, seat))
        connection.execute(update(matches).where(matches.c.id == match_id), standing(after))
        _record(connection, before, after, seat)


def mark_hinted(db: Database, table: Table) -> bool:
    """False if the match has moved on."""
    mark = update(matches).filter_by(id=table.id, seq=table.seq).values(hinted=True)
    with db.writing() as connection:
        if marked := connection.execute(mark).rowcount:
            aids.note(connection, table, "hint")
    return bool(marked)


def _restored_at(table: Table) -> float:
    return table.restored.at if table.restored else 0


def _insert(
    connection: Connection,
    table: Table,
    taken: list[dict[str, Any]],
    commitment: str | None = None,
) -> None:
    row = new_row(table) | {"commitment": commitment}
    connection.execute(insert(matches), row)
    shared = {"match": table.id, "counted": False, "started_at": row["played_at"]}
    connection.execute(insert(seats), [{**shared, "seat": n, **s} for n, s in enumerate(taken)])
    log.append(connection, None, table)


def _begin_between_friends(connection: Connection, table: Table) -> None:
    friends.begin(connection, table.id)
    tallies.count(connection, table._replace(seq=0), table)
    changes.announce(connection, table.id)


def _record(connection: Connection, before: Table, after: Table, seat: int, tab: str = "") -> None:
    """All that follows from a seat's change, once the match's own row has been set."""
    log.append(connection, before, after)
    if after.takebacks > before.takebacks:
        aids.note(connection, after, "takeback")
    tallies.count(connection, before, after)
    if after.kind is MatchKind.FRIEND:
        winner = after.match.winner
        just_ended = winner is not None and before.match.winner is None
        if winner is not None and just_ended:
            friends.add_win(connection, after.id, winner)
        if after.rematch:
            friends.list_for(connection, after.id)
        elif after.rematch_asker is not None:
            friends.list_for(connection, after.id, 0, 1)
        elif just_ended or before.rematch_asker is not None:
            friends.list_for(connection, after.id, 1 - seat)
        changes.announce(connection, after.id, tab)


def new_row(table: Table) -> dict[str, Any]:
    return {
        "id": table.id,
        "kind": table.kind.value,
        "terms": write_terms(table.match.rules),
        "practice": table.practice._asdict() if table.practice else None,
        "hinted": table.hinted,
        "offline": table.offline,
        **standing(table),
    }


def standing(table: Table) -> dict[str, Any]:
    """The columns of a match's own row that a move can change."""
    row: dict[str, Any] = {
        "seq": table.seq,
        "hand": table.match.number,
        "sheet": write_sheet(table.match.sheet),
        "takebacks": table.takebacks,
        "played_at": time.time(),
    }
    if table.kind is MatchKind.FRIEND:
        first, second = table.nonces
        row |= {"nonce_0": first, "nonce_1": second, "rematch": table.rematch}
        row["called_off"] = write_called_off(table.called_off)
    return row


def _make_latest(connection: Connection, pov: Pov) -> None:
    if pov.table.kind is MatchKind.COMPUTER:
        this = pov.table.id
        connection.execute(_MAKE_LATEST, {"this": this, "this_seat": pov.seat, "latest": this})
