"""Hints and reviews. What loads Numba is imported only once the engine is ready."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from ginrummy.coach.analysis import PositionError, read_position
from ginrummy.coach.winning import Form
from ginrummy.server.errors import Invalid, NotFound, WrongMoment
from ginrummy.server.services.history import History
from ginrummy.server.services.opponents import ENGINE_LEVEL, Opponents
from ginrummy.server.services.queues import Sliced
from ginrummy.server.store import history, reviews
from ginrummy.server.store.database import Database
from ginrummy.server.store.history import FinishedHand
from ginrummy.server.store.matches import Matches
from ginrummy.server.store.records import Pov
from ginrummy.server.store.reviews import Summary

if TYPE_CHECKING:
    from ginrummy.coach.hints import Advice
    from ginrummy.coach.review import Review

EARLIER_MATCHES = 3  # that tell how well the player plays, beside the match under review


class Reviewed(NamedTuple):
    pov: Pov
    review: Review
    chances: list[float]  # those first stored, which reviewing older hands later cannot move


class ReviewedMatch(NamedTuple):
    pov: Pov
    hands: list[tuple[FinishedHand, Summary]]

    @property
    def lead(self) -> int:
        """The seat's points less the other's, over these hands."""
        results = [hand.result for hand, _ in self.hands]
        return sum(r.points if r.winner == self.pov.seat else -r.points for r in results)


class Reviews:
    def __init__(
        self, db: Database, matches: Matches, history: History, opponents: Opponents
    ) -> None:
        self._db, self._matches, self._history, self._opponents = db, matches, history, opponents

    def hint(self, asker: str, match_id: str) -> Advice:
        pov = self._history.match(asker, match_id)
        if pov.level is None:
            raise WrongMoment("Against a friend, there are no hints.")
        if not pov.legal_moves:
            raise WrongMoment("This match is over, so there is no move to suggest.")
        self._opponents.require_engine()
        from ginrummy.coach.hints import advise

        found = advise(pov.match.view(pov.seat), pov.level)
        if pov.match.hand.result is None:
            self._matches.mark_hinted(pov.stored)
        return found

    def analyse(self, position: Mapping[str, Any], level: str | None) -> Advice:
        """An impossible position is refused even while the engine loads."""
        try:
            view, ordered = read_position(position)
        except PositionError as error:
            raise Invalid(str(error)) from None
        self._opponents.require_engine()
        from ginrummy.coach.hints import advise

        return advise(view, level or ENGINE_LEVEL, ordered=ordered)

    def hand(self, asker: str, match_id: str, number: int) -> Sliced[Reviewed]:
        pov = self._history.finished_hand(asker, match_id, number)
        found = self._review(asker, pov)
        for step in range(len(found.positions)):
            if found.luck_at(step):  # the others cost nothing
                yield
        summary = reviews.of_hand(self._db, pov, _version()) or self._save(pov, found)
        return Reviewed(pov, found, summary.chances)

    def advice(self, pov: Pov, step: int) -> Advice:
        """Every move that was open to the seat after `step` actions of a finished hand."""
        self._opponents.require_engine()
        from ginrummy.coach.hints import advise
        from ginrummy.coach.review import positions_of

        positions = positions_of(pov.match)[:-1]
        if not 0 <= step < len(positions) or positions[step].hand.turn != pov.seat:
            raise NotFound("The player had no move at that step of the hand.")
        return advise(positions[step].view(pov.seat), pov.level or pov.other)

    def match(self, asker: str, match_id: str) -> Sliced[ReviewedMatch]:
        pov, finished = self._history.results(asker, match_id)
        self._opponents.require_engine()
        summaries = reviews.of_match(self._db, pov, _version())
        for number in [hand.number for hand in finished if hand.number not in summaries]:
            [then] = self._history.hands(pov, number, number)
            summaries[number] = self._summarise(asker, then)
            yield
        return ReviewedMatch(pov, [(hand, summaries[hand.number]) for hand in finished])

    def _summarise(self, asker: str, pov: Pov) -> Summary:
        """A finished hand's numbers alone. Another request may have stored them just now."""
        stored = reviews.of_hand(self._db, pov, _version())
        return stored or self._save(pov, self._review(asker, pov))

    def _save(self, pov: Pov, found: Review) -> Summary:
        summary = Summary(
            decisions=len(found.decisions),
            loss=round(found.mistakes, 2),
            luck=round(sum(found.lucks), 2),
            chances=[round(chance, 3) for chance in found.chances],
        )
        reviews.save(self._db, pov, _version(), summary)
        return summary

    def _review(self, asker: str, pov: Pov) -> Review:
        self._opponents.require_engine()
        from ginrummy.coach.review import Review

        place = history.find(self._db, asker, pov.stored.id)
        earlier = history.newest(self._db, asker, place, EARLIER_MATCHES)
        lost = reviews.lost_before(self._db, pov, earlier, _version())
        return Review(pov.match, pov.seat, pov.level or pov.other, Form(*lost))


def _version() -> str:
    from ginrummy.coach.review import version

    return version()
