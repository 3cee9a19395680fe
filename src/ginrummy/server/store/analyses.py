"""The coach's analysis of each hand from a seat, kept with the engine that made it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Dialect, bindparam, select
from sqlalchemy.exc import IntegrityError

from ginrummy.coach.effort import Effort, Part, saved_by_help
from ginrummy.coach.leaks import JudgedHand, Leak, Mistake
from ginrummy.coach.winning import Form
from ginrummy.server.store.database import Database, upsert
from ginrummy.server.store.schema import analyses
from ginrummy.table.records import Pov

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
_OF_MATCHES = analyses.c.match.in_(bindparam("matches", expanding=True))
_WHOLE = select(*analyses.c[_COLUMNS]).where(_OF_MATCHES).order_by(analyses.c.hand)
_REVIEWED = (analyses.c.engine == bindparam("engine")) & analyses.c.luck.is_not(None)
_REVIEWS = select(*analyses.c["seat", "hand", *Reviewed._fields]).where(_OF_MATCHES, _REVIEWED)
_LOSSES = _REVIEWS.with_only_columns(
    *analyses.c["match", "seat", "hand", "decisions", "loss", "effort"]
)


@cache
def _save(dialect: Dialect) -> Any:
    """An engine's first review of a hand stands, so that its chances never move."""
    insert = upsert(dialect, analyses)
    old, new = analyses.c, insert.excluded
    return insert.on_conflict_do_update(
        index_elements=analyses.primary_key,
        set_={name: new[name] for name in _COLUMNS[3:]},
        where=(old.engine != new.engine) | (old.luck.is_(None) & (old.seq <= new.seq)),
    )


def save(db: Database, made: Sequence[Analysis]) -> None:
    rows = [
        dict(zip(_COLUMNS, (*plain, *judged, *(reviewed or [None] * 3)), strict=True))
        for *plain, judged, reviewed in made
    ]
    # The match may have been deleted meanwhile.
    with suppress(IntegrityError), db.writing() as connection:
        connection.execute(_save(connection.dialect), rows)


def of_seats(db: Database, seats: Sequence[Seat]) -> list[dict[int, Analysis]]:
    """For each seat, by hand number, whichever engine made them."""
    found: defaultdict[Seat, dict[int, Analysis]] = defaultdict(dict)
    for row in db.rows(_WHOLE, matches=[match for match, _ in seats]):
        match, seat, hand, engine, seq, finished, decisions, unaided, stake, made, own, *rest = row
        mistakes = tuple(Mistake(step, Leak(kind), loss, aid) for step, kind, loss, aid in made)
        judged = JudgedHand(finished, decisions, unaided, stake, mistakes, _effort(own))
        reviewed = None if rest[0] is None else Reviewed(*rest)
        found[match, seat][hand] = Analysis(match, seat, hand, engine, seq, judged, reviewed)
    return [found[seat] for seat in seats]


def _effort(stored: list[Any] | None) -> Effort:
    return Effort(Part(*stored[0]), Part(*stored[1]), stored[2]) if stored else Effort()


def reviews(db: Database, pov: Pov, engine: str) -> dict[int, Reviewed]:
    """Of a match's hands, by number, those that one engine has reviewed."""
    rows = db.rows(_REVIEWS, matches=[pov.table.id], engine=engine)
    return {hand: Reviewed(*rest) for seat, hand, *rest in rows if seat == pov.seat}


def form(db: Database, hands: Mapping[Seat, range], engine: str) -> Form:
    """Over those of these hands that one engine has reviewed, with what help saved added."""
    rows = db.rows(_LOSSES, matches=[match for match, _ in hands], engine=engine)
    own = [row for row in rows if row.hand in hands.get((row.match, row.seat), ())]
    saved = saved_by_help([_effort(row.effort) for row in own])
    return Form(sum(row.decisions for row in own), sum(row.loss for row in own) + saved)
