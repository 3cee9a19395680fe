"""Ways to say no. Each message is one sentence for the person who asked."""


class SetupError(Exception):
    """The server, or an operator's command, cannot start."""


class Refusal(Exception):  # noqa: N818
    """A request that changed nothing. `http/errors.py` gives each kind its status."""


class NotFound(Refusal):
    """No such thing, or it is someone else's."""


class Invalid(Refusal):
    """The request makes no sense, or asks for an illegal move."""


class WrongMoment(Refusal):
    """The request would be fine at another time."""


class TooMany(Refusal):
    """The asker has too many requests under way."""


class Unavailable(Refusal):
    """The server cannot do it just now; the same request may be sent again."""


class WarmingUp(Unavailable):
    def __init__(self) -> None:
        super().__init__("The engine is warming up; that takes a few seconds.")


class EngineBroken(Refusal):
    def __init__(self) -> None:
        super().__init__("The engine could not be loaded; the server's log says why.")
