"""Playing a hand to its end in compiled code, with Expert's best move on both sides."""

from ginrummy.kernels.arrays import Floats, aligned
from ginrummy.kernels.machine import kernel
from ginrummy.kernels.policy import weigh_if_needed
from ginrummy.kernels.state import KINDS
from ginrummy.lab.training.fast_match import FAST_MATCH, FastMatch, play, points_for
from ginrummy.players.engine import read_view, shipped
from ginrummy.rules.cards import Cards, mask_of
from ginrummy.rules.match import Match
from ginrummy.rules.moves import Move


@kernel
def _finish(net: Floats, match: FastMatch, kind: int, card: int) -> int:
    seat = match.turn
    play(match, kind, card)
    while not match.over:
        state, best = match.seats[match.turn], 0
        weigh_if_needed(net, state)
        for option in range(state.options):
            if state.value[option] > state.value[best]:
                best = option
        play(match, state.kind[best], state.card[best])
    return points_for(match, seat)


class Playouts:
    """From one position of an undoubled hand."""

    def __init__(self, position: Match) -> None:
        hand = position.hand
        self._start, self._match = aligned(1, FAST_MATCH), aligned(1, FAST_MATCH)
        start = self._start[0]
        for seat in (0, 1):
            start["seats"][seat] = read_view(position.view(seat), shipped())
        start["turn"], start["pile_draw_cap"] = hand.turn, hand.rules.pile_draw_cap
        start["pile"], start["pile_draws"] = mask_of(hand.pile), hand.pile_draws

    def points_after(self, move: Move, stock: Cards, theirs: int | None = None) -> int:
        """What the hand scores for the seat to move, with the stock in this order.

        `theirs` is a mask of cards for the other seat to hold in place of its own.
        """
        self._match.view("u1")[:] = self._start.view("u1")
        match = self._match[0]
        if theirs is not None:
            match["seats"][1 - match["turn"]]["hand"] = theirs
        match["deck"][-len(stock) :] = stock
        return _finish(shipped().net, match, KINDS.index(move.kind), int(move.card or 0))
