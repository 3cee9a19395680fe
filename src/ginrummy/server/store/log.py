"""A match's deals and its append-only log of moves: adding to them, and replaying them."""

from collections import defaultdict
from typing import Any

from sqlalchemy import Connection, bindparam, insert, select, update

from ginrummy.rules.habits import Habits
from ginrummy.rules.hand import Hand, Result
from ginrummy.rules.match import Match
from ginrummy.server.store.database import AnyRow, Rows
from ginrummy.server.store.schema import hands, matches, moves, seats
from ginrummy.table import log, notation
from ginrummy.table.records import MatchKind, Practice, Restored, Secrets, Table

_IN_RANGE: tuple[Any, Any] = (bindparam("first"), bindparam("last"))
_HANDS = (
    select(
        *matches.c["id", "kind", "terms", "practice", "seq", "hinted", "takebacks", "offline"],
        *matches.c["nonce_0", "nonce_1", "rematch", "called_off", "restored_at", "restored_hand"],
        matches.c.sheet.label("sheet_now"),
        *hands.c["number", "seed", "nonce", "next_seed", "deck", "dealer", "sheet", "habits"],
        *(
            select(seats.c.level)
            .where(seats.c.match == matches.c.id, seats.c.seat == seat)
            .label(f"level_{seat}")
            for seat in (0, 1)
        ),
    )
    .join_from(matches, hands)
    .where(matches.c.id == bindparam("this"))
)
_CURRENT_HAND = _HANDS.where(hands.c.number == matches.c.hand)
_SOME_HANDS = _HANDS.where(hands.c.number.between(*_IN_RANGE)).order_by(hands.c.number)
# Bounded by the seq that was just read, so that the two reads agree without a transaction.
_MOVES = (
    select(moves.c.hand, moves.c.played)
    .where(moves.c.match == bindparam("this"), moves.c.seq <= bindparam("seq"))
    .where(moves.c.hand.between(*_IN_RANGE))
    .order_by(moves.c.hand, moves.c.seq)
)
_NEW_HAND, _NEW_MOVES = insert(hands), insert(moves)
_FINISH = update(hands).where(
    hands.c.match == bindparam("this"), hands.c.number == bindparam("this_hand")
)


def append(connection: Connection, before: Table | None, after: Table) -> None:
    """Add the one entry that leads from `before` to `after`, if a card has moved."""
    match, played = after.match, log.entry(before, after)
    if played is None:
        return
    if before is None or before.match.number != match.number:
        connection.execute(_NEW_HAND, deal_row(after))
    row = {"match": after.id, "hand": match.number, "seq": after.seq, "played": played}
    connection.execute(_NEW_MOVES, row)
    if result := match.hand.result:
        this = {"this": after.id, "this_hand": match.number}
        connection.execute(_FINISH, this | ending_row(result))


def ending_row(result: Result) -> dict[str, Any]:
    return {
        "outcome": result.outcome.value,
        "knocker": result.knocker,
        "winner": result.winner,
        "points": result.points,
    }


def deal_row(table: Table) -> dict[str, Any]:
    match = table.match
    deal = {
        "match": table.id,
        "number": match.number,
        "deck": notation.write_cards(match.hand.deck),
        "dealer": match.hand.dealer,
        "sheet": notation.write_sheet(match.sheet_before),
        "habits": match.habits,
    }
    return deal | table.secrets._asdict()


def replay_current(connection: Connection, match_id: str) -> Table | None:
    rows = connection.execute(_CURRENT_HAND, {"this": match_id}).all()
    for table in _replay(connection, rows):
        resigned = notation.read_sheet(table.match.rules, rows[0].sheet_now).resigned
        return table._replace(match=table.match._replace(resigned=resigned))
    return None


def replay_hands(connection: Connection, match_id: str, first: int, last: int) -> list[Table]:
    """Each as it stood after its last move, and so before any resignation."""
    which = {"this": match_id, "first": first, "last": last}
    return _replay(connection, connection.execute(_SOME_HANDS, which).all())


def _replay(connection: Connection, rows: Rows) -> list[Table]:
    if not rows:
        return []
    span = {"this": rows[0].id, "first": rows[0].number, "last": rows[-1].number}
    entries: defaultdict[int, list[str]] = defaultdict(list)
    for number, played in connection.execute(_MOVES, {**span, "seq": rows[0].seq}).all():
        entries[number].append(played)
    # Every deal has an entry, unless the match was deleted between the two reads.
    return [_replay_hand(row, entries[row.number]) for row in rows if entries]


def _replay_hand(row: AnyRow, entries: list[str]) -> Table:
    rules = notation.read_terms(row.terms)
    hand, steps = log.replay(Hand.deal(rules, notation.read_cards(row.deck), row.dealer), entries)
    first, second = (Habits(*counts) for counts in row.habits)
    return Table(
        id=row.id,
        kind=MatchKind(row.kind),
        levels=(row.level_0, row.level_1),
        match=Match(hand, notation.read_sheet(rules, row.sheet), row.number, (first, second)),
        secrets=Secrets(row.seed, row.nonce, row.next_seed),
        practice=Practice(**row.practice) if row.practice else None,
        seq=row.seq,
        steps=steps,
        hinted=row.hinted,
        takebacks=row.takebacks,
        nonces=(row.nonce_0, row.nonce_1),
        rematch=row.rematch,
        called_off=notation.read_called_off(row.called_off),
        restored=Restored(row.restored_at, row.restored_hand) if row.restored_at else None,
        offline=row.offline,
    )
