"""What a process remembers of its latest matches. Another may have changed any of it since."""

from threading import Lock
from typing import Generic, NamedTuple, TypeVar

from cachetools import LRUCache

from ginrummy.table.records import Friend

T = TypeVar("T")

REMEMBERED_MATCHES = 2048


class Seated(NamedTuple):
    """What one query tells a visitor about their match, without a replay."""

    match: str
    seq: int
    hinted: bool
    restored_at: float
    seat: int
    latest: str  # of the seat's device, the match that was last dealt or played
    friends: tuple[Friend, ...]
    offline: bool


class Memory(Generic[T]):
    def __init__(self) -> None:
        self._kept: LRUCache[str, T] = LRUCache(REMEMBERED_MATCHES)
        self._lock = Lock()

    def keep(self, key: str, value: T) -> T:
        with self._lock:
            self._kept[key] = value
        return value

    def recall(self, key: str) -> T | None:
        with self._lock:
            return self._kept.get(key)
