"""Ways to say no. Each message is one sentence for the person who asked."""

import json
from collections.abc import Mapping
from math import ceil

from starlette.responses import Response


class SetupError(Exception):
    """The server, or an operator's command, cannot start."""


class Refusal(Exception):  # noqa: N818
    """A request that changed nothing. `extra` goes into the answer beside `detail`."""

    def __init__(
        self,
        status: int,
        detail: str,
        *,
        retry_after: float | None = None,
        extra: Mapping[str, object] | None = None,
    ) -> None:
        super().__init__(detail)
        self.status = status
        self.detail = detail
        self.retry_after = retry_after
        self.extra = extra or {}

    def response(self) -> Response:
        wait = {} if self.retry_after is None else {"Retry-After": str(ceil(self.retry_after))}
        # ASCII, because a refusal may quote text that UTF-8 cannot encode.
        body = json.dumps({**self.extra, "detail": self.detail})
        return Response(body, self.status, wait, "application/json")


def no_such_match() -> Refusal:
    """The same for someone else's match as for none at all."""
    return Refusal(404, "You have no match with that id.")
