"""Links to finished hands."""

from fastapi import FastAPI, Request, Response
from typing_extensions import TypedDict

from ginrummy.server.http import reviews
from ginrummy.server.http.common import answer, asker, caller, timestamp
from ginrummy.server.http.links import Links
from ginrummy.server.http.rates import Rates
from ginrummy.server.http.shapes import Done, MatchView
from ginrummy.server.http.views import view
from ginrummy.server.services import Services
from ginrummy.server.store.shares import Share


class ShareLink(TypedDict):
    token: str
    url: str


class SharedHand(TypedDict):
    token: str
    match: str
    hand: int
    shared_at: str


class SharedHands(TypedDict):
    shares: list[SharedHand]


def shared_hand(share: Share) -> SharedHand:
    token, match, hand, time = share
    return {"token": token, "match": match, "hand": hand, "shared_at": timestamp(time)}


def add_routes(app: FastAPI, services: Services, rates: Rates, links: Links) -> None:
    shares, run = services.shares, services.play_queue.run

    @app.post("/api/matches/{id}/hands/{n}/share", status_code=201)
    async def share(request: Request, id: str, n: int) -> ShareLink:
        """A link at which anyone can see a finished hand. Asking again gives the same link."""
        token = await run(shares.share, asker(request), id, n)
        return {"token": token, "url": await links.url(request, f"/shared?token={token}")}

    @app.get("/api/shares")
    async def own_shares(request: Request) -> SharedHands:
        """The visitor's latest links, newest first."""
        return {"shares": [*map(shared_hand, await run(shares.listed, asker(request)))]}

    @app.get("/api/shared/{token}")
    async def shared_review(token: str) -> reviews.HandReview:
        """The hand's review, for anyone. "You" is whoever shared it."""
        return await services.review_queue.run_sliced(reviews.hand_review(shares.review(token)))

    @app.get("/api/shared/{token}/steps/{step}")
    async def shared_advice(token: str, step: int) -> reviews.Advice:
        """Every move that was open at one of its decisions."""
        return await services.review_queue.run(
            lambda: reviews.advice(services.reviews.advice(shares.hand(token), step))
        )

    @app.post("/api/shared/{token}/practice", status_code=201, response_model=MatchView)
    async def play_shared(request: Request, token: str) -> Response:
        """Play the same deal from the same seat, outside the statistics."""
        rates.matches.spend(caller(request).limited)
        return answer(view(await run(shares.practise, asker(request), token)), 201)

    @app.get("/api/shared/{token}/practice", response_model=MatchView | None)
    async def played(request: Request, token: str) -> Response:
        """The visitor's own go at that deal: the last finished, or else the last begun."""
        pov = await run(shares.practised, asker(request), token)
        return answer(pov and view(pov))

    @app.delete("/api/shared/{token}")
    async def withdraw(request: Request, token: str) -> Done:
        """Withdraw a link of the visitor's own."""
        await run(shares.withdraw, asker(request), token)
        return {"detail": "The link has been withdrawn."}
