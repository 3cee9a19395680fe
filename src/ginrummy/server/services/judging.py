"""Judging a visitor's hands when they are first asked about, so that no move waits for it."""

import sys
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ginrummy.coach.leaks import JudgedHand
from ginrummy.server.errors import NotFound
from ginrummy.server.services.history import HANDS_A_SLICE, History
from ginrummy.server.services.opponents import Opponents
from ginrummy.server.services.queues import Sliced
from ginrummy.server.store import aids, history, judgements, visitors
from ginrummy.server.store.database import Database
from ginrummy.server.store.history import Listed, Place
from ginrummy.server.store.judgements import Judgement

MATCHES_A_SLICE = 100
CATCH_UP_SECONDS = 1.0  # spent in one request on hands that have not been judged
FRIENDS_PATIENCE = 60 * 60  # seconds without a move, after which a friend's hand has been left


class JudgedMatch(NamedTuple):
    listed: Listed
    hands: dict[int, JudgedHand]  # by number, in order
    pending: int  # hands that are still to be judged


class Judging:
    def __init__(self, db: Database, history: History, opponents: Opponents) -> None:
        self._db, self._history, self._opponents = db, history, opponents

    def latest(
        self, asker: str, most: int, before: Place | None = None
    ) -> Sliced[list[JudgedMatch]]:
        """So many of the visitor's counted matches, newest first."""
        found: list[JudgedMatch] = []
        yield from self.each(asker, found.append, most, before)
        return found

    def each(
        self,
        asker: str,
        take: Callable[[JudgedMatch], None],
        most: int | None = None,
        before: Place | None = None,
    ) -> Sliced[None]:
        """Like `latest`, for more matches than should be held at once."""
        version, seconds = self._version(), CATCH_UP_SECONDS
        at_table = visitors.latest_match(self._db, asker)
        for page in self._pages(asker, most, before):
            stored = judgements.of_matches(self._db, page, version)
            for match, judged in zip(page, stored, strict=True):
                while (due := _due(match, judged, at_table)) and version and seconds > 0:
                    start = time.monotonic()
                    try:
                        judged |= self._judge(asker, match.id, due[0], due[-1], version)
                    except NotFound:  # deleted meanwhile
                        return
                    seconds -= time.monotonic() - start
                    yield
                hands = {number: judged[number].hand for number in sorted(judged)}
                take(JudgedMatch(match, hands, len(due)))
            yield

    def _pages(self, asker: str, most: int | None, before: Place | None) -> Iterator[list[Listed]]:
        left = sys.maxsize if most is None else most
        while left and (
            page := history.newest(self._db, asker, before, min(left, MATCHES_A_SLICE))
        ):
            yield page
            before, left = page[-1].place, left - len(page)

    def _version(self) -> str:
        """Empty until the engine is ready."""
        if not self._opponents.engine_ready:
            return ""
        from ginrummy.coach.mistakes import version

        return version()

    def _judge(
        self, asker: str, match_id: str, first: int, last: int, version: str
    ) -> dict[int, Judgement]:
        """One slice of these hands."""
        from ginrummy.coach.mistakes import judge_hand

        pov = self._history.match(asker, match_id)
        hands = self._history.hands(pov, first, min(last, first + HANDS_A_SLICE - 1))
        helped = aids.of_match(self._db, match_id)
        judged = {}
        for then in hands:
            hand = judge_hand(then.match, pov.seat, aids.steps_in(then.match, helped))
            judged[then.match.number] = Judgement(hand, then.stored.seq)
        judgements.save(self._db, pov, version, judged)
        return judged


def _due(match: Listed, judged: dict[int, Judgement], at_table: str | None) -> list[int]:
    """Finished hands are judged, and an unfinished one once it has been left."""
    due = [n for n in range(1, match.hands + 1) if n not in judged or not judged[n].hand.finished]
    last = judged.get(match.dealt)
    if match.dealt > match.hands and _left(match, at_table) and (not last or last.seq < match.seq):
        due.append(match.dealt)
    return due


def _left(match: Listed, at_table: str | None) -> bool:
    if match.sheet.winner is not None:  # by a resignation
        return True
    if match.level is None:
        return time.time() - match.played_at > FRIENDS_PATIENCE
    return match.id != at_table
