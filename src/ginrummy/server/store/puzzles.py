"""A visitor's answers to puzzles, and the puzzles made from their own mistakes.

Rows belong to a device, and are read across all of the visitor's, so joining two copies nothing.
"""

from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import (
    BindParameter,
    Connection,
    bindparam,
    delete,
    insert,
    literal,
    select,
    tuple_,
    update,
)

from ginrummy.server.store.database import Database, Rows, upsert
from ginrummy.server.store.schema import devices, own_puzzles, puzzle_answers
from ginrummy.server.store.visitors import OWN_DEVICES, by_device, register

Key = tuple[Any, ...]  # where a row stands in its table, to go on from
_ROWS_A_SWEEP = 500


class Source(StrEnum):
    DAILY = "daily"
    LIBRARY = "library"
    MISTAKE = "mistake"


class Answer(NamedTuple):
    source: str
    occasion: str  # a daily puzzle's date; how often a mistake's had been missed; else empty
    puzzle: str
    position: str
    theme: str
    move: str
    solved: bool
    answered_at: float


class OwnPuzzle(NamedTuple):
    """The costliest mistake of one kind in a hand."""

    match: str
    hand: int
    theme: str
    step: int
    played: str
    puzzle: str  # this and the position are empty if it made no fair puzzle
    position: str
    misses: int
    due_at: float | None  # None once it is solved


_DEVICE: BindParameter[str] = bindparam("device")
_ANSWERS = select(*puzzle_answers.c[Answer._fields])
_OWN = select(*own_puzzles.c[OwnPuzzle._fields])
_MY_ANSWERS = _ANSWERS.where(puzzle_answers.c.device.in_(OWN_DEVICES))
_MY_OWN = _OWN.where(own_puzzles.c.device.in_(OWN_DEVICES))


def _firsts(rows: Rows) -> list[Answer]:
    """Oldest first. Where two devices answered before they were joined, the earlier one counts."""
    found: dict[tuple[str, str], Answer] = {}
    for answer in sorted((Answer(*row) for row in rows), key=lambda answer: answer.answered_at):
        day = answer.source == Source.DAILY
        found.setdefault(("" if day else answer.puzzle, answer.occasion), answer)
    return list(found.values())


def answers_to(db: Database, asker: str, puzzle: str) -> list[Answer]:
    return _firsts(db.rows(_MY_ANSWERS.filter_by(puzzle=puzzle), asker=asker))


def dailies(db: Database, asker: str, first: str, last: str) -> dict[str, Answer]:
    """By date."""
    query = _MY_ANSWERS.filter_by(source=Source.DAILY.value)
    rows = db.rows(query.where(puzzle_answers.c.occasion.between(first, last)), asker=asker)
    return {answer.occasion: answer for answer in _firsts(rows)}


def latest(db: Database, asker: str, most: int) -> list[Answer]:
    query = _ANSWERS.filter_by(device=_DEVICE).order_by(puzzle_answers.c.answered_at.desc())
    return _firsts(by_device(db, asker, query.limit(most)))[::-1][:most]


def results(db: Database, asker: str) -> dict[str, bool]:
    """For each puzzle of a library that has been answered, whether it was solved at first."""
    shipped = puzzle_answers.c.source.in_([Source.DAILY.value, Source.LIBRARY.value])
    query = _MY_ANSWERS.with_only_columns(*puzzle_answers.c["puzzle", "solved"]).where(shipped)
    rows = db.rows(query.order_by(puzzle_answers.c.answered_at.desc()), asker=asker)
    return {row.puzzle: row.solved for row in rows}


def save_answer(db: Database, asker: str, answer: Answer, own: OwnPuzzle | None) -> bool:
    """False, and nothing is stored, if another came first. `own` is as the answer leaves it."""
    same = _MY_ANSWERS.filter_by(source=answer.source, occasion=answer.occasion)
    if answer.source != Source.DAILY:
        same = same.filter_by(puzzle=answer.puzzle)
    with db.writing() as connection:
        db.lock(connection)
        if connection.execute(same, {"asker": asker}).all():
            return False
        device = register(connection, asker)
        connection.execute(insert(puzzle_answers), {"device": device, **answer._asdict()})
        if own:
            this = own_puzzles.c.device.in_(OWN_DEVICES), own_puzzles.c.puzzle == own.puzzle
            change = update(own_puzzles).where(*this).values(misses=own.misses, due_at=own.due_at)
            connection.execute(change, {"asker": asker})
    return True


def own_puzzle(db: Database, asker: str, puzzle: str) -> OwnPuzzle | None:
    query = _MY_OWN.filter_by(puzzle=puzzle).order_by(own_puzzles.c.misses.desc())
    return next((OwnPuzzle._make(row) for row in db.rows(query, asker=asker)), None)


def soonest(db: Database, asker: str, theme: str | None = None) -> OwnPuzzle | None:
    """Of those that are not solved, the one that is due first."""
    query = _OWN.filter_by(device=_DEVICE).where(own_puzzles.c.due_at.is_not(None))
    query = query.order_by(own_puzzles.c.due_at).limit(1)
    rows = by_device(db, asker, query.filter_by(theme=theme) if theme else query)
    return OwnPuzzle(*min(rows, key=lambda row: row.due_at)) if rows else None


def considered(db: Database, asker: str, matches: Collection[str]) -> set[tuple[str, int, str]]:
    """The match, hand and theme of each mistake that has been made a puzzle, or found unfair."""
    query = _MY_OWN.with_only_columns(*own_puzzles.c["match", "hand", "theme"])
    return set(map(tuple, db.rows(query.where(own_puzzles.c.match.in_(matches)), asker=asker)))


def save_own(db: Database, asker: str, own: OwnPuzzle) -> None:
    """Nothing is stored for a visitor who has just been deleted."""
    with db.writing() as connection:
        db.lock(connection)
        if device := connection.scalar(select(devices.c.id).where(devices.c.cookie == asker)):
            statement = upsert(connection.dialect, own_puzzles).on_conflict_do_nothing()
            connection.execute(statement, {"device": device, **own._asdict()})


def answers_page(db: Database, asker: str, after: Key, most: int) -> list[tuple[Key, Answer]]:
    return [(key, Answer(*row)) for key, row in _page(db, asker, _MY_ANSWERS, after, most)]


def own_page(db: Database, asker: str, after: Key, most: int) -> list[tuple[Key, OwnPuzzle]]:
    return [(key, OwnPuzzle(*row)) for key, row in _page(db, asker, _MY_OWN, after, most)]


def _page(db: Database, asker: str, query: Any, after: Key, most: int) -> list[tuple[Key, Key]]:
    key = [*query.get_final_froms()[0].primary_key]
    if after:
        query = query.where(tuple_(*key) > tuple_(*map(literal, after)))
    rows = db.rows(query.add_columns(*key).order_by(*key).limit(most), asker=asker)
    return [(row[-len(key) :], row[: -len(key)]) for row in rows]


def sweep(connection: Connection, gone: Sequence[str]) -> bool:
    """Remove a slice of these devices' rows. True once none is left."""
    removed = 0
    for table in (puzzle_answers, own_puzzles):
        some = select(*table.primary_key).where(table.c.device.in_(gone)).limit(_ROWS_A_SWEEP)
        these = tuple_(*table.primary_key).in_(some)
        removed += connection.execute(delete(table).where(these)).rowcount
    return removed < _ROWS_A_SWEEP
