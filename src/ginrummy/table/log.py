"""A hand's append-only log. An entry is the deal, a person's move, or a takeback.

The first two come with the computer's answer.
"""

from collections.abc import Iterable

from ginrummy.rules.hand import Hand
from ginrummy.table.notation import read_moves, write_moves
from ginrummy.table.records import Table

TAKEBACK = "takeback"  # it cancels the last entry that still stands


def entry(before: Table | None, after: Table) -> str | None:
    """The one that leads from `before` to `after`; None if no card has moved."""
    hand = after.match.hand
    if before is None or before.match.number != after.match.number:
        return write_moves(hand.history)
    if before.match.hand is hand:
        return None
    if after.takebacks > before.takebacks:
        return TAKEBACK
    return write_moves(hand.history[len(before.match.hand.history) :])


def replay(dealt: Hand, entries: Iterable[str]) -> tuple[Hand, tuple[int, ...]]:
    """The hand after its entries, and its table's `steps`."""
    standing: list[str] = []
    for text in entries:
        if text == TAKEBACK:
            standing.pop()
        else:
            standing.append(text)
    hand, steps = dealt, []
    for text in standing:
        steps.append(len(hand.history))
        for move in read_moves(text):
            hand = hand.play(move)
    return hand, tuple(steps[1:])  # the deal cannot be taken back
