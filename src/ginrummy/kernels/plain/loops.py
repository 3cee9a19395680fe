"""The two heavy loops of `compiled/loops.py`, a whole array at a time."""

import numpy as np

from ginrummy.kernels.arrays import Doubles, Floats, Ints


def layer(inputs: Floats, weights: Floats, bias: Floats, floor: float, out: Floats) -> None:
    width = len(out)
    matrix = weights[: len(inputs) * width].reshape(-1, width)
    out[:] = np.maximum(np.dot(inputs, matrix) + bias[:width], floor)


def fill_chances(table: Doubles, wins: Doubles, losses: Doubles, next_deals: Ints) -> None:
    """A score rests on those above it and to its left, so a whole diagonal is solved at once."""
    size, most = table.shape[1], wins.shape[1] - 1
    # The margins are the scores past the target: won above the table, and lost to its left.
    padded = np.zeros((2, most + size, most + size))
    padded[:, : most + 1, most + 1 :] = 1
    plane, down, right = padded.strides
    wins, losses = wins[:, :0:-1].copy(), losses[:, :0:-1].copy()
    for both_need in range(2, 2 * size - 1):
        needs = np.arange(max(1, both_need - size + 1), min(size, both_need))
        rows, columns = most + needs, most + both_need - needs
        first = int(rows[0] * down + columns[0] * right)
        for deals, (after_loss, after_win) in enumerate(next_deals.tolist()):
            won = _before(padded, after_win * plane + first, down, (len(needs), most))
            lost = _before(padded, after_loss * plane + first, right, (len(needs), most))
            padded[deals, rows, columns] = won @ wins[deals] + lost @ losses[deals]
    table[:] = padded[:, most:, most:]


def _before(table: Doubles, first: int, step: int, shape: tuple[int, int]) -> Doubles:
    """For each cell of the diagonal from byte `first`, those that lead up to it `step` apart."""
    _, down, right = table.strides
    return np.ndarray(shape, table.dtype, table, first - shape[1] * step, (down - right, step))
