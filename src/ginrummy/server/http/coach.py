"""Hints and reviews."""

from fastapi import FastAPI, Request

from ginrummy.server.http import reviews
from ginrummy.server.http.common import asker
from ginrummy.server.services import Services


def add_routes(app: FastAPI, services: Services) -> None:
    coach = services.reviews

    @app.get("/api/matches/{id}/hint")
    async def hint(request: Request, id: str) -> reviews.Hint:
        """Every move now, the best first, and why. During a hand it marks the match `hinted`."""
        return await services.play_queue.run(lambda: reviews.hint(coach.hint(asker(request), id)))

    @app.get("/api/matches/{id}/hands/{n}/review")
    async def hand_review(request: Request, id: str, n: int) -> reviews.HandReview:
        """A finished hand, step by step, with each unforced decision graded."""
        reviewing = reviews.hand_review(coach.hand(asker(request), id, n))
        return await services.review_queue.run_sliced(reviewing)

    @app.get("/api/matches/{id}/hands/{n}/steps/{step}")
    async def step_advice(request: Request, id: str, n: int, step: int) -> reviews.Advice:
        """Every move that was open to the player after `step` events of a finished hand."""

        def advice() -> reviews.Advice:
            pov = services.history.finished_hand(asker(request), id, n)
            return reviews.advice(coach.advice(pov, step))

        return await services.review_queue.run(advice)

    @app.get("/api/matches/{id}/review")
    async def match_review(request: Request, id: str) -> reviews.MatchReview:
        """The luck, the mistakes and the chance of winning, over the finished hands."""
        found = await services.review_queue.run_sliced(coach.match(asker(request), id))
        return reviews.match_review(found)
