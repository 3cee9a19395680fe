"""Compiled kernels read a NumPy record in place."""

from typing import Any

import numpy as np

from ginrummy.kernels.arrays import aligned


def new_record(layout: np.dtype[Any]) -> Any:
    """Zeros. Kernels reach a field as `record.name`, and Python as `record["name"]`."""
    return aligned(1, layout)[0]
