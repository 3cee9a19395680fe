"""Loading matches from a seat, and saving them."""

import re
import secrets
import time
from threading import Lock
from typing import Any

from cachetools import LRUCache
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
from ginrummy.server.store.batches import Batches
from ginrummy.server.store.database import Database
from ginrummy.server.store.notation import write_called_off, write_sheet, write_terms
from ginrummy.server.store.records import NO_NONCES, MatchKind, Pov, StoredMatch
from ginrummy.server.store.schema import devices, matches, seats
from ginrummy.server.store.seating import Seated
from ginrummy.server.store.visitors import owner, register

MATCH_ID = re.compile(r"[0-9a-f]{20}")
CACHED_MATCHES = 2048

# Statements on the path of a move are built once: building one costs more than running it.
_THIS_SEAT = (seats.c.match == bindparam("this")) & (seats.c.seat == bindparam("this_seat"))
# Only if all that the `Pov` was loaded with still stands, and its visitor has not been deleted.
_ADVANCE = update(matches).where(
    matches.c.id == bindparam("this"),
    matches.c.seq == bindparam("old_seq"),
    matches.c.hinted == bindparam("old_hinted"),
    func.coalesce(matches.c.restored_at, 0) == bindparam("old_restored"),
    exists().where(
        _THIS_SEAT,
        owner.c.id == seats.c.device,
        owner.c.cookie.is_not(None),
        func.coalesce(owner.c.latest, "") == bindparam("old_latest"),
    ),
)
_MAKE_LATEST = update(devices).where(devices.c.id.in_(select(seats.c.device).where(_THIS_SEAT)))


def new_match_id() -> str:
    return secrets.token_hex(10)


class Matches:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._batches = Batches(db)
        self._cache = LRUCache[str, tuple[str, Pov]](CACHED_MATCHES)  # with who last asked
        self._cache_lock = Lock()

    def cached(self, asker: str, match_id: str) -> Pov | None:
        """A match against the computer as this worker left it, which may be stale."""
        last_asker, pov = self._recall(match_id)
        return pov if pov and last_asker == asker and not pov.friends else None

    def seated(self, asker: str, match_id: str) -> Seated | None:
        """None if the visitor has no seat in that match."""
        if not MATCH_ID.fullmatch(match_id):
            return None
        with self._db.reading() as connection:
            return seating.find(connection, asker, match_id)

    def load(self, asker: str, match_id: str) -> Pov | None:
        seated = self.seated(asker, match_id)
        return seated and self.current(seated)

    def current(self, seated: Seated) -> Pov | None:
        """A match at its current hand; None if it has none yet, or has just been deleted."""
        match_id, seq = seated.match, seated.seq
        _, known = self._recall(match_id)
        # Each move of a friend's is loaded for both seats, and then again for the next move.
        if known and known.friends and known.stored.seq == seq:
            return Pov(known.stored, seated.seat, seated.latest, seated.friends)
        with self._db.reading() as connection:
            stored = log.replay_current(connection, match_id)
        pov = stored and Pov(stored, seated.seat, seated.latest, seated.friends)
        if pov and pov.friends:
            self._remember("", pov)
        return pov

    def load_hands(self, pov: Pov, first: int, last: int) -> list[Pov]:
        """The match as it stood at the end of each of these hands; empty if it has been deleted."""
        with self._db.reading() as connection:
            hands = log.replay_hands(connection, pov.stored.id, first, last)
        return [pov._replace(stored=stored) for stored in hands]

    def create(self, asker: str, pov: Pov, commitment: str | None = None) -> bool:
        """Store a new match, using up its commitment. False if another request used that first."""
        with self._db.writing() as connection:
            if not commitments.spend(connection, commitment):
                return False
            device, stored = register(connection, asker), pov.stored
            seated = [{"level": lvl, "device": None if lvl else device} for lvl in stored.levels]
            _insert(connection, stored, seated, commitment)
            pov = _make_latest(connection, pov)
        self._remember(asker, pov)
        return True

    def join(self, asker: str, stored: StoredMatch, name: str | None) -> bool:
        """Store the first deal between friends. False if someone else has joined first."""
        undealt = update(matches).where(matches.c.id == stored.id, matches.c.seq == 0)
        with self._db.writing() as connection:
            if not connection.execute(undealt.values(standing(stored))).rowcount:
                return False
            invites.accept(connection, stored.id, register(connection, asker), name)
            log.append(connection, None, stored)
            _begin_between_friends(connection, stored)
        return True

    def advance(
        self, asker: str, pov: Pov, after: StoredMatch, rematch: StoredMatch | None, tab: str
    ) -> Pov | None:
        """Store a move with its answer, or with the rematch it deals. None if `pov` is stale."""
        before = pov.stored
        expected = {
            "this": before.id,
            "this_seat": pov.seat,
            "old_seq": before.seq,
            "old_hinted": before.hinted,
            "old_restored": before.restored.at if before.restored else 0,
            "old_latest": pov.latest,
        }
        change = expected | standing(after)

        def write(connection: Connection) -> Pov | None:
            if not connection.execute(_ADVANCE, change).rowcount:
                return None
            now = _make_latest(connection, pov._replace(stored=after))
            _record(connection, before, after, pov.seat, tab)
            if rematch:
                _insert(connection, rematch, friends.seats_again(connection, after.id))
                _begin_between_friends(connection, rematch)
            return now

        if now := self._batches.write(write):
            self._remember(asker, now)
        return now

    def mark_hinted(self, stored: StoredMatch) -> None:
        mark = update(matches).where(matches.c.id == stored.id).values(hinted=True)
        with self._db.writing() as connection:
            if connection.execute(mark).rowcount:
                aids.note(connection, stored, "hint")

    def _remember(self, asker: str, pov: Pov) -> None:
        with self._cache_lock:
            if pov.match.winner is None:
                self._cache[pov.stored.id] = asker, pov
            else:
                self._cache.pop(pov.stored.id, None)

    def _recall(self, match_id: str) -> tuple[str, Pov | None]:
        with self._cache_lock:
            return self._cache.get(match_id, ("", None))


