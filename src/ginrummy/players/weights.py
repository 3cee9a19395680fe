"""The Expert's weights on disk: an .npz of the two nets and the table of match chances."""

from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ginrummy.kernels.machine import Floats
from ginrummy.kernels.net import pack
from ginrummy.kernels.stakes import Chances

SHIPPED = Path(__file__).with_name("expert.npz")


class Weights(NamedTuple):
    net: Floats
    chances: Chances  # between equals, by variant and the points that each still needs


def load_weights(path: Path = SHIPPED) -> Weights:
    with np.load(path, allow_pickle=False) as arrays:
        return Weights(pack(arrays), arrays["chances"].astype(np.float64))


def save_weights(path: Path, nets: Mapping[str, Floats], chances: Chances) -> None:
    arrays: dict[str, Any] = {**nets, "chances": chances.astype(np.float32)}
    draft = path.with_suffix(".draft.npz")
    np.savez_compressed(draft, **arrays)
    draft.replace(path)


def shipped_version() -> str:
    """Changes whenever the shipped weights do."""
    return sha256(SHIPPED.read_bytes()).hexdigest()[:12]
