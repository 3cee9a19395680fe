"""The engine's opinion against each level, from a last layer that is refitted to that level.

That layer is trusted with what a knock is worth against playing on. Among draws, or among discards,
the gaps stay Expert's: the refitted ones would keep a king to put off a knock.
"""

from functools import cache

import numpy as np

from ginrummy.coach.fitted import fitted
from ginrummy.kernels.net import pack, unpack
from ginrummy.players.engine import Option, appraise, shipped
from ginrummy.players.weights import Weights, shipped_version
from ginrummy.rules.moves import Kind
from ginrummy.rules.view import View

HEEDLESS = ("beginner", "intermediate")  # of what their opponent takes and throws
ENDINGS = (Kind.KNOCK, Kind.BIG_GIN)
Heads = tuple[tuple[float, ...], ...]


def weights_against(opponent: str) -> Weights | None:
    """None if they are Expert's own."""
    return _changed(fitted().level(opponent).heads, fitted().weights)


@cache
def _changed(heads: Heads, fitted_to: str) -> Weights | None:
    # What was fitted to other weights would mean nothing to these.
    if not heads or fitted_to != shipped_version():
        return None
    arrays, change = unpack(shipped().net), np.array(heads)
    arrays["value_heads"] += change[:, :-1]
    arrays["value_heads_bias"] += change[:, -1]
    return shipped()._replace(net=pack(arrays))


class Opinion:
    """Of one view, against one opponent."""

    def __init__(self, view: View, opponent: str) -> None:
        self._view, self.weights = view, weights_against(opponent)
        self.plausible = usual = appraise(view, everything=False)
        if self.weights is None:
            return
        own = appraise(view, False, self.weights)
        expected = next((option for option in usual if option.move.kind not in ENDINGS), usual[0])
        going_on = next(option for option in own if option.move == expected.move)
        knock = next((option for option in own if option.move.kind in ENDINGS), going_on)
        # Where it would knock, the layer still thinks too little of waiting.
        share = (1 - fitted().level(opponent).knock_lead) * (knock.points > going_on.points)
        self._points = going_on.points - expected.points + share * (knock.points - going_on.points)
        self._chance = going_on.chance - expected.chance + share * (knock.chance - going_on.chance)
        self.plausible = self._merged(usual, own)

    def everything(self) -> list[Option]:
        usual = appraise(self._view)
        if self.weights is None:
            return usual
        return self._merged(usual, appraise(self._view, True, self.weights))

    def _merged(self, usual: list[Option], own: list[Option]) -> list[Option]:
        options = [option for option in own if option.move.kind in ENDINGS] + [
            o._replace(points=o.points + self._points, chance=o.chance + self._chance)
            for o in usual
            if o.move.kind not in ENDINGS
        ]
        return sorted(options, key=lambda option: -option.points)
