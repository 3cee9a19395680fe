"""A seat's mind: what it has seen, its working memory, and the options that it has weighed.

Kernels that choose a move read one mind and the weights, and nothing else.
"""

from typing import Any

import numpy as np

from ginrummy.kernels.jit import kernel
from ginrummy.kernels.machine import BLOCK, Floats, aligned

Mind = Any  # one record of MIND

# Kinds of move, and phases. The orders are those of `rules.moves.Kind` and `rules.hand.Phase`.
TAKE, PASS, STOCK, DISCARD, KNOCK = range(5)
OFFERED, FORCED, DRAWING, DISCARDING = range(4)
# An event in the log is card | kind << 6 | THEIRS. Draws from the stock name no card.
THEIRS = 1 << 9
LONGEST_LOG = 3072  # 29 draws from the stock, with 49 from the pile before each

# What the belief net says of each card: the opponent holds it; holds it as deadwood; would meld
# it; would go gin with it; could knock with it; and the deadwood it would save, over 30.
HELD, LOOSE, MELDS, GINS, KNOCKS, SAVES = range(6)
BELIEFS = 6

# The nets' inputs. The context is common to all options: table, stakes, habits, then the belief.
STAKES_AT, HABITS_AT, SITUATION, CONTEXT = 36, 48, 64, 80
CANDIDATE = 112
RECENT = 5
WIDEST = 512
MOST_OPTIONS = 22
WALL = 2

MIND = np.dtype(
    [
        # Working memory. The floats come first, so that they stay aligned.
        ("context", "f4", CONTEXT),
        ("rows", "f4", (11, CANDIDATE)),
        ("shared", "f4", WIDEST),
        ("first", "f4", WIDEST),
        ("second", "f4", BLOCK),
        ("third", "f4", BLOCK),
        ("belief", "f4", (BELIEFS, 64)),
        ("draw_chance", "f4", 64),
        ("potential", "f4", 64),
        ("chance_of_points", "f4", 16),
        ("chance_of_deadwood", "f4", 128),
        ("states", "u1", 64),
        ("recent", "i8", RECENT),  # the points of the opponent's discards, latest first
        ("pile", "i8"),
        ("pickups", "i8"),
        ("exposed", "i8"),
        ("unseen", "i8"),
        # What the seat has seen.
        ("hand", "i8"),
        ("upcard", "i8"),
        ("limit", "i8"),
        ("stock", "i8"),
        ("dealt", "i8"),  # 1 if this seat dealt
        ("phase", "i8"),
        ("events", "i8"),
        ("log", "i2", LONGEST_LOG),
        # The options. A value of 1 is worth `stakes.UNIT` points.
        ("options", "i8"),
        ("kind", "i8", MOST_OPTIONS),
        ("card", "i8", MOST_OPTIONS),
        ("row", "i8", MOST_OPTIONS),
        ("value", "f8", MOST_OPTIONS),
        ("undercut", "f8", MOST_OPTIONS),
        ("padding", "u1", 72),  # to a whole number of cache lines
    ],
    align=True,
)


def new_minds(number: int) -> Any:
    return aligned(number, MIND)


@kernel
def note(mind: Mind, event: int) -> None:
    mind.log[mind.events] = event
    mind.events += 1


@kernel
def on_offer(mind: Mind) -> int:
    """The top of the pile, before a draw."""
    card: int = mind.log[mind.events - 1] & 63 if mind.events else mind.upcard
    return card


@kernel
def barred(mind: Mind) -> int:
    """After a draw, the mask of the card just taken from the pile, if one was."""
    event: int = mind.log[mind.events - 1]
    return 1 << (event & 63) if event >> 6 == TAKE else 0


@kernel
def write(row: Floats, start: int, values: tuple[float, ...]) -> int:
    for index in range(len(values)):
        row[start + index] = values[index]
    return start + len(values)
