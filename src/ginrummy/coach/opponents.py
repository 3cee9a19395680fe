"""The engine's weights against each level: Expert's, with the value net's last layer refitted."""

from functools import cache

import numpy as np

from ginrummy.coach.fitted import fitted
from ginrummy.kernels.net import pack, unpack
from ginrummy.players.engine import shipped
from ginrummy.players.weights import Weights, shipped_version

HEEDLESS = ("beginner", "intermediate")  # of what their opponent takes and throws
Heads = tuple[tuple[float, ...], ...]


def weights_against(opponent: str) -> Weights:
    return _changed(fitted().level(opponent).heads, fitted().weights)


@cache
def _changed(heads: Heads, fitted_to: str) -> Weights:
    # What was fitted to other weights would mean nothing to these.
    if not heads or fitted_to != shipped_version():
        return shipped()
    arrays, change = unpack(shipped().net), np.array(heads)
    arrays["value_heads"] += change[:, :-1]
    arrays["value_heads_bias"] += change[:, -1]
    return shipped()._replace(net=pack(arrays))
