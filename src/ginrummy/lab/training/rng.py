"""Random numbers for kernels. The state is passed in, since Numba's own is per thread."""

import numpy as np

from ginrummy.kernels.arrays import Ints
from ginrummy.kernels.bitboards import DECK
from ginrummy.kernels.machine import kernel


@kernel
def uniform(rng: Ints) -> float:
    """A number in [0, 1), by SplitMix64 on `rng[0]`."""
    state = np.uint64(rng[0]) + np.uint64(0x9E3779B97F4A7C15)
    rng[0] = np.int64(state)
    state = (state ^ state >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ state >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return float((state ^ state >> np.uint64(31)) >> np.uint64(11)) / 2.0**53


@kernel
def shuffle(deck: Ints, rng: Ints) -> None:
    size = 0
    for card in range(64):
        if DECK >> card & 1:
            place = int(uniform(rng) * (size + 1))
            deck[size] = deck[place]
            deck[place] = card
            size += 1
