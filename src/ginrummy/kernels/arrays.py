"""The arrays that kernels work on, in either back end."""

from typing import Any

import numpy as np

Floats = np.ndarray[Any, np.dtype[np.float32]]
Doubles = np.ndarray[Any, np.dtype[np.float64]]
Ints = np.ndarray[Any, np.dtype[np.int64]]

BLOCK = 64  # the floats in a vector


def aligned(count: int, dtype: np.dtype[Any] | type) -> np.ndarray[Any, np.dtype[Any]]:
    """Zeros that start on a cache line; vector loads that straddle two take twice as long."""
    size = count * np.dtype(dtype).itemsize
    raw = np.zeros(size + 64, np.uint8)
    start = -raw.ctypes.data % 64
    return raw[start : start + size].view(dtype)
