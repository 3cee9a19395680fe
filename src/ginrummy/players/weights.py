"""The Expert's weights on disk: an .npz of the two nets and the table of match chances."""

import zlib
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np
from numpy.lib.npyio import NpzFile

from ginrummy.kernels.machine import Floats
from ginrummy.kernels.net import pack
from ginrummy.kernels.stakes import LONGEST_MATCH, Chances
from ginrummy.rules.variants import VARIANTS

SHIPPED = Path(__file__).with_name("expert.npz")


class Weights(NamedTuple):
    net: Floats
    chances: Chances  # between equals, by variant and the points that each still needs


class WeightsError(ValueError):
    """A file that is not a set of weights for these nets."""


def load_weights(path: Path = SHIPPED) -> Weights:
    try:
        with path.open("rb") as file, NpzFile(file, allow_pickle=False) as arrays:
            weights = Weights(pack(arrays), arrays["chances"].astype(np.float64))
    except OSError as error:
        raise WeightsError(f"cannot read {path}: {error.strerror}") from None
    except (BadZipFile, EOFError, KeyError, TypeError, ValueError, zlib.error) as error:
        raise WeightsError(f"{path} is not a file of weights: {error}") from None
    # Kernels do not check bounds.
    if weights.chances.shape != (len(VARIANTS), LONGEST_MATCH + 1, LONGEST_MATCH + 1):
        raise WeightsError(f"{path} is not a file of weights: its table of chances is cut short")
    return weights


def save_weights(path: Path, nets: Mapping[str, Floats], chances: Chances) -> None:
    arrays: dict[str, Any] = {**nets, "chances": chances.astype(np.float32)}
    draft = path.with_suffix(".draft.npz")
    np.savez_compressed(draft, **arrays)
    draft.replace(path)


def shipped_version() -> str:
    """Changes whenever the shipped weights do."""
    return sha256(SHIPPED.read_bytes()).hexdigest()[:12]
