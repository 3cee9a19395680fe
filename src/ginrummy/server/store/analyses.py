"""The coach's analysis of each hand from a seat, kept with the engine that made it."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError

from ginrummy.coach.leaks import JudgedHand, Leak, Mistake
from ginrummy.server.store.database import Database, upsert
from ginrummy.server.store.schema import analyses

Seat = tuple[str, int]  # a match's id, and a seat in it


class Reviewed(NamedTuple):
    """What a review adds. The luck takes three times as long as all the rest."""

    loss: float  # in points, over all the decisions
    luck: float
    chances: list[float]  # of winning the match, at each step


class Analysis(NamedTuple):
    match: str
    seat: int
    hand: int
    engine: str
    seq: int  # the match's then, which tells whether a hand that was left has been played on
    judged: JudgedHand
    reviewed: Reviewed | None


_PLAIN = Analysis._fields[:5]
_COLUMNS = (*_PLAIN, *JudgedHand._fields, *Reviewed._fields)


def save(db: Database, made: Sequence[Analysis]) -> None:
    """An engine's first review of a hand stands, so that its chances never move."""
    rows = [
        dict(zip(_COLUMNS, (*plain, *judged, *(reviewed or [None] * 3)), strict=True))
        for *plain, judged, reviewed in made
    ]
    insert = upsert(db.engine.dialect, analyses)
    old, new = analyses.c, insert.excluded
    statement = insert.on_conflict_do_update(
        index_elements=analyses.primary_key,
        set_={name: new[name] for name in _COLUMNS[3:]},
        where=(old.engine != new.engine) | (old.luck.is_(None) & (old.seq <= new.seq)),
    )
    # The match may have been deleted meanwhile.
    with suppress(IntegrityError), db.writing() as connection:
        connection.execute(statement, rows)


def of_seats(db: Database, seats: Sequence[Seat]) -> list[dict[int, Analysis]]:
    """For each seat, by hand number, whichever engine made them."""
    query = select(*analyses.c[_COLUMNS]).where(analyses.c.match.in_([seat[0] for seat in seats]))
    found: defaultdict[Seat, dict[int, Analysis]] = defaultdict(dict)
    for row in db.rows(query.order_by(analyses.c.hand)):
        match, seat, hand, engine, seq, finished, decisions, unaided, stake, made, *rest = row
        mistakes = tuple(Mistake(step, Leak(kind), loss, aid) for step, kind, loss, aid in made)
        judged = JudgedHand(finished, decisions, unaided, stake, mistakes)
        reviewed = None if rest[0] is None else Reviewed(*rest)
        found[match, seat][hand] = Analysis(match, seat, hand, engine, seq, judged, reviewed)
    return [found[seat] for seat in seats]
