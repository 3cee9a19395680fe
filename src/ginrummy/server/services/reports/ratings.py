"""What a visitor's judged matches say of them: the rating over time, and the leaks."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import accumulate
from math import ceil
from typing import Literal, NamedTuple, TypedDict

from ginrummy import coach
from ginrummy.coach import rating, trends
from ginrummy.coach.leaks import JudgedHand, Leak, Mistake
from ginrummy.rules.melds import best_arrangement
from ginrummy.server.errors import NotFound
from ginrummy.server.services import history
from ginrummy.server.services.analysing import JudgedMatch
from ginrummy.server.store.database import Database
from ginrummy.table.shapes import Laid, timestamp
from ginrummy.table.view import laid

RATED_MATCHES = 200  # the latest, which are all that a rating reads
CHART_POINTS = 50
EXAMPLES = 3  # the leaks that get one
_RUN_IN = 20  # matches: a rating after fewer of those read would lack the ones before them


class Rating(TypedDict):
    value: int
    low: int
    high: int
    against_expert: float


class PastRating(Rating):
    at: str


class Example(TypedDict):
    """One of the player's mistakes, with the cards that they held."""

    match: str
    hand: int
    step: int
    kind: Leak
    loss: float
    played: str
    cards: Laid
    pile_top: str | None


class Trend(TypedDict):
    earlier: float
    lately: float
    direction: Literal["shrinking", "steady", "growing"]


class LeakCost(TypedDict):
    kind: Leak
    points_per_hand: float
    trend: Trend | None
    example: Example | None


class Rated(TypedDict):
    rating: Rating | None
    decisions_needed: int
    levels: dict[str, int]
    pending: int


class Placed(NamedTuple):
    """A judged hand, and where to find it."""

    match: str
    number: int
    hand: JudgedHand


class Career:
    """A visitor's latest matches, in the order in which they were last played."""

    def __init__(self, matches: Iterable[JudgedMatch]) -> None:
        self.matches = sorted(matches, key=lambda m: (m.listed.played_at, m.listed.place))
        self.placed = [hand for match in self.matches for hand in placed(match)]
        self._hands = [place.hand for place in self.placed]
        self._ends = [0, *accumulate(len(match.hands) for match in self.matches)]

    def ratings_after(self, *counts: int) -> list[rating.Rating | None]:
        """After so many of the matches."""
        return rating.rate_after(self._hands, [self._ends[count] for count in counts])

    def rated(self, count: int) -> Rated:
        [found] = self.ratings_after(count)
        return {
            "rating": _rating(found) if found else None,
            "decisions_needed": rating.decisions_needed(self._hands[: self._ends[count]]),
            "levels": rating.scale().levels,
            "pending": sum(len(match.due) for match in self.matches),
        }

    def chart(self) -> list[PastRating]:
        """The rating after each match that could move it; of many, after every few."""
        first = _RUN_IN if len(self.matches) >= RATED_MATCHES else 0
        counts = [
            count
            for count, match in enumerate(self.matches, 1)
            if count > first and any(hand.effort.rated for hand in match.hands.values())
        ]
        counts = counts[:: -max(1, ceil(len(counts) / CHART_POINTS))][::-1]
        times = [self.matches[count - 1].listed.played_at for count in counts]
        points = zip(times, self.ratings_after(*counts), strict=True)
        return [{"at": timestamp(time), **_rating(found)} for time, found in points if found]

    def leaks(self, db: Database, asker: str) -> tuple[list[LeakCost], int]:
        """With the number of hands that they were measured over."""
        latest = [place for place in self.placed if trends.counts(place.hand)][-trends.HANDS :]
        found: list[LeakCost] = []
        for kind, cost, trend, typical in trends.costs([place.hand for place in latest]):
            shown = [latest[at] for at in typical[len(typical) // 2 :] if len(found) < EXAMPLES]
            later = [
                (p, m) for p in shown for m in p.hand.mistakes if m.kind is kind and not m.aided
            ]
            found.append(
                {
                    "kind": kind,
                    "points_per_hand": round(cost, 2),
                    "trend": _trend(trend) if trend else None,
                    "example": costliest(db, asker, later),
                }
            )
        return found, len(latest)


def placed(match: JudgedMatch) -> list[Placed]:
    return [Placed(match.listed.id, number, hand) for number, hand in match.hands.items()]


def costliest(
    db: Database, asker: str, mistakes: list[tuple[Placed, Mistake]], least: float = 0
) -> Example | None:
    """For its stake, if it lost `least` points of an undoubled hand. The hands must be finished."""
    if not mistakes:
        return None
    place, mistake = max(mistakes, key=lambda pair: pair[1].loss / pair[0].hand.stake)
    with suppress(NotFound):  # deleted meanwhile
        pov = history.finished_hand(db, asker, place.match, place.number)
        for step, view, move in coach.mistakes.decisions(pov.match, pov.seat):
            if step == mistake.step and mistake.loss >= least * view.multiplier:
                return {
                    "match": place.match,
                    "hand": place.number,
                    "step": step,
                    "kind": mistake.kind,
                    "loss": mistake.loss,
                    "played": str(move),
                    "cards": laid(best_arrangement(view.hand)),
                    "pile_top": str(view.pile[-1]) if view.pile else None,
                }
    return None


def _rating(found: rating.Rating) -> Rating:
    return {
        "value": found.value,
        "low": found.low,
        "high": found.high,
        "against_expert": round(found.against_expert, 3),
    }


def _trend(trend: trends.Trend) -> Trend:
    earlier, lately, direction = trend
    return {"earlier": round(earlier, 2), "lately": round(lately, 2), "direction": direction}
