"""Starting matches and making moves."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, Literal, cast

from fastapi import FastAPI, Request, Response
from pydantic import Field
from typing_extensions import TypedDict

from ginrummy.players.levels import LEVELS
from ginrummy.server.errors import Invalid
from ginrummy.server.http.common import Body, Name, Nonce, answer, asker, caller
from ginrummy.server.http.guard import require_cookie
from ginrummy.server.http.rates import Rates
from ginrummy.server.http.rules import RulesChoice
from ginrummy.server.http.shapes import House, InviteView, MatchView, RefusedView
from ginrummy.server.http.views import any_view, invite_view, view
from ginrummy.server.http.waiting import until_change
from ginrummy.server.services import Services
from ginrummy.server.services.friends import RESIGN
from ginrummy.server.services.history import NotJoined
from ginrummy.server.services.play import MoveRequest
from ginrummy.server.services.waits import Wait
from ginrummy.server.store.records import Invite, Pov

Tab = Annotated[str, Field(pattern="^[0-9A-Za-z]{1,32}$")]
_AnyView = MatchView | InviteView
_OR_REFUSED: dict[int | str, dict[str, Any]] = {409: {"model": RefusedView | InviteView}}


class NewMatch(RulesChoice):
    level: Literal[*LEVELS] | None = None  # type: ignore[valid-type]
    opponent: Literal["computer", "friend"] = "computer"
    name: Name | None = None
    commitment: Annotated[str, Field(pattern="^[0-9a-f]{64}$")] | None = None
    nonce: Nonce | None = None


class NewMove(Body):
    seq: int
    move: Annotated[str, Field(examples=["stock", "discard 7h"])]
    melds: list[list[str]] | None = None
    nonce: Nonce | None = None
    tab: Tab | None = None


class Takeback(Body):
    seq: int


class NewPractice(Body):
    step: Annotated[int, Field(ge=0)] = 0
    swap: bool = False


class Commitment(TypedDict):
    commitment: str


class Level(TypedDict):
    name: str
    description: str


class Choices(TypedDict):
    rules: str
    house: House
    level: str


class Welcome(TypedDict):
    match: MatchView | None
    latest: str | None
    last: Choices | None
    levels: list[Level]
    engine_ready: bool


def _own(request: Request, tab: str | None) -> str | None:
    """Two friends' programs may well choose the same name."""
    return tab and asker(request)[:8] + tab


def _choices(pov: Pov) -> Choices:
    rules = pov.match.rules
    return {"rules": rules.name, "house": rules.terms, "level": cast(str, pov.level)}


def add_routes(app: FastAPI, services: Services, rates: Rates) -> None:
    play, history, run = services.play, services.history, services.play_queue.run
    invites = services.invites

    @app.post("/api/matches/{id}/moves", response_model=_AnyView, responses=_OR_REFUSED)
    async def move(request: Request, id: str, body: NewMove) -> Response:
        """Make a move, and get the view after the computer's answer."""
        require_cookie(request)
        asked = MoveRequest(body.move, body.melds, body.nonce or "", _own(request, body.tab) or "")
        try:
            return answer(view(await run(play.move, asker(request), id, body.seq, asked)))
        except NotJoined as waiting:
            if body.move.strip() != RESIGN:
                raise Invalid(str(waiting)) from None
            if not await run(invites.withdraw, waiting.invite):
                return await move(request, id, body)
            return answer({**invite_view(waiting.invite), "seq": 1, "invite": None})

    @app.post("/api/matches/{id}/takeback", response_model=MatchView, responses=_OR_REFUSED)
    async def take_back(request: Request, id: str, body: Takeback) -> Response:
        """Go back to before the player's last move in this hand."""
        return answer(view(await run(play.take_back, asker(request), id, body.seq)))

    @app.get("/api/matches/{id}", response_model=_AnyView)
    async def match(
        request: Request,
        id: str,
        after: int | None = None,
        present: bool | None = None,
        tab: Tab | None = None,
    ) -> Response:
        """A match as it stands. Against a friend, `after` waits up to 25 s for a higher `seq`."""
        found: Pov | Invite | None = None
        if after is not None:
            wait = Wait(asker(request), id, after, present, _own(request, tab))
            found = await until_change(services.waits, request, wait)
        if found is None:
            found = await run(invites.match, asker(request), id)
        if isinstance(found, Pov) and found.end_is_news:
            await run(invites.mark_seen, found)
        return answer(any_view(found))

    @app.post("/api/commitments", status_code=201)
    async def commit(request: Request) -> Commitment:
        """The hash of a secret seed, for one new match."""
        rates.commitments.spend(caller(request).limited)
        return {"commitment": await run(play.commit)}

    @app.post("/api/matches", status_code=201, response_model=_AnyView)
    async def new_match(request: Request, body: NewMatch) -> Response:
        """Deal a new match against a level, or make the link to one against a friend."""
        rules, nonce = body.chosen(), body.nonce or ""
        start: Callable[[str | None, str], Pov | Invite]
        if body.opponent == "friend":
            if body.commitment:  # which came with a cookie
                require_cookie(request)
            start = partial(invites.create, asker(request), rules, body.name)
        elif body.level:
            start = partial(play.start, asker(request), rules, body.level)
        else:
            raise Invalid("level: Field required.")
        rates.matches.spend(caller(request).limited)
        return answer(any_view(await run(start, body.commitment, nonce)), 201)

    @app.post("/api/matches/{id}/hands/{n}/practice", status_code=201, response_model=MatchView)
    async def practice(request: Request, id: str, n: int, body: NewPractice) -> Response:
        """Play a finished hand again, from any step and either seat, outside the statistics."""
        rates.matches.spend(caller(request).limited)
        pov = await run(play.practise, asker(request), id, n, body.step, body.swap)
        return answer(view(pov), 201)

    @app.get("/api/table", response_model=Welcome)
    async def welcome(request: Request) -> Response:
        """What the page needs on opening: the match in progress and the choices for a new one."""
        pov = await run(history.latest, asker(request)) if asker(request) else None
        content: Welcome = {
            "match": view(pov) if pov and pov.match.winner is None else None,
            "latest": pov.stored.id if pov else None,
            "last": _choices(pov) if pov else None,
            "levels": [{"name": name, "description": text} for name, text in LEVELS.items()],
            "engine_ready": services.opponents.engine_ready,
        }
        return answer(content)
