"""A seat's mistakes in each hand, kept for the engine that judged them."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError

from ginrummy.coach.leaks import JudgedHand, Leak, Mistake
from ginrummy.server.store.database import Database, upsert
from ginrummy.server.store.history import Listed
from ginrummy.server.store.records import Pov
from ginrummy.server.store.schema import judgements

_VALUES = ("seq", *JudgedHand._fields)


class Judgement(NamedTuple):
    hand: JudgedHand
    seq: int  # the match's then, which tells whether a hand that was left has been played on


def save(db: Database, pov: Pov, engine: str, by_number: dict[int, Judgement]) -> None:
    shared = {"match": pov.stored.id, "seat": pov.seat, "engine": engine}
    rows = [
        {**shared, "hand": number, "seq": seq, **hand._asdict()}
        for number, (hand, seq) in by_number.items()
    ]
    insert = upsert(db.engine.dialect, judgements)
    fresh = {name: insert.excluded[name] for name in ("engine", *_VALUES)}
    statement = insert.on_conflict_do_update(index_elements=judgements.primary_key, set_=fresh)
    # The match may have been deleted while it was being judged.
    with suppress(IntegrityError), db.writing() as connection:
        connection.execute(statement, rows)


def of_matches(
    db: Database, listed: Sequence[Listed], engine: str | None = None
) -> list[dict[int, Judgement]]:
    """For each match, by hand number: all its judgements, or those that one engine made."""
    query = select(*judgements.c["match", "seat", "hand", *_VALUES])
    query = query.where(judgements.c.match.in_([match.id for match in listed]))
    if engine is not None:
        query = query.filter_by(engine=engine)
    found: defaultdict[tuple[str, int], dict[int, Judgement]] = defaultdict(dict)
    for match_id, seat, number, seq, finished, decisions, unaided, stake, stored in db.rows(query):
        mistakes = tuple(Mistake(step, Leak(kind), loss, aid) for step, kind, loss, aid in stored)
        hand = JudgedHand(finished, decisions, unaided, stake, mistakes)
        found[match_id, seat][number] = Judgement(hand, seq)
    return [found[match.id, match.seat] for match in listed]
