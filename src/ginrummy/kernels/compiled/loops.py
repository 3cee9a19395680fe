"""The two heavy loops, a vector or a number at a time."""

import numpy as np

from ginrummy.kernels.arrays import BLOCK, Doubles, Floats, Ints
from ginrummy.kernels.compiled.jit import kernel
from ginrummy.kernels.compiled.operations import (
    at_least,
    load,
    lowest,
    multiply_add,
    nonzero,
    store,
)


@kernel
def layer(inputs: Floats, weights: Floats, bias: Floats, floor: float, out: Floats) -> None:
    """out = max(floor, bias + inputs @ weights), skipping the inputs that are zero: most are."""
    width = len(out)
    for block in range(0, width, BLOCK):
        total = load(bias, block)
        for start in range(0, len(inputs), BLOCK):
            # A short last stretch is read together with the end of the one before.
            first = min(start, len(inputs) - BLOCK)
            used = nonzero(load(inputs, first)) & -1 << start - first
            while used:
                row = first + lowest(used)
                used &= used - 1
                weight = load(weights, row * width + block)
                total = multiply_add(total, inputs[np.uint64(row)], weight)
        store(out, block, at_least(total, floor))


@kernel
def fill_chances(table: Doubles, wins: Doubles, losses: Doubles, next_deals: Ints) -> None:
    """`wins` and `losses` are the odds of a scored hand, by whether this side deals and points.

    `next_deals` is whether it deals the hand after, by whether it deals and whether it wins.
    """
    size, most = table.shape[1], wins.shape[1]
    for deals in range(2):
        for their_need in range(1, size):
            table[deals, 0, their_need] = 1.0
    for need in range(1, size):
        for deals in range(2):
            row, after = table[deals, need], table[next_deals[deals, 1]]
            for points in range(1, most):
                odds, source = wins[deals, points], after[max(0, need - points)]
                for their_need in range(1, size):
                    row[np.uint64(their_need)] += odds * source[np.uint64(their_need)]
        # A loss leads to an earlier cell of the same row, so each cell is passed on once known.
        for their_need in range(1, size):
            for deals in range(2):
                known = table[next_deals[deals, 0], need, their_need]
                later, lost = table[deals, need, their_need:], losses[deals]
                for points in range(1, min(most, len(later))):
                    later[np.uint64(points)] += known * lost[np.uint64(points)]
