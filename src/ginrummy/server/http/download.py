"""All of a visitor's data as one file, written a little at a time."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from datetime import date
from functools import partial
from typing import Any, Literal, TypeVar, cast

from pydantic_core import to_json
from typing_extensions import TypedDict

from ginrummy.coach.leaks import Leak
from ginrummy.rules.export import DOWNLOAD_FORMAT, DOWNLOAD_VERSION
from ginrummy.server.errors import NotFound, Unavailable
from ginrummy.server.http import ratings
from ginrummy.server.http.common import timestamp
from ginrummy.server.http.exports import Export
from ginrummy.server.http.puzzle_shapes import KeptAnswer, KeptPuzzle, kept_answer, kept_puzzle
from ginrummy.server.http.shapes import InviteView, MatchView
from ginrummy.server.http.shares import SharedHand, shared_hand
from ginrummy.server.http.views import invite_view, view
from ginrummy.server.services import Services
from ginrummy.server.services.queues import WorkQueue
from ginrummy.server.services.visitors import KeptMatch
from ginrummy.server.store.aids import AidKind
from ginrummy.server.store.history import Listed
from ginrummy.server.store.puzzles import Key

T = TypeVar("T")

PATIENCE_SECONDS = 30


class KeptReview(TypedDict):
    hand: int
    decisions: int
    loss: float
    luck: float
    chances: list[float]


class KeptAid(TypedDict):
    hand: int
    step: int
    kind: AidKind


class KeptMistake(TypedDict):
    hand: int
    step: int
    kind: Leak
    loss: float
    aided: bool


class DownloadedMatch(TypedDict):
    id: str
    started_at: str
    played_at: str
    view: MatchView
    export: Export | None
    reviews: list[KeptReview]
    aids: list[KeptAid]
    mistakes: list[KeptMistake]
    shares: list[SharedHand]


class AboutVisitor(ratings.Rated):
    ratings: list[ratings.PastRating]
    leaks: list[ratings.LeakCost]
    streak: int
    settings: dict[str, Any]


class Download(AboutVisitor):
    format: Literal["ginrummy-visitor"]
    version: int
    matches: list[DownloadedMatch]
    invites: list[InviteView]  # that nobody has joined by
    puzzle_answers: list[KeptAnswer]
    own_puzzles: list[KeptPuzzle]
    complete: bool  # false if the data was deleted while this was being written


def _described(kept: KeptMatch) -> DownloadedMatch:
    return {
        "id": kept.listed.id,
        "started_at": timestamp(kept.listed.started_at),
        "played_at": timestamp(kept.listed.played_at),
        "view": view(kept.pov),
        "export": cast(Export | None, kept.export),
        "reviews": [cast(KeptReview, {"hand": n, **s._asdict()}) for n, s in kept.reviews.items()],
        "aids": [cast(KeptAid, aid._asdict()) for aid in kept.aids],
        "mistakes": [
            cast(KeptMistake, {"hand": number, **mistake._asdict()})
            for number, hand in kept.judged.items()
            for mistake in hand.mistakes
        ],
        "shares": list(map(shared_hand, kept.shares)),
    }


async def parts(
    services: Services, asker: str, page: list[Listed], today: date
) -> AsyncIterator[bytes]:
    """The text of a `Download`, from the first page of the visitor's matches."""
    queue, puzzles = services.review_queue, services.puzzles
    lists = {
        "matches": _matches(services, asker, page),
        "invites": _rows(queue, partial(services.invites.unused_page, asker), invite_view),
        "puzzle_answers": _rows(queue, partial(puzzles.answers_page, asker), kept_answer),
        "own_puzzles": _rows(queue, partial(puzzles.own_page, asker), kept_puzzle),
    }
    is_known = partial(queue.run, services.visitors.is_known, asker)
    was_known = bool(page) or await _patiently(is_known)

    before, whole = f'{{"format":"{DOWNLOAD_FORMAT}","version":{DOWNLOAD_VERSION}', True
    for name, entries in lists.items():
        yield f'{before},"{name}":['.encode()
        before, separator = "]", b"\n"
        try:
            async for entry in entries:
                yield separator + to_json(entry)
                separator = b",\n"
        except NotFound:
            whole = False
    about = await _about_visitor(services, asker, today)
    whole &= not was_known or await _patiently(is_known)
    yield b"],\n" + to_json({**about, "complete": whole}).removeprefix(b"{") + b"\n"


async def _about_visitor(services: Services, asker: str, today: date) -> AboutVisitor:
    queue = services.review_queue
    pending = None
    # Each report judges some more hands, unless the engine is not there.
    while True:
        report = await _patiently(lambda: queue.run_sliced(services.progress.report(asker, 1)))
        if report.pending in (0, pending):
            break
        pending = report.pending
    puzzles = await _patiently(lambda: queue.run_sliced(services.puzzles.overview(asker, today)))
    return {
        **ratings.rated(report.rating, report.decisions_needed, report.pending),
        "ratings": [ratings.past_rating(*point) for point in report.chart],
        "leaks": [ratings.leak(*cost) for cost in report.leaks.costs],
        "streak": puzzles.streak,
        "settings": await _patiently(partial(queue.run, services.visitors.settings, asker)),
    }


async def _matches(services: Services, asker: str, page: list[Listed]) -> AsyncIterator[object]:
    queue, visitors = services.review_queue, services.visitors

    async def read(listed: Listed) -> KeptMatch:
        return await queue.run_sliced(visitors.kept(asker, listed))

    while page:
        for listed in page:
            yield _described(await _patiently(partial(read, listed)))
        page = await _patiently(partial(queue.run, visitors.matches, asker, page[-1]))


async def _rows(
    queue: WorkQueue, read: Callable[[Key], list[tuple[Key, T]]], shape: Callable[[T], object]
) -> AsyncIterator[object]:
    def page_after(key: Key) -> list[tuple[Key, object]]:
        return [(place, shape(row)) for place, row in read(key)]

    after: Key = ()
    while page := await _patiently(partial(queue.run, page_after, after)):
        after = page[-1][0]
        for _, entry in page:
            yield entry


async def _patiently(attempt: Callable[[], Awaitable[T]]) -> T:
    """The download has begun, so a refusal could only cut it short."""
    for _ in range(PATIENCE_SECONDS):
        try:
            return await attempt()
        except Unavailable:
            await asyncio.sleep(1)
    return await attempt()