def abandon(connection: Connection, match_id: str, seat: int) -> None:
    """A friend who deletes their data resigns, so that the other does not wait for ever."""
    if before := log.replay_current(connection, match_id):
        match = before.match.resign(seat) if before.match.winner is None else before.match
        after = before._replace(match=match, seq=before.seq + 1, nonces=NO_NONCES)
        connection.execute(update(matches).where(matches.c.id == match_id), standing(after))
        _record(connection, before, after, seat)


def _insert(
    connection: Connection,
    stored: StoredMatch,
    seated: list[dict[str, Any]],
    commitment: str | None = None,
) -> None:
    row = {
        "id": stored.id,
        "kind": stored.kind.value,
        "terms": write_terms(stored.match.rules),
        "commitment": commitment,
        "practice": stored.practice._asdict() if stored.practice else None,
        "hinted": False,
        **standing(stored),
    }
    connection.execute(insert(matches), row)
    shared = {"match": stored.id, "counted": False, "started_at": row["played_at"]}
    connection.execute(insert(seats), [{**shared, "seat": n, **s} for n, s in enumerate(seated)])
    log.append(connection, None, stored)


def _begin_between_friends(connection: Connection, stored: StoredMatch) -> None:
    friends.begin(connection, stored.id)
    tallies.count(connection, stored._replace(seq=0), stored)
    changes.announce(connection, stored.id)


def _record(
    connection: Connection, before: StoredMatch, after: StoredMatch, seat: int, tab: str = ""
) -> None:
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


def standing(stored: StoredMatch) -> dict[str, Any]:
    """The columns of a match's own row that a move can change."""
    row: dict[str, Any] = {
        "seq": stored.seq,
        "hand": stored.match.number,
        "sheet": write_sheet(stored.match.sheet),
        "takebacks": stored.takebacks,
        "played_at": time.time(),
    }
    if stored.kind is MatchKind.FRIEND:
        first, second = stored.nonces
        row |= {"nonce_0": first, "nonce_1": second, "rematch": stored.rematch}
        row["called_off"] = write_called_off(stored.called_off)
    return row


def _make_latest(connection: Connection, pov: Pov) -> Pov:
    match_id = pov.stored.id
    if pov.latest == match_id or pov.stored.kind is not MatchKind.COMPUTER:
        return pov
    connection.execute(_MAKE_LATEST, {"this": match_id, "this_seat": pov.seat, "latest": match_id})
    return pov._replace(latest=match_id)
