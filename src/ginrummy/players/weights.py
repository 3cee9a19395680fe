"""The Expert's weights on disk: an .npz of the two nets, and of how their hands tend to end."""

import zlib
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np
from numpy.lib.npyio import NpzFile

from ginrummy.kernels.arrays import BLOCK, Floats
from ginrummy.kernels.inputs import BIG_GIN_AT, CONTEXT, PLAY_AT
from ginrummy.kernels.net import pack, unpack
from ginrummy.kernels.shape import SHAPE_ROWS
from ginrummy.kernels.stakes import Chances
from ginrummy.players.chances import ENDINGS_SHAPE, MatchModel, rough_endings
from ginrummy.rules.variants import OKLAHOMA, STANDARD

SHIPPED = Path(__file__).with_name("expert.npz")

# A file of release 1.0.0 has a table of chances for each of two variants, and no endings.
_OLD_TABLES = (2, 151, 151)
_OLD_CANDIDATE_AT = 80


class Weights(NamedTuple):
    net: Floats
    model: MatchModel


class WeightsError(ValueError):
    """A file that is not a set of weights for these nets."""


def load_weights(path: Path = SHIPPED) -> Weights:
    try:
        with path.open("rb") as file, NpzFile(file, allow_pickle=False) as arrays:
            if "chances" in arrays:
                return Weights(pack(_with_new_inputs(arrays)), _old_model(arrays["chances"]))
            return Weights(pack(arrays), _model(arrays["endings"]))
    except OSError as error:
        raise WeightsError(f"cannot read {path}: {error.strerror}") from None
    except (BadZipFile, EOFError, LookupError, TypeError, ValueError, zlib.error) as error:
        raise WeightsError(f"{path} is not a file of weights: {error}") from None


def load_named(name: str) -> Weights:
    """A file's weights, or for "expert" the shipped ones."""
    return load_weights(SHIPPED if name == "expert" else Path(name))


def _model(endings: Floats) -> MatchModel:
    if endings.shape != ENDINGS_SHAPE or not (endings >= 0).all():
        raise ValueError("its counts of how hands end are damaged")
    if not endings.any(axis=(1, 2, 3)).all():
        raise ValueError("it has no count of how hands end at some knock limit")
    return MatchModel(endings.astype(np.float64))


def _old_model(tables: Floats) -> MatchModel:
    if tables.shape != _OLD_TABLES:  # kernels do not check bounds
        raise ValueError("its table of chances is cut short")
    chances = (Chances(np.array([table, table], np.float64), 0) for table in tables)
    return MatchModel(rough_endings(), dict(zip((STANDARD, OKLAHOMA), chances, strict=True)))


def _with_new_inputs(old: Mapping[str, Floats]) -> dict[str, Floats]:
    """The nets of release 1.0.0, giving no weight to the terms, big gin or the hand's shape."""
    first = old["value_first"]
    context, candidate = first[: CONTEXT - PLAY_AT], first[_OLD_CANDIDATE_AT:][:BIG_GIN_AT]
    return {
        **old,
        "belief_situation": np.pad(old["belief_situation"], ((PLAY_AT, 0), (0, 0))),
        "value_first": np.pad(np.concatenate([context, candidate]), ((PLAY_AT, 1), (0, 0))),
        "value_second": np.pad(old["value_second"], ((0, BLOCK), (0, 0))),
        "value_shape": np.zeros((SHAPE_ROWS, BLOCK), np.float32),
    }


def save_weights(path: Path, weights: Weights) -> None:
    endings = weights.model.endings.astype(np.float32)
    arrays: dict[str, Any] = {**unpack(weights.net), "endings": endings}
    draft = path.parent / f"{path.stem}.draft.npz"
    np.savez_compressed(draft, **arrays)
    draft.replace(path)


def shipped_version() -> str:
    """Changes whenever the shipped weights do."""
    return sha256(SHIPPED.read_bytes()).hexdigest()[:12]
