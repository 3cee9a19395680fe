"""The latest samples, to draw batches from."""

from typing import Any

import numpy as np
from numpy.random import Generator


class ReplayBuffer:
    def __init__(self, size: int, dtype: np.dtype[Any]) -> None:
        self._dtype = dtype
        # Plain bytes are copied many times faster than records.
        self._rows = np.zeros((size, dtype.itemsize), np.uint8)
        self.added = 0

    def add(self, samples: Any) -> None:
        places = (self.added + np.arange(len(samples))) % len(self._rows)
        self._rows[places] = samples.view(np.uint8).reshape(-1, self._dtype.itemsize)
        self.added += len(samples)

    def draw(self, size: int, rng: Generator) -> Any:
        # Early on the net changes quickly, so only the newer half is worth learning from.
        window = min(len(self._rows), self.added // 2 + 1)
        places = (self.added - 1 - rng.integers(window, size=size)) % len(self._rows)
        return self._rows.take(places, axis=0).view(self._dtype)[:, 0]
