"""Ways to say no. Each message is for the person who asked."""

from typing import Any

from ginrummy.table.records import Pov


class Refusal(Exception):  # noqa: N818
    """A request that changed nothing."""

    def __reduce__(self) -> tuple[Any, ...]:
        """It can come from another process, whatever its `__init__` takes."""
        return Exception.__new__, (type(self), *self.args), vars(self)


class Invalid(Refusal):
    """The request makes no sense, or asks for an illegal move."""


class WrongMoment(Refusal):
    """The request would be fine at another time."""


class NotNow(WrongMoment):
    """A move or takeback that does not fit the match. `pov` is how the match stands."""

    def __init__(self, reason: str, pov: Pov) -> None:
        super().__init__(reason)
        self.pov = pov
