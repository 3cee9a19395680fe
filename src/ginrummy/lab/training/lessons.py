"""What self-play writes down to learn from. Only here do labels see the hidden cards."""

import math
from typing import Any, NamedTuple

import numpy as np

from ginrummy.kernels.bitboards import (
    DECK,
    deadwood,
    loose_cards,
    points,
    top_points,
)
from ginrummy.kernels.jit import kernel
from ginrummy.kernels.machine import Ints
from ginrummy.kernels.mind import (
    BELIEFS,
    CANDIDATE,
    CONTEXT,
    DISCARD,
    GINS,
    HELD,
    KNOCK,
    KNOCKS,
    LOOSE,
    MELDS,
    RECENT,
    SAVES,
    SITUATION,
    TAKE,
    WALL,
    Mind,
)
from ginrummy.kernels.net import DRAW, HEADS, KNOCK_NOW, PLAY_ON, UNDERCUT
from ginrummy.kernels.policy import best_value
from ginrummy.kernels.stakes import Chances, gain, swing
from ginrummy.lab.training.dice import roll
from ginrummy.lab.training.table import Minds, Table, points_for_knock

UNLABELLED = 255

DECISION = np.dtype(
    [
        ("inputs", "f4", CONTEXT + CANDIDATE),
        ("targets", "f4", HEADS),  # NaN where unknown
        ("head", "i4"),
        ("previous", "i4"),  # the same seat's decision before, or -1
        ("best", "f4"),
        ("chosen", "f4"),
    ]
)
SIGHTING = np.dtype(
    [
        ("situation", "f4", SITUATION),
        ("states", "u1", 64),
        ("recent", "u1", 8),
        ("truth", "u1", (64, BELIEFS)),  # in thirtieths, or UNLABELLED
    ]
)
BOOKMARK = np.dtype(
    [
        ("decisions", "i8"),
        ("sightings", "i8"),
        ("learning", "u1", 2),
        ("latest", "i8", 2),
        ("regret", "f8", 2),
        ("trace", "f8"),  # the lambda of TD(lambda), per decision
        ("sighting_rate", "f8"),
        ("second_thoughts", "f8"),  # how often a knock is also played on from
    ],
    align=True,
)


class Notebook(NamedTuple):
    decisions: Any
    sightings: Any
    bookmarks: Any  # one record of BOOKMARK


def new_notebook(decisions: int) -> Notebook:
    """With room for no decisions, nothing is written."""
    pages = np.zeros(decisions, DECISION), np.zeros(decisions // 4, SIGHTING)
    return Notebook(*pages, np.zeros(1, BOOKMARK))


@kernel
def worth(table: Table, chances: Chances, seat: int, scored: int) -> float:
    """The value to a seat of scoring in this hand. `chances` are seat 0's."""
    need, their_need = table.target - table.scores[0], table.target - table.scores[1]
    sign = 1 - 2 * seat
    unit = swing(chances, need, their_need, table.multiplier)
    return sign * gain(chances, need, their_need, sign * scored) / unit


@kernel
def _write_row(book: Notebook, table: Table, minds: Minds, chances: Chances, option: int) -> int:
    """Copy an option's inputs. Wherever a knock is legal its true result is known."""
    mark, mind = book.bookmarks[0], minds[table.turn]
    page: int = mark.decisions
    mark.decisions += 1
    decision, row, card = book.decisions[page], mind.rows[mind.row[option]], mind.card[option]
    for index in range(CONTEXT):
        decision.inputs[index] = mind.context[index]
    for index in range(CANDIDATE):
        decision.inputs[CONTEXT + index] = row[index]
    for head in range(HEADS):
        decision.targets[head] = math.nan
    if card and deadwood(mind.hand ^ 1 << card) <= table.limit:
        scored = points_for_knock(table, minds, card)
        decision.targets[KNOCK_NOW] = worth(table, chances, table.turn, scored)
        decision.targets[UNDERCUT] = scored < 0
    return page


@kernel
def write_decision(
    book: Notebook, table: Table, minds: Minds, chances: Chances, option: int
) -> None:
    mark, seat = book.bookmarks[0], table.turn
    mind = minds[seat]
    kind, best = mind.kind[option], best_value(mind)
    if kind == TAKE or mark.decisions + 2 > len(book.decisions):
        mark.regret[seat] = best - mind.value[option]  # the discard that follows stands for both
        return
    page = _write_row(book, table, minds, chances, option)
    decision = book.decisions[page]
    if kind == KNOCK or (kind == DISCARD and mind.stock <= WALL):
        decision.head = KNOCK_NOW  # the last decision, whose value needs no more play
    else:
        decision.head = PLAY_ON if kind == DISCARD else DRAW
    decision.previous, decision.best = mark.latest[seat], best + mark.regret[seat]
    decision.chosen = mind.value[option]
    mark.latest[seat], mark.regret[seat] = page, 0.0
    for other in range(mind.options):
        if mind.kind[other] == KNOCK and kind != KNOCK and mind.row[other] != mind.row[option]:
            _write_row(book, table, minds, chances, other)
            break


@kernel
def close(book: Notebook, seat: int, reward: float) -> None:
    """Label a seat's decisions, last to first, by TD(lambda).

    Each step hands back its best value plus a share of the surprise that followed, so that an
    exploring move does not count against the moves before it.
    """
    mark = book.bookmarks[0]
    page, target = mark.latest[seat], reward
    while page >= 0:
        decision = book.decisions[page]
        if decision.head == KNOCK_NOW:
            target = decision.best  # the knock head is less noisy than one result
        else:
            decision.targets[decision.head] = target
            target = decision.best + mark.trace * (target - decision.chosen)
        page = decision.previous
    mark.latest[seat], mark.regret[seat] = -1, 0.0


@kernel
def write_sighting(book: Notebook, mind: Mind, their_hand: int, dice: Ints) -> None:
    """Now and then, what a mind saw beside what the opponent really held."""
    mark = book.bookmarks[0]
    if roll(dice) >= mark.sighting_rate or mark.sightings == len(book.sightings):
        return
    sighting = book.sightings[mark.sightings]
    mark.sightings += 1
    for index in range(SITUATION):
        sighting.situation[index] = mind.context[index]
    for age in range(RECENT):
        sighting.recent[age] = mind.recent[age]
    loose = loose_cards(their_hand, 0)
    for card in range(64):
        sighting.states[card] = mind.states[card]
        bit, truth = 1 << card, sighting.truth[card]
        for head in range(BELIEFS):
            truth[head] = UNLABELLED
        if bit & (mind.unseen | mind.pickups):
            truth[HELD], truth[LOOSE] = 30 * (their_hand >> card & 1), 30 * (loose >> card & 1)
        if bit & DECK & ~their_hand and (bit & ~mind.pile or card == mind.upcard):
            still = loose_cards(their_hand | bit, 1)
            left = points(still) - top_points(still)
            truth[MELDS], truth[GINS] = 30 * (still & bit == 0), 30 * (left == 0)
            truth[KNOCKS], truth[SAVES] = 30 * (left <= mind.limit), min(30, points(loose) - left)
