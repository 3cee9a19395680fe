"""The computer's side of the table."""

import logging
from collections.abc import Callable

from ginrummy.rules.melds import deadwood_after_discards
from ginrummy.rules.moves import Kind, Move
from ginrummy.rules.view import View
from ginrummy.table.errors import Refusal
from ginrummy.table.records import Table

log = logging.getLogger(__name__)

Computer = Callable[[str, View], Move]  # a level's move; a Refusal if it cannot play yet


def answer(table: Table, computer: Computer) -> Table:
    """The table once it is a person's turn, or the hand is over."""
    match = table.match
    while match.hand.result is None and (level := table.levels[match.hand.turn]):
        view = match.view(match.hand.turn)
        try:
            match = match.play(computer(level, view))
        except Refusal:
            raise
        except Exception:
            log.exception("The %s player failed, so a plain move was played for it.", level)
            match = match.play(plain_move(view))
    return table._replace(match=match)


def plain_move(view: View) -> Move:
    """Never the pile; the discard that leaves least, as a knock if that is allowed."""
    if view.legal[0].kind is not Kind.DISCARD:
        return view.legal[-1]
    left = deadwood_after_discards(view.hand, view.taken)
    card = min(left, key=left.__getitem__)
    return Move(Kind.KNOCK if left[card] <= view.knock_limit else Kind.DISCARD, card)
