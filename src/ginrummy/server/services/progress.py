"""A visitor's statistics."""

from typing import NamedTuple

from ginrummy.coach.rating import Rating
from ginrummy.server.services import ratings
from ginrummy.server.services.history import History
from ginrummy.server.services.judging import JudgedMatch, Judging
from ginrummy.server.services.queues import Sliced
from ginrummy.server.services.ratings import RATED_MATCHES, Course, Leaks
from ginrummy.server.store import tallies
from ginrummy.server.store.database import Database
from ginrummy.server.store.history import Listed
from ginrummy.server.store.tallies import Counts, Tally


class Mistakes(NamedTuple):
    """What a match's finished hands add up to, with help or without."""

    match: Listed
    decisions: int
    loss: float
    pending: int


class Report(NamedTuple):
    tallies: list[Tally]
    total: Counts
    mistakes: list[Mistakes]  # oldest first
    pending: int  # hands
    rating: Rating | None
    decisions_needed: int
    chart: list[tuple[float, Rating]]
    leaks: Leaks


class Progress:
    def __init__(self, db: Database, history: History, judging: Judging) -> None:
        self._db, self._history, self._judging = db, history, judging

    def report(self, asker: str, recent: int | None) -> Sliced[Report]:
        """With `recent`, which limits the mistakes and tallies, a long history costs no more."""
        rated: list[JudgedMatch] = []
        sums: list[Mistakes] = []

        def take(match: JudgedMatch) -> None:
            sums.append(_add_up(match))
            if len(rated) < RATED_MATCHES:
                rated.append(match)

        yield from self._judging.each(asker, take, recent and max(recent, RATED_MATCHES))
        course = Course(rated)
        return Report(
            tallies=tallies.by_terms_and_level(self._db, asker, recent),
            total=tallies.total(self._db, asker),
            mistakes=[found for found in sums[:recent] if found.decisions][::-1],
            pending=sum(found.pending for found in sums),
            rating=course.ratings_after(len(rated))[0],
            decisions_needed=course.decisions_needed(len(rated)),
            chart=course.chart(),
            leaks=ratings.leaks(self._history, asker, course),
        )


def _add_up(match: JudgedMatch) -> Mistakes:
    hands = [hand for hand in match.hands.values() if hand.finished]
    loss = sum(mistake.loss for hand in hands for mistake in hand.mistakes)
    return Mistakes(match.listed, sum(hand.decisions for hand in hands), loss, match.pending)
