"""Running counts of a visitor's matches and hands, kept in the transaction of each move."""

from collections import Counter
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, Dialect, bindparam, func, select, update

from ginrummy.rules.hand import Result
from ginrummy.rules.showdown import Outcome
from ginrummy.rules.variants import Rules
from ginrummy.server.store.database import Database, upsert
from ginrummy.server.store.schema import seats, tallies
from ginrummy.server.store.visitors import OWN_DEVICES
from ginrummy.table.notation import read_terms, write_terms
from ginrummy.table.records import MatchKind, Pov, Table


class Counts(NamedTuple):
    matches: int = 0
    won: int = 0
    lost: int = 0
    won_with_help: int = 0  # of those won
    hands: int = 0  # finished; those lost to a knock or gin have no count of their own
    gin: int = 0  # big gin too
    knock: int = 0
    undercut: int = 0
    was_undercut: int = 0
    wall: int = 0


class Tally(NamedTuple):
    rules: Rules
    level: str  # or "friend"
    counts: Counts


_ENDINGS = {  # by the outcome, and whether this seat knocked
    (Outcome.GIN, True): "gin",
    (Outcome.BIG_GIN, True): "gin",
    (Outcome.KNOCK, True): "knock",
    (Outcome.UNDERCUT, False): "undercut",
    (Outcome.UNDERCUT, True): "was_undercut",
    (Outcome.WALL, False): "wall",
}
_VISITORS = (seats.c.match == bindparam("this")) & seats.c.device.is_not(None)
# In the same order in every match, or two between the same friends could deadlock.
_SEATED = select(seats.c.seat, seats.c.device).where(_VISITORS).order_by(seats.c.device)
_START_COUNTING = update(seats).where(_VISITORS)
_SUMS = [func.coalesce(func.sum(column), 0) for column in tallies.c[Counts._fields]]
_OWN = tallies.c.device.in_(OWN_DEVICES)


@cache
def _increase(dialect: Dialect) -> Any:
    insert = upsert(dialect, tallies)
    sums = {name: tallies.c[name] + insert.excluded[name] for name in Counts._fields}
    return insert.on_conflict_do_update(index_elements=tallies.primary_key, set_=sums)


def count(connection: Connection, before: Table, after: Table) -> None:
    """Add what one move changes. A match counts from its first move on."""
    first_move = before.seq == 0
    hands = [] if after.match.hand is before.match.hand else [after.match.hand]
    if first_move:  # the computer can end the first hand before it
        hands.append(before.match.hand)
    results = [hand.result for hand in hands if hand.result]
    resigned = after.match.resigned != before.match.resigned
    if after.kind is MatchKind.PRACTICE or not (first_move or results or resigned):
        return
    add(connection, after, results, new=first_move)


def add(connection: Connection, table: Table, results: list[Result], *, new: bool) -> None:
    """Count these hands, the match's result if it has one, and if it is `new` the match itself."""
    if new:
        connection.execute(_START_COUNTING, {"this": table.id, "counted": True})
    for seat, device in connection.execute(_SEATED, {"this": table.id}).all():
        pov = Pov(table, seat)
        opponent = pov.level or pov.other
        key = {"device": device, "terms": write_terms(pov.match.rules), "opponent": opponent}
        counts = _counts(pov, results)._replace(matches=int(new))
        connection.execute(_increase(connection.dialect), key | counts._asdict())


def _counts(pov: Pov, results: list[Result]) -> Counts:
    endings = [_ENDINGS.get((result.outcome, result.knocker == pov.seat)) for result in results]
    won = pov.match.winner == pov.seat
    return Counts(
        won=int(won),
        won_with_help=int(won and (pov.table.hinted or pov.table.takebacks > 0)),
        lost=int(pov.match.winner == 1 - pov.seat),
        hands=len(results),
        **Counter(filter(None, endings)),
    )


def by_terms_and_level(db: Database, asker: str, most: int) -> list[Tally]:
    """One for each set of terms and level played, the most played first."""
    key = tallies.c["terms", "opponent"]
    query = select(*key, *_SUMS).where(_OWN).group_by(*key).order_by(_SUMS[0].desc(), *key)
    rows = db.rows(query.limit(most), asker=asker)
    return [Tally(read_terms(terms), level, Counts(*counts)) for terms, level, *counts in rows]


def by_level(db: Database, asker: str) -> dict[str, Counts]:
    """Under any terms, for each level played, or "friend"."""
    query = select(tallies.c.opponent, *_SUMS).where(_OWN).group_by(tallies.c.opponent)
    return {level: Counts(*counts) for level, *counts in db.rows(query, asker=asker)}


def total(db: Database, asker: str) -> Counts:
    return Counts(*db.rows(select(*_SUMS).where(_OWN), asker=asker)[0])
