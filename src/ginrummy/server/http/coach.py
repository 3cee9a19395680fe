"""Hints, reviews, summaries and progress."""

import gzip
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from ginrummy.server.http.common import Asking, answer
from ginrummy.server.services.reports import reviews
from ginrummy.server.services.reports.progress import Progress
from ginrummy.server.services.reports.ratings import RATED_MATCHES
from ginrummy.server.services.reports.summaries import MatchSummary

router = APIRouter(prefix="/api")


@router.get("/matches/{id}/hint")
async def hint(by: Asking, id: str) -> reviews.Hint:
    """Every move now, the best first, and why. During a hand it marks the match `hinted`."""
    return await by.coach.hint(id)


@router.get("/matches/{id}/hands/{n}/review")
async def hand_review(by: Asking, id: str, n: int) -> reviews.HandReview:
    """A finished hand, step by step, with each unforced decision graded."""
    return await by.coach.hand_review(by.asker, id, n)


@router.get("/matches/{id}/hands/{n}/steps/{step}")
async def step_advice(by: Asking, id: str, n: int, step: int) -> reviews.Advice:
    """Every move that was open to the player after `step` events of a finished hand."""
    return await by.coach.step_advice(by.asker, id, n, step)


@router.get("/matches/{id}/review")
async def match_review(by: Asking, id: str) -> reviews.MatchReview:
    """The luck, the mistakes and the chance of winning, over the finished hands."""
    return await by.coach.match_review(id)


@router.get("/matches/{id}/summary")
async def summary(by: Asking, id: str) -> MatchSummary:
    """A match that is over: its result, luck and mistakes, and what it did to the rating."""
    return await by.coach.summary(id)


@router.get("/progress", response_model=Progress)
async def progress(
    request: Request,
    by: Asking,
    recent: Annotated[int, Query(ge=1, le=RATED_MATCHES)] = RATED_MATCHES,
) -> Response:
    """Rating, leaks, wins, endings and mistakes. Each call judges some `pending` hands.

    `mistakes` cover the `recent` latest matches, and `records` are as many, the most played.
    """
    whole = answer(await by.coach.progress(recent))
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return whole
    # It is short enough to pack here, and mostly the same terms over again.
    packed = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
    return Response(gzip.compress(whole.body, 1), 200, packed, whole.media_type)
