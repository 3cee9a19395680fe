"""A seat's state: what it has seen, its working memory, and the options that it has weighed.

Kernels that choose a move read one seat's state and the weights, and nothing else.
"""

from functools import lru_cache
from typing import Any

import numpy as np

from ginrummy.kernels.arrays import BLOCK
from ginrummy.kernels.inputs import CANDIDATE, CONTEXT, RECENT
from ginrummy.kernels.machine import kernel
from ginrummy.rules.habits import Habits
from ginrummy.rules.hand import Phase
from ginrummy.rules.moves import Kind
from ginrummy.rules.variants import Rules

SeatState = Any  # one record of SEAT_STATE
Terms = Any  # one record of TERMS
HabitCounts = Any  # one record of HABITS

KINDS = (Kind.TAKE, Kind.PASS, Kind.STOCK, Kind.DISCARD, Kind.KNOCK, Kind.BIG_GIN)
TAKE, PASS, STOCK, DISCARD, KNOCK, BIG_GIN = range(len(KINDS))
PHASES = (Phase.OFFER, Phase.FORCED, Phase.DRAW, Phase.DISCARD)
OFFERED, FORCED, DRAWING, DISCARDING = range(len(PHASES))
NEXT_DEALERS = {"loser": -1, "alternate": 0, "winner": 1}

# What the belief net says of each card: the opponent holds it; holds it as deadwood; would meld
# it; would go gin with it; could knock with it; and the deadwood it would save, over 30.
HELD, LOOSE, MELDS, GINS, KNOCKS, SAVES = range(6)
BELIEFS = 6

LONGEST_LOG = 3072  # 29 draws from the stock, with 49 from the pile before each
MOST_POINTS = 200  # in a hand, before doubling
MOST_GAMES = 3
MOST_OPTIONS = 23
HAND_SIZE = 10
SHAPE_PARTS = 3  # see `shape.py`
WIDEST = 512
WALL = 2

EVENT = np.dtype([("kind", "i1"), ("card", "i1"), ("theirs", "?")])  # a stock draw has no card
HABITS = np.dtype([(name, "i8") for name in Habits._fields])
TERMS = np.dtype(
    [
        ("target", "i8"),
        ("games", "i8"),
        ("gin_bonus", "i8"),
        ("undercut_bonus", "i8"),
        ("big_gin_bonus", "i8"),  # 0 if there is no big gin
        ("winner_deals", "i8"),  # as in NEXT_DEALERS
    ]
)

_FIELDS = [
    # Working memory. What is read as vectors comes first, so that it stays aligned.
    ("shared", "f4", WIDEST),
    ("first", "f4", WIDEST + BLOCK),
    ("second", "f4", BLOCK),
    ("third", "f4", BLOCK),
    ("rows", "f4", (HAND_SIZE + 1, CANDIDATE)),
    ("belief", "f4", (BELIEFS, 64)),
    ("draw_chance", "f4", 64),
    ("potential", "f4", 64),
    ("chance_of_points", "f4", 16),
    ("chance_of_deadwood", "f4", 128),
    ("context", "f4", CONTEXT),
    ("shapes", "i2", (HAND_SIZE + 1, HAND_SIZE, SHAPE_PARTS)),
    ("card_states", "u1", 64),
    ("recent", "i8", RECENT),  # the points of the opponent's discards, latest first
    ("pile", "i8"),
    ("pickups", "i8"),
    ("exposed", "i8"),
    ("unseen", "i8"),
    ("sheet_after", "i8", (MOST_GAMES, 2)),
    # The match.
    ("terms", TERMS),
    ("sheet", "i8", (MOST_GAMES, 2)),  # the points in each game, this seat's first
    ("their_habits", HABITS),
    ("big_gin_gain", "f8"),  # the value of big gin over gin
    # The hand.
    ("hand", "i8"),
    ("upcard", "i8"),
    ("limit", "i8"),
    ("multiplier", "i8"),
    ("stock", "i8"),
    ("dealt", "i8"),  # 1 if this seat dealt
    ("phase", "i8"),
    ("events", "i8"),
    ("log", EVENT, LONGEST_LOG),
    # The options. A value of 1 is worth `stakes.UNIT` points.
    ("options", "i8"),
    ("kind", "i8", MOST_OPTIONS),
    ("card", "i8", MOST_OPTIONS),
    ("row", "i8", MOST_OPTIONS),
    ("value", "f8", MOST_OPTIONS),
    ("undercut", "f8", MOST_OPTIONS),
]
_TO_CACHE_LINE = 64 - np.dtype(_FIELDS, align=True).itemsize % 64
SEAT_STATE = np.dtype([*_FIELDS, ("padding", "u1", _TO_CACHE_LINE)], align=True)


@lru_cache(maxsize=64)
def terms_of(rules: Rules) -> Terms:
    bonuses = rules.gin_bonus, rules.undercut_bonus, rules.big_gin_bonus or 0
    fields = rules.target, rules.games, *bonuses, NEXT_DEALERS[rules.next_dealer]
    return np.array(fields, TERMS)[()]


@kernel
def log_event(state: SeatState, kind: int, card: int, theirs: bool) -> None:
    event = state.log[state.events]
    event.kind, event.card, event.theirs = kind, card, theirs
    state.events += 1


@kernel
def on_offer(state: SeatState) -> int:
    """The top of the pile, before a draw."""
    card: int = state.log[state.events - 1].card if state.events else state.upcard
    return card


@kernel
def barred(state: SeatState) -> int:
    """After a draw, the mask of the card just taken from the pile, if one was."""
    event = state.log[state.events - 1]
    return 1 << event.card if event.kind == TAKE else 0
