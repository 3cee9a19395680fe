"""The server's own ways to say no, beside the table's. `http/errors.py` gives each its status."""

from ginrummy.language import _
from ginrummy.table.errors import Refusal


class SetupError(Exception):
    """The server, or an operator's command, cannot start."""


class NotFound(Refusal):
    """No such thing, or it is someone else's."""


class TooMany(Refusal):
    """The asker has too many requests under way."""


class TooLarge(Refusal):
    """It holds more than the server will work through."""


class Unavailable(Refusal):
    """The server cannot do it just now; the same request may be sent again."""


class WarmingUp(Unavailable):
    def __init__(self) -> None:
        super().__init__(_("The engine is warming up; that takes a few seconds."))


class EngineBroken(Refusal):
    def __init__(self) -> None:
        super().__init__(_("The engine could not be loaded; the server's log says why."))
