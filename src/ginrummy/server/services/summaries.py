"""The summary of a match that is over."""

from typing import NamedTuple

from ginrummy.coach.rating import Rating, suggested_level
from ginrummy.server.errors import WrongMoment
from ginrummy.server.services import ratings
from ginrummy.server.services.history import History
from ginrummy.server.services.judging import JudgedMatch, Judging
from ginrummy.server.services.queues import Sliced
from ginrummy.server.services.ratings import RATED_MATCHES, Course, Slip
from ginrummy.server.services.review import ReviewedMatch, Reviews
from ginrummy.server.store import history
from ginrummy.server.store.database import Database
from ginrummy.server.store.history import Place
from ginrummy.server.store.records import MatchKind

_LATELY = 50  # matches


class Summary(NamedTuple):
    reviewed: ReviewedMatch
    pending: int = 0  # hands, without which the rest is provisional
    before: Rating | None = None
    after: Rating | None = None
    decisions_needed: int = 0
    decision: Slip | None = None
    suggested_level: str | None = None


class Summaries:
    def __init__(self, db: Database, history: History, reviews: Reviews, judging: Judging) -> None:
        self._db, self._history, self._reviews, self._judging = db, history, reviews, judging

    def of_match(self, asker: str, match_id: str) -> Sliced[Summary]:
        pov = self._history.match(asker, match_id)
        if pov.stored.kind is MatchKind.PRACTICE:
            raise WrongMoment("A practice hand has a review, but no summary.")
        if pov.match.winner is None:
            raise WrongMoment("This match is still being played.")
        reviewed = yield from self._reviews.match(asker, match_id)
        start = self._start(asker, match_id)
        course = Course((yield from self._judging.latest(asker, RATED_MATCHES, start)))
        ids = [match.listed.id for match in course.matches]
        if match_id not in ids:  # it was over before a move, and so is not counted
            return Summary(reviewed)
        at = ids.index(match_id)
        before, after = course.ratings_after(at, at + 1)
        won, level = pov.match.winner == pov.seat, pov.level
        return Summary(
            reviewed=reviewed,
            pending=course.pending,
            before=before,
            after=after,
            decisions_needed=course.decisions_needed(at + 1),
            decision=self._most_worth_seeing(asker, course.matches[at]),
            suggested_level=suggested_level(after, level, won=won) if after and level else None,
        )

    def _start(self, asker: str, match_id: str) -> Place | None:
        """Where to read back from: the present, as progress does, unless the match is long past."""
        if any(match.id == match_id for match in history.newest(self._db, asker, None, _LATELY)):
            return None
        place = history.find(self._db, asker, match_id)
        return place and (place[0], f"{match_id}0")  # just after it

    def _most_worth_seeing(self, asker: str, match: JudgedMatch) -> Slip | None:
        from ginrummy.coach.verdicts import THRESHOLDS

        finished = [place for place in ratings.placed(match) if place.hand.finished]
        mistakes = [(place, mistake) for place in finished for mistake in place.hand.mistakes]
        slip = ratings.worst(self._history, asker, mistakes)
        flagged = slip and slip.mistake.loss >= min(THRESHOLDS.values()) * slip.view.multiplier
        return slip if flagged else None
