"""A record whose fields give Python's own numbers.

NumPy's are several times slower, and its small integers overflow in a shift.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np


class Record:
    """Zeros at first. Kernels reach a field as `record.name`, and Python as `record["name"]`.

    An array is a NumPy array to Python. Kernels see the same memory through a memoryview for
    each row, so what they store is rounded just as it is when they are compiled.
    """

    def __init__(self, layout: np.dtype[Any]) -> None:
        self._layout, self._arrays = layout, {}
        for name in layout.names or ():
            field = layout[name]
            if field.base.names:
                setattr(self, name, _Records(field) if field.shape else Record(field))
            elif field.shape:
                self._arrays[name] = np.zeros(field.shape, field.base)
                setattr(self, name, _rows(self._arrays[name]))
            else:
                self[name] = 0

    def __getitem__(self, name: str) -> Any:
        return self._arrays[name] if name in self._arrays else getattr(self, name)

    def __setitem__(self, name: str, value: Any) -> None:
        """Set a number, or a record within this one."""
        field = self._layout[name]
        if field.names:
            self[name].fill(value)
        else:
            setattr(self, name, float(value) if field.kind == "f" else int(value))

    def fill(self, values: Iterable[Any]) -> None:
        for name, value in zip(self._layout.names or (), values, strict=True):
            self[name] = value


class _Records(dict[int, Record]):
    """An array of records, each made on first use: a log has room for far more than it holds."""

    def __init__(self, layout: np.dtype[Any]) -> None:
        self._layout, (self._length,) = layout.base, layout.shape

    def __missing__(self, index: int) -> Record:
        return self.setdefault(index, Record(self._layout))

    def __setitem__(self, where: slice, rows: Iterable[Any]) -> None:  # type: ignore[override]
        for index, values in zip(range(self._length)[where], rows, strict=True):
            self[index].fill(values)


def _rows(array: np.ndarray[Any, Any]) -> Any:
    return array.data if array.ndim == 1 else [*map(_rows, array)]


new_record = Record
