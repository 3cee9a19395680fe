"""Starting matches and making moves."""

from typing import Annotated, Any, Literal, TypedDict, cast

from fastapi import APIRouter, Request, Response
from pydantic import Field

from ginrummy.language import _
from ginrummy.players.levels import LEVELS, Level, described
from ginrummy.server.http.common import Asking, Body, Caller, Name, Nonce, answer, caller_of
from ginrummy.server.http.errors import Problem
from ginrummy.server.http.guard import require_cookie
from ginrummy.server.http.rules import RulesChoice
from ginrummy.server.http.waiting import until_change
from ginrummy.server.runtime.fetch import fetched
from ginrummy.server.services import history, invites, play
from ginrummy.server.services.waits import Wait
from ginrummy.table.errors import Invalid
from ginrummy.table.friends import RESIGN
from ginrummy.table.play import MoveRequest
from ginrummy.table.records import Invite, Pov
from ginrummy.table.shapes import House, InviteView, MatchView
from ginrummy.table.view import any_view, invite_view, view

router = APIRouter(prefix="/api")


class RefusedView(MatchView, Problem):
    """Why a move or takeback was not made, and how the match stands."""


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
    offline: bool  # whether the game can be kept on a device


def _own(by: Caller, tab: str | None) -> str | None:
    """Two friends' programs may well choose the same name."""
    return tab and by.asker[:8] + tab


def _choices(pov: Pov) -> Choices:
    rules = pov.match.rules
    return {"rules": rules.name, "house": rules.terms, "level": cast(str, pov.level)}


@router.post("/matches/{id}/moves", response_model=_AnyView, responses=_OR_REFUSED)
async def move(request: Request, id: str, body: NewMove) -> Response:
    """Make a move, and get the view after the computer's answer."""
    by = await caller_of(request)  # as a dependency, it would add a twentieth to a move
    require_cookie(by.cookies)
    asked = MoveRequest(body.seq, body.move, body.melds, body.nonce or "")
    try:
        return answer(view(await by.play(play.move, id, asked, _own(by, body.tab) or "")))
    except history.NotJoined as waiting:
        if body.move.strip() != RESIGN:
            raise Invalid(str(waiting)) from None
        if not await by.run(invites.withdraw, waiting.invite):
            return await move(request, id, body)
        return answer({**invite_view(waiting.invite), "seq": 1, "invite": None})


@router.post("/matches/{id}/takeback", response_model=MatchView, responses=_OR_REFUSED)
async def take_back(by: Asking, id: str, body: Takeback) -> Response:
    """Go back to before the player's last move in this hand."""
    return answer(view(await by.play(play.take_back, id, body.seq)))


@router.get("/matches/{id}", response_model=_AnyView)
async def match(
    request: Request,
    by: Asking,
    id: str,
    after: int | None = None,
    present: bool | None = None,
    tab: Tab | None = None,
) -> Response:
    """A match as it stands. Against a friend, `after` waits up to 25 s for a higher `seq`."""
    found: Pov | Invite | None = None
    if after is not None:
        found = await until_change(by, request, Wait(by.asker, id, after, present, _own(by, tab)))
    if found is None:
        found = await by.run(history.any_match, id)
    if isinstance(found, Pov) and found.end_is_news:
        await by.run(invites.mark_seen, found)
    return answer(any_view(found))


@router.post("/commitments", status_code=201)
async def commit(by: Asking) -> Commitment:
    """The hash of a secret seed, for one new match."""
    by.spend(by.rates.commitments)
    return {"commitment": await by.play(play.commit)}


@router.post("/matches", status_code=201, response_model=_AnyView)
async def new_match(by: Asking, body: NewMatch) -> Response:
    """Deal a new match against a level, or make the link to one against a friend."""
    rules, promised, nonce = body.chosen(), body.commitment, body.nonce or ""
    if body.opponent == "friend":
        if promised:  # which came with a cookie
            require_cookie(by.cookies)
        by.spend(by.rates.matches)
        invited = await by.play(invites.create, rules, body.name, promised, nonce)
        return answer(any_view(invited), 201)
    if not body.level:
        raise Invalid(_("{field}: this is required.", field="level"))
    by.spend(by.rates.matches)
    return answer(view(await by.play(play.start, rules, body.level, promised, nonce)), 201)


@router.post("/matches/{id}/hands/{n}/practice", status_code=201, response_model=MatchView)
async def practice(by: Asking, id: str, n: int, body: NewPractice) -> Response:
    """Play a finished hand again, from any step and either seat, outside the statistics."""
    by.spend(by.rates.matches)
    return answer(view(await by.play(play.practise, id, n, body.step, body.swap)), 201)


@router.get("/table", response_model=Welcome)
async def welcome(by: Asking) -> Response:
    """What the page needs on opening: the match in progress and the choices for a new one."""
    pov = await by.run(history.latest) if by.asker else None
    content: Welcome = {
        "match": view(pov) if pov and pov.match.winner is None else None,
        "latest": pov.table.id if pov else None,
        "last": _choices(pov) if pov else None,
        "levels": described(),
        "engine_ready": by.services.opponents.engine_ready,
        "offline": fetched(by.services.settings.runtime) is not None,
    }
    return answer(content)
