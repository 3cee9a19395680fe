"""Whole matches at the fast table, for learning and for testing one net against another."""

from typing import Any, NamedTuple

import numpy as np

from ginrummy.kernels.jit import kernel
from ginrummy.kernels.machine import Ints
from ginrummy.kernels.mind import DISCARD, KNOCK, TAKE, WALL, new_minds
from ginrummy.kernels.recall import read_habits
from ginrummy.kernels.stakes import UNIT, Chances, read_stakes
from ginrummy.lab.training.dice import roll, shuffle
from ginrummy.lab.training.lessons import Notebook, close, worth, write_decision, write_sighting
from ginrummy.lab.training.styles import STYLE, choose
from ginrummy.lab.training.table import (
    Minds,
    Table,
    count_habits,
    deal,
    new_tables,
    play,
    points_for,
)
from ginrummy.players.weights import Weights

MOST_POINTS = 255  # in one hand, as far as the tallies go
_LONGEST = 300  # hands; two nets that cannot play yet may reach the wall for ever
_CLOSE_CALL = 12 / UNIT

FIXTURE = np.dtype(
    [
        ("variant", "i8"),
        ("family", "i8"),  # of seat 1, for the tallies and the rewards
        ("first", STYLE),
        ("second", STYLE),
        ("learning", "u1", 2),
        ("seed", "i8"),  # of the decks
        ("dealer", "i8"),
        # Filled in by play.
        ("hands", "i8"),
        ("scores", "i8", 2),
    ],
    align=True,
)


class Room(NamedTuple):
    """All that one thread needs to play in."""

    tables: Any
    minds: Minds
    deck_dice: Ints
    dice: Ints
    tallies: Ints  # hands, by family, variant and seat 0's points plus MOST_POINTS


def new_room(seed: int, families: int) -> Room:
    tables = new_tables()
    tallies = np.zeros((families, len(tables), 2 * MOST_POINTS + 1), np.int64)
    return Room(tables, new_minds(2), np.zeros(1, np.int64), np.array([seed], np.int64), tallies)


@kernel
def _play_out(
    room: Room, sides: tuple[Weights, Weights], fixture: Any, book: Notebook, rewards: Chances
) -> None:
    table, minds, mark = room.tables[fixture.variant], room.minds, book.bookmarks[0]
    while not table.over:
        seat = table.turn
        how = fixture.second if seat else fixture.first
        kind, card, option = choose(sides[seat].net, minds[seat], how, table.limit, room.dice)
        if mark.learning[seat]:
            write_decision(book, table, minds, rewards, option)
            if kind != TAKE:
                write_sighting(book, minds[seat], minds[1 - seat].hand, room.dice)
        play(table, minds, kind, card)
    for seat in range(2):
        if mark.learning[seat]:
            close(book, seat, worth(table, rewards, seat, points_for(table, minds, seat)))


@kernel
def _take_back_knock(table: Table, minds: Minds, book: Notebook, rewards: Chances) -> bool:
    """Discard instead, off the record, if that was close: else playing on is never valued."""
    mind, mark = minds[table.turn], book.bookmarks[0]
    option, knock = -1, -1e9
    for other in range(mind.options):
        if mind.kind[other] == KNOCK:
            knock = max(knock, mind.value[other])
        elif option < 0 or mind.value[other] > mind.value[option]:
            option = other
    if option < 0 or mind.stock <= WALL or mind.value[option] < knock - _CLOSE_CALL:
        return False
    mark.learning[1 - table.turn] = False
    table.over, table.knock_card = False, 0
    write_decision(book, table, minds, rewards, option)
    play(table, minds, DISCARD, mind.card[option])
    return True


@kernel
def _play_hand(
    room: Room, sides: tuple[Weights, Weights], fixture: Any, book: Notebook, rewards: Chances
) -> int:
    """Returns seat 0's points, negative if it lost."""
    table, minds, mark = room.tables[fixture.variant], room.minds, book.bookmarks[0]
    shuffle(table.deck, room.deck_dice)
    deal(table, minds)
    for seat in range(2):
        need, their_need = table.target - table.scores[seat], table.target - table.scores[1 - seat]
        chances = sides[seat].chances[fixture.variant]
        read_stakes(minds[seat], chances, need, their_need, table.multiplier)
        read_habits(minds[seat], table.habits[1 - seat])
        mark.learning[seat], mark.latest[seat] = fixture.learning[seat], -1
    _play_out(room, sides, fixture, book, rewards)
    points = points_for(table, minds, 0)
    for seat in range(2):
        count_habits(table, minds, seat, table.habits[seat])
    doubtful = table.knock_card and mark.learning[table.turn]
    if doubtful and roll(room.dice) < mark.second_thoughts:  # noqa: SIM102
        if _take_back_knock(table, minds, book, rewards):
            _play_out(room, sides, fixture, book, rewards)
    return points


@kernel
def play_matches(
    room: Room, sides: tuple[Weights, Weights], fixtures: Any, book: Notebook, rewards: Chances
) -> None:
    """`rewards` holds seat 0's real chances, by family and variant."""
    for index in range(len(fixtures)):
        fixture = fixtures[index]
        table, scores = room.tables[fixture.variant], fixture.scores
        chances = rewards[fixture.family, fixture.variant]
        room.deck_dice[0], table.dealer = fixture.seed, fixture.dealer
        for seat in range(2):
            scores[seat] = 0
            for habit in range(table.habits.shape[1]):
                table.habits[seat, habit] = 0
        fixture.hands = 0
        while max(scores[0], scores[1]) < table.target and fixture.hands < _LONGEST:
            table.scores[0], table.scores[1] = scores[0], scores[1]
            points = _play_hand(room, sides, fixture, book, chances)
            room.tallies[fixture.family, fixture.variant, MOST_POINTS + points] += 1
            fixture.hands += 1
            if points:
                scores[0 if points > 0 else 1] += abs(points)
                table.dealer = 1 - table.dealer
