"""The fast table: one hand between two minds. Tests hold it equal to the rules."""

from typing import Any

import numpy as np

from ginrummy.kernels.bitboards import deadwood, in_runs, in_sets
from ginrummy.kernels.jit import kernel
from ginrummy.kernels.machine import Ints, count
from ginrummy.kernels.mind import (
    DISCARD,
    DISCARDING,
    DRAWING,
    FORCED,
    KNOCK,
    OFFERED,
    PASS,
    STOCK,
    TAKE,
    THEIRS,
    WALL,
    note,
    on_offer,
)
from ginrummy.kernels.policy import least_left
from ginrummy.kernels.showdown import knock_points
from ginrummy.rules.cards import DECK
from ginrummy.rules.habits import OPENING_TURNS, Habits
from ginrummy.rules.variants import VARIANTS

Minds = Any  # two records of MIND, by seat
Table = Any  # one record of TABLE

TABLE = np.dtype(
    [
        # The variant, with the limit and multiplier of each possible upcard.
        ("target", "i8"),
        ("limits", "i8", 64),
        ("multipliers", "i8", 64),
        ("gin_bonus", "i8"),
        ("undercut_bonus", "i8"),
        ("pile_draw_cap", "i8"),
        # The match.
        ("scores", "i8", 2),
        ("habits", "i8", (2, len(Habits._fields))),
        ("dealer", "i8"),
        # The hand.
        ("deck", "i8", 52),
        ("limit", "i8"),
        ("multiplier", "i8"),
        ("pile", "i8"),
        ("pile_draws", "i8"),
        ("turn", "i8"),
        ("over", "?"),
        ("knock_card", "i8"),  # 0 unless the seat whose turn it is has knocked
    ],
    align=True,
)


def new_tables() -> Any:
    """A table for each variant, in the order of `VARIANTS`."""
    tables = np.zeros(len(VARIANTS), TABLE)
    for table, rules in zip(tables, VARIANTS.values(), strict=True):
        for field in ("target", "gin_bonus", "undercut_bonus", "pile_draw_cap"):
            table[field] = getattr(rules, field)
        for card in DECK:
            table["limits"][card] = rules.knock_limit(card)
            table["multipliers"][card] = rules.multiplier(card)
    return tables


@kernel
def deal(table: Table, minds: Minds) -> None:
    upcard = table.deck[20]
    table.limit, table.multiplier = table.limits[upcard], table.multipliers[upcard]
    table.pile, table.pile_draws, table.turn = 1 << upcard, 0, 1 - table.dealer
    table.over, table.knock_card = False, 0
    for seat in range(2):
        mind = minds[seat]
        mind.dealt = seat == table.dealer
        mind.hand = mind.events = 0
        for place in range(10):
            mind.hand |= 1 << table.deck[10 * mind.dealt + place]
        mind.upcard, mind.limit, mind.stock, mind.phase = upcard, table.limit, 31, OFFERED


@kernel
def play(table: Table, minds: Minds, kind: int, card: int) -> None:
    """Make a legal move. A knock leaves the cards in place, so that it can be taken back."""
    mover, other = minds[table.turn], minds[1 - table.turn]
    if kind == KNOCK:
        table.over, table.knock_card = True, card
        return
    if kind == STOCK:
        mover.hand |= 1 << table.deck[52 - mover.stock]
        mover.stock = other.stock = mover.stock - 1
        mover.phase, table.pile_draws, card = DISCARDING, 0, 0
    elif kind == TAKE:
        card = on_offer(mover)
        mover.hand |= 1 << card
        table.pile ^= 1 << card
        mover.phase, table.pile_draws = DISCARDING, table.pile_draws + 1
    elif kind == PASS:
        card, other.phase = mover.upcard, FORCED if mover.dealt else OFFERED
        table.turn = 1 - table.turn
    else:
        mover.hand ^= 1 << card
        table.pile |= 1 << card
        other.phase, table.turn = DRAWING, 1 - table.turn
        table.over = mover.stock <= WALL or table.pile_draws >= table.pile_draw_cap
    note(mover, card | kind << 6)
    note(other, card | kind << 6 | THEIRS)


@kernel
def points_for_knock(table: Table, minds: Minds, card: int) -> int:
    """What the seat to move would score by knocking with a card; negative if undercut."""
    kept, defender = minds[table.turn].hand ^ 1 << card, minds[1 - table.turn].hand
    gone = table.pile | 1 << card
    multiplier: int = table.multiplier
    return multiplier * knock_points(kept, gone, defender, table.gin_bonus, table.undercut_bonus)


@kernel
def points_for(table: Table, minds: Minds, seat: int) -> int:
    """What a finished hand scored for a seat; negative if for the other."""
    if not table.knock_card:
        return 0
    points = points_for_knock(table, minds, table.knock_card)
    return points if seat == table.turn else -points


@kernel
def count_habits(table: Table, minds: Minds, seat: int, habits: Ints) -> None:
    """Add a finished hand to a seat's habits, as `rules.habits` does."""
    mind = minds[seat]
    knock_card = table.knock_card if seat == table.turn else 0
    turns = takes = taken = bar = last = opening_points = 0
    for index in range(mind.events + (knock_card > 0)):
        event = mind.log[index] if index < mind.events else knock_card | DISCARD << 6
        card, kind = event & 63, event >> 6
        if kind == TAKE:
            takes, taken, bar = takes + 1, taken | 1 << card, 1 << card
        elif kind == STOCK:
            bar = 0
        elif kind == DISCARD:
            turns, last = turns + 1, card
            opening_points += min(card & 15, 10) * (turns <= OPENING_TURNS)
    habits[0] += 1
    if not turns:
        return
    kept = mind.hand & ~(1 << knock_card)
    left, knocked = deadwood(kept), knock_card > 0
    least, _ = least_left(kept | 1 << last, bar)
    habits[1] += turns
    habits[2] += knocked and left == 0
    habits[3] += knocked and left > 0 and turns <= OPENING_TURNS
    habits[4] += knocked and left > 0 and turns > OPENING_TURNS
    habits[5] += left * knocked
    habits[6] += not knocked and least <= table.limit
    habits[7] += takes
    habits[8] += count(taken & ~(in_runs(kept) | in_sets(kept)))
    habits[9] += left > least
    habits[10] += min(turns, OPENING_TURNS)
    habits[11] += opening_points
