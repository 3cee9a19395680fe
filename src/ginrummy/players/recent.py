"""A cache that threads can share, and that drops what was used longest ago."""

from collections import OrderedDict
from collections.abc import Callable
from threading import Lock
from typing import Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Recent(Generic[Key, Value]):
    """Stands in for `cachetools`, which a browser does not have."""

    def __init__(self, room: int, size_of: Callable[[Value], int] = lambda _: 1) -> None:
        self._room, self._size_of = room, size_of
        self._kept: OrderedDict[Key, Value] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Key) -> Value | None:
        with self._lock:
            if (value := self._kept.get(key)) is not None:
                self._kept.move_to_end(key)
            return value

    def keep(self, key: Key, value: Value) -> Value:
        with self._lock:
            if key in self._kept:
                self._room += self._size_of(self._kept.pop(key))
            self._kept[key] = value
            self._room -= self._size_of(value)
            while self._room < 0:
                self._room += self._size_of(self._kept.popitem(last=False)[1])
        return value
