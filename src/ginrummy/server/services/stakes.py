"""Expert's stakes in a long match. Its table of chances takes as long as thirty moves to solve.

So the pool solves it, out of the asker's share, and the worker keeps the little that a hand needs.
"""

from importlib import import_module
from typing import Any

from ginrummy.rules.scoresheet import Scoresheet
from ginrummy.table.errors import Refusal

LONGEST_QUICK_TARGET = 150


class Unsolved(Refusal):
    """The request can be made again once the stakes at this score are kept."""

    def __init__(self, sheet: Scoresheet) -> None:
        self.sheet = sheet


def require(sheet: Scoresheet) -> None:
    if sheet.rules.target > LONGEST_QUICK_TARGET and not _engine().shipped().model.stakes_at(sheet):
        raise Unsolved(sheet)


def solve(sheet: Scoresheet) -> object:
    return _engine().solve_stakes(sheet)


def keep(sheet: Scoresheet, stakes: object) -> None:
    _engine().shipped().model.keep_stakes(sheet, stakes)


def _engine() -> Any:
    return import_module("ginrummy.players.engine")  # which loads Numba
