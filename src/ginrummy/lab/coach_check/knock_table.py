"""The Strategy page's table: knock or wait, by stage, deadwood and outs for gin."""

from collections.abc import Iterator, Sequence
from itertools import product
from random import Random
from statistics import fmean
from typing import NamedTuple

from ginrummy.coach.fitted import KnockOrWait
from ginrummy.lab.coach_check.rollouts import deal, self_play
from ginrummy.rules.moves import Kind

_STAGES = {"early": (25, 31), "middle": (17, 24), "late": (3, 16)}  # by the cards in the stock
_DEADWOODS = ((1, 3), (4, 6), (7, 10))
_GIN_OUTS = ((0, 1), (2, 3), (4, 41))
_FEWEST = 10  # positions, for a cell to give advice
_CLOSE = 1.0  # points


class Chance(NamedTuple):
    """A turn with a knock short of gin. The outs are the most that a sound discard keeps."""

    stock: int
    deadwood: int
    gin_outs: int
    edge: float  # the best knock's points, less those of the best plain discard


def chances_to_knock(rng: Random) -> Iterator[Chance]:
    """Those of one hand of Expert against itself."""
    for _, judge in self_play(deal(rng)):
        knock, wait = judge.best_of(Kind.KNOCK), judge.best_of(Kind.DISCARD)
        if knock and wait:
            outs = max(judge.outlook(o.move.card).gin_outs.bit_count() for o in judge.plausible)
            left, edge = judge.outlook(knock.card).deadwood, judge.loss(wait) - judge.loss(knock)
            yield Chance(judge.view.stock, left, outs, edge)


def table(chances: Sequence[Chance]) -> list[KnockOrWait]:
    cells: list[KnockOrWait] = []
    for stage, deadwood, outs in product(_STAGES, _DEADWOODS, _GIN_OUTS):
        spans = _STAGES[stage], deadwood, outs
        edges = [
            chance.edge
            for chance in chances
            if all(low <= n <= high for n, (low, high) in zip(chance[:3], spans, strict=True))
        ]
        edge = round(fmean(edges), 1) if len(edges) >= _FEWEST else None
        cells.append(
            {
                "stage": stage,
                "stock": list(_STAGES[stage]),
                "deadwood": list(deadwood),
                "gin_outs": list(outs),
                "positions": len(edges),
                "edge": edge,
                "advice": None if edge is None else _advice(edge),
            }
        )
    return cells


def _advice(edge: float) -> str:
    if abs(edge) < _CLOSE:
        return "close"
    return "knock" if edge > 0 else "wait"
