"""What a visitor's judged matches say of them: the rating, its course, and the leaks."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from ginrummy.coach import rating, trends
from ginrummy.coach.leaks import JudgedHand, Mistake
from ginrummy.coach.rating import Rating
from ginrummy.rules.moves import Move
from ginrummy.rules.view import View
from ginrummy.server.errors import NotFound
from ginrummy.server.services.history import History
from ginrummy.server.services.judging import JudgedMatch

RATED_MATCHES = 200  # the latest, which are all that a rating reads
CHART_POINTS = 50
EXAMPLES = 3  # the leaks that get one
_RUN_IN = 20  # matches: a rating after fewer of those read would lack the ones before them


class Placed(NamedTuple):
    """A judged hand, and where to find it."""

    match: str
    number: int
    hand: JudgedHand


class Slip(NamedTuple):
    """A mistake in a finished hand, as the player saw it."""

    place: Placed
    mistake: Mistake
    view: View
    played: Move


class Leaks(NamedTuple):
    hands: int  # that they were measured over
    costs: list[tuple[trends.Cost, Slip | None]]


class Course:
    """A visitor's latest matches, in the order in which they were last played."""

    def __init__(self, matches: Iterable[JudgedMatch]) -> None:
        self.matches = sorted(matches, key=lambda m: (m.listed.played_at, m.listed.place))
        self.placed = [hand for match in self.matches for hand in placed(match)]
        self._hands = [place.hand for place in self.placed]
        self._ends = [0, *accumulate(len(match.hands) for match in self.matches)]
        self.pending = sum(match.pending for match in self.matches)

    def ratings_after(self, *counts: int) -> list[Rating | None]:
        """After so many of the matches."""
        return rating.rate_after(self._hands, [self._ends[count] for count in counts])

    def decisions_needed(self, count: int) -> int:
        return rating.decisions_needed(self._hands[: self._ends[count]])

    def chart(self) -> list[tuple[float, Rating]]:
        """The time and the rating after each match that could move it; of many, after every few."""
        first = _RUN_IN if len(self.matches) >= RATED_MATCHES else 0
        counts = [
            count
            for count, match in enumerate(self.matches, 1)
            if count > first and any(hand.unaided for hand in match.hands.values())
        ]
        counts = counts[:: -max(1, ceil(len(counts) / CHART_POINTS))][::-1]
        times = [self.matches[count - 1].listed.played_at for count in counts]
        points = zip(times, self.ratings_after(*counts), strict=True)
        return [(time, found) for time, found in points if found]


def placed(match: JudgedMatch) -> list[Placed]:
    return [Placed(match.listed.id, number, hand) for number, hand in match.hands.items()]


def leaks(history: History, asker: str, course: Course) -> Leaks:
    latest = [place for place in course.placed if trends.counts(place.hand)][-trends.HANDS :]
    costs = trends.costs([place.hand for place in latest])
    found: list[tuple[trends.Cost, Slip | None]] = [(cost, None) for cost in costs]
    for at, cost in enumerate(costs[:EXAMPLES]):
        own = [
            (p, m) for p in latest for m in p.hand.mistakes if m.kind is cost.kind and not m.aided
        ]
        found[at] = cost, worst(history, asker, own[len(own) // 2 :])  # of the later ones
    return Leaks(len(latest), found)


def worst(history: History, asker: str, mistakes: list[tuple[Placed, Mistake]]) -> Slip | None:
    """The costliest for its stake. Their hands must be finished."""
    if not mistakes:
        return None
    from ginrummy.coach.mistakes import decisions

    place, mistake = max(mistakes, key=lambda pair: pair[1].loss / pair[0].hand.stake)
    with suppress(NotFound):  # deleted meanwhile
        pov = history.finished_hand(asker, place.match, place.number)
        for step, view, move in decisions(pov.match, pov.seat):
            if step == mistake.step:
                return Slip(place, mistake, view, move._replace(melds=None))
    return None
