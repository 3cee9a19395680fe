"""What every group of routes needs."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated, Any, TypedDict, TypeVar, TypeVarTuple

from fastapi import Depends, Request, Response
from pydantic import BaseModel, ConfigDict, Field
from pydantic_core import to_json

from ginrummy.server.http.cookie import Cookies
from ginrummy.server.http.rates import Limit, Rates
from ginrummy.server.services import Services, stakes
from ginrummy.server.services.coaching import Coaching
from ginrummy.server.services.pool import Client, Purpose
from ginrummy.server.store.database import Database

T = TypeVar("T")
Args = TypeVarTuple("Args")

Name = Annotated[str, Field(description="At most 24 characters, not counting spare spaces.")]
Nonce = Annotated[str, Field(max_length=256, pattern=r"^[^\x00-\x1f\x7f]*$")]


class Body(BaseModel):
    """A request's JSON. Types are not coerced, and unknown keys are ignored."""

    model_config = ConfigDict(strict=True)


class Done(TypedDict):
    detail: str


@dataclass(slots=True)
class Caller:
    """Who sent a request, and the worker that has it."""

    services: Services
    rates: Rates
    asker: str  # the hash of the cookie; empty if there is none
    address: str
    exempt: bool
    local: bool  # on the server's own machine
    cookies: Cookies
    hung_up: Callable[[], Awaitable[bool]]
    deleted: bool = False  # so a success removes the cookies, and does not renew them

    @property
    def limited(self) -> str | None:
        """Whom the rates count this request against, if anyone."""
        return None if self.exempt else self.address

    @property
    def coach(self) -> Coaching:
        return Coaching(self.services, self.asker, self._client(Purpose.COACH))

    def _client(self, purpose: Purpose) -> Client:
        known = self.asker and (self.cookies.sent or self.exempt)  # a new cookie gets no new share
        return Client(self.asker if known else self.address, self.limited, self.hung_up, purpose)

    def spend(self, limit: Limit) -> None:
        limit.spend(self.limited)

    async def run(self, work: Callable[[Database, str, *Args], T], *args: *Args) -> T:
        """Short work on the asker's data."""
        return await self.services.threads.run(work, self.services.db, self.asker, *args)

    async def play(self, work: Callable[[Services, str, *Args], T], *args: *Args) -> T:
        """The same, for what needs more than the database, and in which the computer may move."""
        while True:
            try:
                return await self.services.threads.run(work, self.services, self.asker, *args)
            except stakes.Unsolved as unsolved:
                sheet, client = unsolved.sheet, self._client(Purpose.PLAY)
                stakes.keep(sheet, await self.services.pool.run(client, stakes.solve, sheet))


async def caller_of(request: Request) -> Caller:
    found: Caller = request.scope["caller"]
    return found


Asking = Annotated[Caller, Depends(caller_of)]


def answer(content: Any, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    """JSON that mypy has checked already, so FastAPI need not validate it on every request."""
    return Response(to_json(content), status, headers, "application/json")


def attachment(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"'}
