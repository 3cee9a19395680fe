"""Links to a match between friends, and the list of those that are open."""

from typing import Annotated, Literal

from fastapi import FastAPI, Query, Request, Response
from typing_extensions import TypedDict

from ginrummy.rules.shuffle import commitment
from ginrummy.server.http.common import Body, Name, Nonce, answer, asker, timestamp
from ginrummy.server.http.links import ORIGIN, InviteLink, link
from ginrummy.server.http.seats import sides
from ginrummy.server.http.shapes import House, InviteView, MatchView, Scores
from ginrummy.server.http.views import any_view
from ginrummy.server.services import Services
from ginrummy.server.settings import Settings
from ginrummy.server.store.records import Invite, Pov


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
    news: Literal["over", "rematch"] | None  # what the friend has done since the visitor looked
    invite: str | None
    played_at: str


class OpenMatches(TypedDict):
    matches: list[OpenMatch]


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
        "invite": None,
        "played_at": timestamp(played_at),
    }
    if isinstance(match, Invite):
        return {**listed, "invite": match.token}
    if match.match.winner is not None:
        listed["news"] = "over" if match.stored.nonces[1 - match.seat] is None else "rematch"
    return {
        **listed,
        "name": match.names[1 - match.seat],
        "scores": sides(match.match.scores, match),
        "turn": bool(match.legal_moves),
    }


def add_routes(app: FastAPI, services: Services, settings: Settings) -> None:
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
        name, nonce = (body.name, body.nonce) if body else (None, None)
        return answer(any_view(await run(invites.join, asker(request), token, name, nonce or "")))

    @app.get("/api/invites/{token}/link")
    async def invite_link(
        request: Request, token: str, origin: Annotated[str | None, Query(pattern=ORIGIN)] = None
    ) -> InviteLink:
        """The address to send, and its QR code. `origin` is where the asker sees this server."""
        await run(invites.find, asker(request), token)
        origin = origin or str(request.base_url).rstrip("/")
        return await run(link, origin, f"/join?invite={token}", settings.listening)

    @app.get("/api/friends")
    async def open_matches(request: Request) -> OpenMatches:
        """The visitor's open matches against friends, the last played first."""
        found = await run(invites.open_matches, asker(request))
        return {"matches": [_open_match(*match) for match in found]}
