"""Bit counts on Python's integers, and vectors as NumPy arrays of float32."""

from typing import Any

import numpy as np

from ginrummy.kernels.arrays import BLOCK, Floats

count = int.bit_count
add = np.add
at_least = np.maximum


def lowest(mask: int) -> int:
    """Of a mask that is not empty."""
    return (mask & -mask).bit_length() - 1


def leading_zeros(mask: int) -> int:
    return 64 - mask.bit_length()


def load(array: Floats, start: int) -> Floats:
    """Not a copy: a kernel must be done with it before it writes there."""
    return array[start : start + BLOCK]


def store(array: Floats, start: int, vector: Floats) -> None:
    array[start : start + BLOCK] = vector


def multiply_add(total: Floats, scale: float, vector: Floats) -> Any:
    return total + scale * vector


def dot(left: Floats, right: Floats) -> float:
    return float(right.dot(left))
