"""One request's dealings with the pool: it asks a piece at a time, and stores what comes back.

Others get their turn between two pieces, and a client that has hung up gets no more.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar, TypeVarTuple

from ginrummy.coach.analysis import assumed
from ginrummy.coach.leaks import Leak
from ginrummy.language import _
from ginrummy.server.errors import NotFound, Unavailable
from ginrummy.server.services import Services, analysing, history, own_puzzles
from ginrummy.server.services.analysing import Due
from ginrummy.server.services.nesting import require_shallow
from ginrummy.server.services.opponents import ENGINE_LEVEL
from ginrummy.server.services.pool import Client
from ginrummy.server.services.reports import exports, progress, reviews, summaries
from ginrummy.server.services.reports.ratings import RATED_MATCHES
from ginrummy.server.store import analyses, matches, puzzles
from ginrummy.server.store.database import Database
from ginrummy.server.store.errors import DatabaseDown
from ginrummy.server.store.history import Place
from ginrummy.table.errors import WrongMoment
from ginrummy.table.records import Pov

T = TypeVar("T")
Args = TypeVarTuple("Args")

HANDS_A_PIECE = 5  # to judge, which takes as long as reviewing one
PIECES_A_REQUEST = 8  # of a backlog; the rest are `pending`


class Coaching:
    def __init__(self, services: Services, asker: str, client: Client) -> None:
        self._db, self._asker, self._client = services.db, asker, client
        self._pool, self._threads = services.pool, services.threads
        self._opponents = services.opponents

    async def compute(self, job: Callable[[*Args], T], *args: *Args) -> T:
        self._db.require_sound()
        try:
            return await self._pool.run(self._client, job, *args)
        except DatabaseDown as failure:
            raise self._db.fail(failure.cause, failure.code) from None

    async def read(self, job: Callable[[Database, str, *Args], T], *args: *Args) -> T:
        """A job on the asker's data."""
        return await self.compute(job, self._db, self._asker, *args)

    async def with_engine(self, job: Callable[[*Args], T], *args: *Args) -> T:
        await self._opponents.caught_up()
        self._opponents.require_engine()
        return await self.compute(job, *args)

    async def hint(self, match_id: str) -> reviews.Hint:
        pov = await self._threads.run(history.match, self._db, self._asker, match_id)
        if reason := pov.hint_refusal:
            raise WrongMoment(reason)
        advice = await self.with_engine(reviews.advice, pov.match.view(pov.seat), str(pov.level))
        in_play = pov.match.hand.result is None
        if in_play and not await self._threads.run(matches.mark_hinted, self._db, pov.table):
            raise WrongMoment(_("The match moved on before the hint was ready."))
        best = advice["options"][0]
        return {"move": best["move"], "reasons": best["reasons"], **advice}

    async def position(
        self, described: Mapping[str, Any], level: str | None
    ) -> reviews.PositionAdvice:
        """An impossible one is refused even while the engine loads."""
        for field, value in described.items():
            require_shallow(field, value)
        view, ordered = await self.compute(reviews.position, described)
        advice = await self.with_engine(reviews.advice, view, level or ENGINE_LEVEL, ordered)
        return {**advice, **assumed(view)}

    async def hand_review(self, owner: str, match_id: str, number: int) -> reviews.HandReview:
        await self._find_before_warm(history.finished_hand, owner, match_id, number)
        review, new = await self.with_engine(reviews.hand_review, self._db, owner, match_id, number)
        if new:
            await self._threads.run(analyses.save, self._db, [new])
        return review

    async def step_advice(self, owner: str, match_id: str, hand: int, step: int) -> reviews.Advice:
        await self._find_before_warm(history.finished_hand, owner, match_id, hand)
        return await self.with_engine(reviews.step_advice, self._db, owner, match_id, hand, step)

    async def match_review(self, match_id: str) -> reviews.MatchReview:
        await self._find_before_warm(history.match, self._asker, match_id)
        while True:
            found = await self.with_engine(reviews.match_review, self._db, self._asker, match_id)
            if not isinstance(found, list):
                return found
            for hand in found:
                await self._analyse([hand])

    async def summary(self, match_id: str) -> summaries.MatchSummary:
        pov, start = await self.read(summaries.finished_match, match_id)
        review = await self.match_review(match_id)
        await self._catch_up(RATED_MATCHES, start)
        return await self.read(summaries.summary, pov, start, review)

    async def progress(self, recent: int) -> progress.Progress:
        await self._opponents.caught_up()
        if ready := self._opponents.engine_ready:
            await self._catch_up(RATED_MATCHES)
        return await self.read(progress.progress, ready, recent)

    async def own_puzzle(self, theme: Leak | None) -> puzzles.OwnPuzzle | None:
        """One that has come back, or else a new one. Unavailable if it is too soon to say."""
        own = await self._threads.run(puzzles.soonest, self._db, self._asker, theme)
        if own and own_puzzles.is_due(own):
            return own
        await self._catch_up(own_puzzles.MATCHES)
        untried, more = await self.read(own_puzzles.untried, theme)
        for mistake in untried:
            try:
                own = await self.read(own_puzzles.make, *mistake)
            except NotFound:  # deleted meanwhile
                return None
            await self._threads.run(puzzles.save_own, self._db, self._asker, own)
            if own.puzzle:
                return own
        if more:
            raise Unavailable(_("Your latest matches are still being looked through."))
        return None

    async def export(self, pov: Pov) -> exports.Export:
        document = exports.heading(pov)
        for first in range(1, pov.finished_hands + 1, exports.HANDS_A_PIECE):
            document["hands"] += await self.compute(exports.hands, self._db, pov, first)
        return document

    async def _find_before_warm(self, find: Callable[[Database, *Args], Pov], *args: *Args) -> None:
        """So that nobody is told to wait for the engine, for a hand that is not there."""
        if not self._opponents.engine_ready:
            await self._threads.run(find, self._db, *args)

    async def _catch_up(self, most: int, before: Place | None = None) -> None:
        """Analyse some of the hands of so many matches, the newest first."""
        due = await self.with_engine(analysing.due, self._db, self._asker, most, before)
        for _piece in range(PIECES_A_REQUEST):
            size = 1 if any(hand.review for hand in due[:HANDS_A_PIECE]) else HANDS_A_PIECE
            if due:
                await self._analyse(due[:size])
            del due[:size]

    async def _analyse(self, hands: Sequence[Due]) -> None:
        if made := await self.read(analysing.analyse, hands):
            await self._threads.run(analyses.save, self._db, made)
