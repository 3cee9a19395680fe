"""The layout of the weights in one flat array, and the dense layer that both nets use."""

import math
from collections.abc import Mapping

import numpy as np

from ginrummy.kernels.arrays import BLOCK, Floats, aligned
from ginrummy.kernels.inputs import BELIEF_AT, CANDIDATE, CONTEXT, RECENT
from ginrummy.kernels.machine import kernel
from ginrummy.kernels.recall import STATES
from ginrummy.kernels.shape import SHAPE_ROWS
from ginrummy.kernels.state import BELIEFS, WIDEST

# The value net's heads: discard and play on, knock, draw from the stock, be undercut.
PLAY_ON, KNOCK_NOW, DRAW, UNDERCUT = range(4)
HEADS = 4
GAPS = 10  # a card's points against a discard's, from -4 to 4, or no discard


def shapes(width: int) -> dict[str, tuple[int, ...]]:
    """Each array of weights, inputs first, in the order of packing. Only the last three vary."""
    return {
        "belief_suit": (7, STATES, BLOCK),
        "belief_ranks": (5, STATES, BLOCK),
        "belief_order": (RECENT, GAPS, BLOCK),
        "belief_rank": (13, BLOCK),
        "belief_situation": (BELIEF_AT, BLOCK),
        "belief_bias": (BLOCK,),
        "belief_second": (BLOCK, BLOCK),
        "belief_second_bias": (BLOCK,),
        "belief_heads": (BELIEFS, BLOCK),
        "belief_heads_bias": (BELIEFS,),
        "value_shape": (SHAPE_ROWS, BLOCK),
        "value_heads": (HEADS, BLOCK),
        "value_heads_bias": (HEADS,),
        "value_third": (BLOCK, BLOCK),
        "value_third_bias": (BLOCK,),
        "value_second_bias": (BLOCK,),
        "value_first_bias": (width,),
        "value_first": (CONTEXT + CANDIDATE, width),
        "value_second": (width + BLOCK, BLOCK),  # the first layer, then the shape
    }


def _starts(width: int) -> list[int]:
    starts = [0]
    for shape in shapes(width).values():
        starts.append(starts[-1] + math.ceil(math.prod(shape) / BLOCK) * BLOCK)
    return starts


# fmt: off
(
    BELIEF_SUIT, BELIEF_RANKS, BELIEF_ORDER, BELIEF_RANK, BELIEF_SITUATION, BELIEF_BIAS,
    BELIEF_SECOND, BELIEF_SECOND_BIAS, BELIEF_HEADS, BELIEF_HEADS_BIAS,
    VALUE_SHAPE, VALUE_HEADS, VALUE_HEADS_BIAS, VALUE_THIRD, VALUE_THIRD_BIAS, VALUE_SECOND_BIAS,
    VALUE_FIRST_BIAS,
) = _starts(0)[:-3]
# fmt: on


def pack(weights: Mapping[str, Floats]) -> Floats:
    width = len(weights["value_first_bias"])
    if width % BLOCK or not 0 < width <= WIDEST:
        raise ValueError(f"the net's width must be a multiple of {BLOCK}, up to {WIDEST}")
    starts = _starts(width)
    net = aligned(starts[-1], np.float32)
    for (name, shape), start in zip(shapes(width).items(), starts, strict=False):
        if weights[name].shape != shape:
            raise ValueError(f"{name} has the shape {weights[name].shape}, not {shape}")
        net[start : start + math.prod(shape)] = weights[name].ravel()
    return net


def unpack(net: Floats) -> dict[str, Floats]:
    width = width_of(net)
    return {
        name: net[start : start + math.prod(shape)].reshape(shape).copy()
        for (name, shape), start in zip(shapes(width).items(), _starts(width), strict=False)
    }


@kernel
def width_of(net: Floats) -> int:
    return (len(net) - VALUE_FIRST_BIAS - BLOCK * BLOCK) // (1 + CONTEXT + CANDIDATE + BLOCK)


@kernel
def sigmoid(logit: float) -> float:
    """Good to five places, and several times quicker in a loop than a call to exp."""
    x = max(-16.0, min(16.0, logit)) / -32
    power = 1 + x * (1 + x * (1 / 2 + x * (1 / 6 + x * (1 / 24 + x * (1 / 120)))))
    for _ in range(5):
        power *= power
    return 1 / (1 + power)
