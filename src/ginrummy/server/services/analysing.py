"""Analysing a visitor's hands. It is done when they are first asked about, and never for a move.

`ready` says whether the engine is. Until then no stored analysis is known to be of this engine.
"""

import time
from collections.abc import Sequence
from contextlib import suppress
from statistics import fmean
from typing import NamedTuple

from ginrummy import coach
from ginrummy.coach.effort import saved_by_help
from ginrummy.coach.leaks import JudgedHand
from ginrummy.coach.winning import Form
from ginrummy.server.errors import NotFound
from ginrummy.server.services.history import hands, match
from ginrummy.server.store import aids, analyses, history, visitors
from ginrummy.server.store.analyses import Analysis, Reviewed
from ginrummy.server.store.database import Database
from ginrummy.server.store.history import Listed, Place
from ginrummy.table.records import Pov

FRIENDS_PATIENCE = 60 * 60  # seconds without a move, after which a friend's hand has been left
FORM_MATCHES, FORM_HANDS = 3, 30  # earlier ones, and of each, that tell how well someone plays


class Due(NamedTuple):
    """A hand to analyse."""

    match: str
    hand: int
    review: bool


class JudgedMatch(NamedTuple):
    listed: Listed
    hands: dict[int, JudgedHand]  # by number, in order
    due: list[Due]

    @property
    def finished(self) -> list[JudgedHand]:
        return [hand for hand in self.hands.values() if hand.finished]

    @property
    def saved_by_help(self) -> float:
        """In a review's points, over the finished hands."""
        saved = saved_by_help([hand.effort for hand in self.finished])
        return saved and saved * fmean(hand.stake for hand in self.finished)


def latest(
    db: Database, asker: str, ready: bool, most: int, before: Place | None = None
) -> list[JudgedMatch]:
    """So many of the visitor's counted matches, newest first."""
    engine, at_table = ready and coach.review.version(), visitors.latest_match(db, asker)
    page, found = history.newest(db, asker, before, most), []
    for listed, kept in zip(page, analyses.of_seats(db, [m.seated for m in page]), strict=True):
        own = {number: each for number, each in kept.items() if each.engine == engine}
        # A hand that an earlier engine reviewed is reviewed again, so that no review is lost.
        due = [
            Due(listed.id, number, number in kept and kept[number].reviewed is not None)
            for number in _due(listed, own, at_table)
        ]
        found.append(JudgedMatch(listed, {n: each.judged for n, each in own.items()}, due))
    return found


def due(db: Database, asker: str, most: int, before: Place | None) -> list[Due]:
    return [hand for each in latest(db, asker, True, most, before) for hand in each.due]


def _due(listed: Listed, kept: dict[int, Analysis], at_table: str | None) -> list[int]:
    """Finished hands are judged, and an unfinished one once it has been left."""
    due = [n for n in range(1, listed.hands + 1) if n not in kept or not kept[n].judged.finished]
    last = kept.get(listed.dealt)
    changed = last is None or last.seq < listed.seq
    if listed.dealt > listed.hands and changed and _left(listed, at_table):
        due.append(listed.dealt)
    return due


def _left(listed: Listed, at_table: str | None) -> bool:
    if listed.sheet.winner is not None:  # by a resignation
        return True
    if listed.level is None:
        return time.time() - listed.played_at > FRIENDS_PATIENCE
    return listed.id != at_table


def analyse(db: Database, asker: str, wanted: Sequence[Due]) -> list[Analysis]:
    made = []
    for match_id, number, review in wanted:
        with suppress(NotFound):  # deleted meanwhile
            [pov] = hands(db, match(db, asker, match_id), number, number)
            made.append(reviewed(db, asker, pov)[1] if review else _analysis(db, pov))
    return made


def reviewed(db: Database, asker: str, pov: Pov) -> "tuple[coach.review.Review, Analysis]":
    form, helped, opponent = _form(db, asker, pov), _help(db, pov), pov.level or pov.other
    judged = None
    if helped.hinted or helped.retried:  # the review adds this hand's moves as they stand
        judged = coach.mistakes.judge_hand(pov.match, pov.seat, opponent, helped)
        form = form.plus(Form(0, saved_by_help([judged.effort])))
    review = coach.review.Review(pov.match, pov.seat, opponent, form)
    judged = judged or coach.mistakes.judged(pov.match.hand, pov.seat, review.decisions)
    chances = [round(chance, 3) for chance in review.chances]
    totals = Reviewed(round(review.mistakes, 2), round(sum(review.lucks), 2), chances)
    return review, _placed(pov, judged, totals)


def _analysis(db: Database, pov: Pov) -> Analysis:
    opponent = pov.level or pov.other
    return _placed(pov, coach.mistakes.judge_hand(pov.match, pov.seat, opponent, _help(db, pov)))


def _placed(pov: Pov, judged: JudgedHand, totals: Reviewed | None = None) -> Analysis:
    table, engine = pov.table, coach.review.version()
    return Analysis(table.id, pov.seat, pov.match.number, engine, table.seq, judged, totals)


def _help(db: Database, pov: Pov) -> "coach.mistakes.Help":
    noted = aids.of_match(db, pov.table.id)
    retried = aids.steps_in(pov.match, noted, "takeback")
    withdrawn = aids.withdrawn(db, pov.table) if retried else []
    return coach.mistakes.Help(aids.steps_in(pov.match, noted, "hint"), retried, withdrawn)


def _form(db: Database, asker: str, pov: Pov) -> Form:
    """Over the last reviewed hands before this one in its match, and those of earlier matches."""
    earlier = history.newest(db, asker, history.find(db, asker, pov.table.id), FORM_MATCHES)
    ends = {listed.seated: listed.hands for listed in earlier}
    ends[pov.table.id, pov.seat] = pov.match.number - 1
    recent = {seat: range(last - FORM_HANDS + 1, last + 1) for seat, last in ends.items()}
    return analyses.form(db, recent, coach.review.version())
