"""Links to finished hands."""

from typing import TypedDict

from fastapi import APIRouter, Response

from ginrummy.language import _
from ginrummy.server.errors import NotFound
from ginrummy.server.http.common import Asking, Done, answer
from ginrummy.server.http.links import Linker
from ginrummy.server.services import play, shares
from ginrummy.server.services.reports import reviews
from ginrummy.server.services.reports.lists import SharedHand, shared_hand
from ginrummy.server.store.shares import newest, withdraw
from ginrummy.table.shapes import MatchView
from ginrummy.table.view import view

router = APIRouter(prefix="/api")

MOST_LISTED = 100


class ShareLink(TypedDict):
    token: str
    url: str


class SharedHands(TypedDict):
    shares: list[SharedHand]


@router.post("/matches/{id}/hands/{n}/share", status_code=201)
async def share(by: Asking, links: Linker, id: str, n: int) -> ShareLink:
    """A link at which anyone can see a finished hand. Asking again gives the same link."""
    token = await by.run(shares.share, id, n)
    return {"token": token, "url": await links.url(f"/shared?token={token}")}


@router.get("/shares")
async def own_shares(by: Asking) -> SharedHands:
    """The visitor's latest links, newest first."""
    return {"shares": [*map(shared_hand, await by.run(newest, MOST_LISTED))]}


@router.get("/shared/{token}")
async def shared_review(by: Asking, token: str) -> reviews.HandReview:
    """The hand's review, for anyone. "You" is whoever shared it."""
    source = await by.services.threads.run(shares.source, by.services.db, token)
    return await by.coach.hand_review(*source)


@router.get("/shared/{token}/steps/{step}")
async def shared_advice(by: Asking, token: str, step: int) -> reviews.Advice:
    """Every move that was open at one of its decisions."""
    source = await by.services.threads.run(shares.source, by.services.db, token)
    return await by.coach.step_advice(*source, step)


@router.post("/shared/{token}/practice", status_code=201, response_model=MatchView)
async def play_shared(by: Asking, token: str) -> Response:
    """Play the same deal from the same seat, outside the statistics."""
    by.spend(by.rates.matches)
    return answer(view(await by.play(play.practise_shared, token)), 201)


@router.get("/shared/{token}/practice", response_model=MatchView | None)
async def played(by: Asking, token: str) -> Response:
    """The visitor's own go at that deal: the last finished, or else the last begun."""
    pov = await by.run(shares.practised, token)
    return answer(pov and view(pov))


@router.delete("/shared/{token}")
async def withdraw_link(by: Asking, token: str) -> Done:
    """Withdraw a link of the visitor's own."""
    if not await by.run(withdraw, token):
        raise NotFound(_("You have shared no hand at that link."))
    return {"detail": _("The link has been withdrawn.")}
