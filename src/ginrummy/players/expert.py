"""Expert: the learned engine's best move, with near-ties broken at random."""

import math
from random import Random

from ginrummy.players.engine import appraise, shipped
from ginrummy.rules.moves import Move
from ginrummy.rules.view import View

TEMPERATURE = 0.05  # points: a move this much worse is played 1/e as often


def prepare() -> None:
    """Load the weights and the kernels now, rather than during the first move."""
    shipped()


def choose(view: View, rng: Random) -> Move:
    if len(view.legal) == 1:
        return view.legal[0]
    options = appraise(view, everything=False)
    spread = TEMPERATURE * view.multiplier
    odds = [math.exp((option.points - options[0].points) / spread) for option in options]
    return rng.choices(options, odds)[0].move
