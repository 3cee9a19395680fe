"""Links to a match between friends, and the list of those that are open."""

from typing import Literal, cast

from fastapi import FastAPI, Request, Response
from typing_extensions import TypedDict

from ginrummy.rules.shuffle import commitment
from ginrummy.server.http.common import Body, Name, Nonce, answer, asker, timestamp
from ginrummy.server.http.guard import require_cookie
from ginrummy.server.http.links import Link, Links, Origin
from ginrummy.server.http.seats import sides
from ginrummy.server.http.shapes import House, InviteView, MatchView, Scores
from ginrummy.server.http.views import any_view
from ginrummy.server.services import Services
from ginrummy.server.store.records import Invite, Pov

News = Literal["over", "rematch", "decline", "withdraw"]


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


class OpenMatch(TypedDict):
    id: str
    name: str | None  # the friend's
    rules: str
    house: House
    scores: Scores | None
    turn: bool  # whether it waits for the visitor
    news: News | None  # what the friend has done
    asked: bool  # whether the visitor waits for the answer about a rematch
    invite: str | None
    played_at: str


class OpenMatches(TypedDict):
    matches: list[OpenMatch]
    expecting: bool  # whether a friend could change this list, if only by asking for a rematch


def _open_match(match: Pov | Invite, played_at: float) -> OpenMatch:
    rules = match.rules if isinstance(match, Invite) else match.match.rules
    listed: OpenMatch = {
        "id": match.match if isinstance(match, Invite) else match.stored.id,
        "name": None,
        "rules": rules.name,
        "house": rules.terms,
        "scores": None,
        "turn": False,
        "news": None,
        "asked": False,
        "invite": None,
        "played_at": timestamp(played_at),
    }
    if isinstance(match, Invite):
        return {**listed, "invite": match.token}
    asking, called_off = match.stored.rematch_asker, match.stored.called_off
    if asking == match.seat:
        listed["asked"] = True
    elif asking is not None:
        listed["news"] = "rematch"
    elif match.match.winner is not None:
        listed["news"] = cast(News, called_off.move) if called_off else "over"
    return {
        **listed,
        "name": match.names[1 - match.seat],
        "scores": sides(match.match.scores, match),
        "turn": bool(match.legal_moves),
    }


def add_routes(app: FastAPI, services: Services, links: Links) -> None:
    invites, run = services.invites, services.play_queue.run

    @app.get("/api/invites/{token}")
    async def invitation(request: Request, token: str) -> Invitation:
        """What a link offers. It takes no seat."""
        invite, used, seated = await run(invites.find, asker(request), token)
        return {
            "rules": invite.rules.name,
            "house": invite.rules.terms,
            "name": invite.name,
            "commitment": commitment(invite.seed),
            "full": used,
            "match": invite.match if seated else None,
        }

    @app.post("/api/invites/{token}", response_model=MatchView | InviteView)
    async def join(request: Request, token: str, body: Join | None = None) -> Response:
        """Take the free seat, and be dealt in. Whoever has a seat already gets their own view."""
        require_cookie(request)
        name, nonce = (body.name, body.nonce) if body else (None, None)
        return answer(any_view(await run(invites.join, asker(request), token, name, nonce or "")))

    @app.get("/api/invites/{token}/link")
    async def invite_link(request: Request, token: str, origin: Origin = None) -> Link:
        """The address to send, and its QR code. `origin` is where the asker sees this server."""
        await run(invites.find, asker(request), token)
        return await links.to(request, f"/join?invite={token}", origin)

    @app.get("/api/friends")
    async def open_matches(request: Request) -> OpenMatches:
        """The visitor's open matches against friends, the last played first."""

        def listing() -> OpenMatches:
            found = [_open_match(*match) for match in invites.open_matches(asker(request))]
            return {
                "matches": found,
                "expecting": bool(found) or invites.has_played(asker(request)),
            }

        return await run(listing)
