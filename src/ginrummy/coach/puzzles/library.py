"""The puzzles that are shipped. `ginrummy puzzles` makes them."""

import csv
from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ginrummy.coach.leaks import Leak
from ginrummy.coach.puzzles.position import puzzle_id

PATH = Path(__file__).with_name("library.csv")


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Entry(NamedTuple):
    theme: Leak  # what is wrong with the move that tempts
    difficulty: Difficulty
    best: str
    lead: float  # over the next move, in points, by the engine
    played_out: float  # the least lead over a rival move, by rollouts
    error: float  # the standard error of that
    position: str


def save(entries: Iterable[Entry], path: Path) -> None:
    with path.open("w", encoding="ascii", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([Entry._fields, *entries])


def load(path: Path) -> list[Entry]:
    with path.open(encoding="ascii", newline="") as file:
        _, *rows = csv.reader(file)
    return [
        Entry(Leak(theme), Difficulty(level), best, float(lead), float(gap), float(error), position)
        for theme, level, best, lead, gap, error, position in rows
    ]


@cache
def library() -> dict[str, Entry]:
    """By id, in the order that the daily puzzles keep."""
    return {puzzle_id(entry.position): entry for entry in load(PATH)}
