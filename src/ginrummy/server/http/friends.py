"""Links to a match between friends, and the list of those that are open."""

from typing import TypedDict

from fastapi import APIRouter, Response

from ginrummy.rules.shuffle import commitment
from ginrummy.server.http.common import Asking, Body, Name, Nonce, answer
from ginrummy.server.http.guard import require_cookie
from ginrummy.server.http.links import Link, Linker, Origin
from ginrummy.server.services import invites
from ginrummy.server.services.reports import lists
from ginrummy.server.store import friends
from ginrummy.table.shapes import House, InviteView, MatchView
from ginrummy.table.view import any_view

router = APIRouter(prefix="/api")

_FEW = 3  # open matches, which cost no more to describe than a move


class Join(Body):
    name: Name | None = None
    nonce: Nonce | None = None


class Invitation(TypedDict):
    rules: str
    house: House
    name: str | None  # the host's
    commitment: str
    full: bool
    match: str | None  # its id, for whoever has a seat in it


class OpenMatches(TypedDict):
    matches: list[lists.OpenMatch]
    expecting: bool  # whether a friend could change this list, if only by asking for a rematch


@router.get("/invites/{token}")
async def invitation(by: Asking, token: str) -> Invitation:
    """What a link offers. It takes no seat."""
    invite, used, seated = await by.run(invites.find, token)
    return {
        "rules": invite.rules.name,
        "house": invite.rules.terms,
        "name": invite.name,
        "commitment": commitment(invite.seed),
        "full": used,
        "match": invite.match if seated else None,
    }


@router.post("/invites/{token}", response_model=MatchView | InviteView)
async def join(by: Asking, token: str, body: Join | None = None) -> Response:
    """Take the free seat, and be dealt in. Whoever has a seat already gets their own view."""
    require_cookie(by.cookies)
    name, nonce = (body.name, body.nonce) if body else (None, None)
    return answer(any_view(await by.play(invites.join, token, name, nonce or "")))


@router.get("/invites/{token}/link")
async def invite_link(by: Asking, links: Linker, token: str, origin: Origin = None) -> Link:
    """The address to send, and its QR code. `origin` is where the asker sees this server."""
    await by.run(invites.find, token)
    return await links.to(f"/join?invite={token}", origin)


@router.get("/friends")
async def open_matches(by: Asking) -> OpenMatches:
    """The visitor's open matches against friends, the last played first."""
    listed, has_played = await by.run(friends.open_matches)
    run = by.run if len(listed) <= _FEW else by.coach.read
    found = await run(lists.open_matches, listed) if listed else []
    return {"matches": found, "expecting": bool(found) or has_played}
