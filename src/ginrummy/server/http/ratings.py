"""The JSON of ratings, leaks and a match's summary."""

from typing import Literal

from typing_extensions import TypedDict

from ginrummy.coach import rating as scale
from ginrummy.coach.leaks import Leak
from ginrummy.coach.summary import headline
from ginrummy.coach.trends import Cost
from ginrummy.rules.melds import best_arrangement
from ginrummy.server.http import reviews, views
from ginrummy.server.http.common import timestamp
from ginrummy.server.http.seats import games, standing
from ginrummy.server.http.shapes import Game, Laid, Standing
from ginrummy.server.services import ratings
from ginrummy.server.services.summaries import Summary


class Rating(TypedDict):
    value: int
    low: int
    high: int
    against_expert: float


class PastRating(Rating):
    at: str


class Slip(TypedDict):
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
    example: Slip | None


class Rated(TypedDict):
    rating: Rating | None
    decisions_needed: int
    levels: dict[str, int]
    pending: int


class MatchSummary(Standing, Rated):
    level: str | None
    games: list[Game]
    hands: int
    hinted: bool
    takebacks: int
    luck: float
    mistakes: float
    headline: str
    rating_before: int | None
    decision: Slip | None
    suggested_level: str | None


def _rating(found: scale.Rating) -> Rating:
    return {
        "value": found.value,
        "low": found.low,
        "high": found.high,
        "against_expert": round(found.against_expert, 3),
    }


def rated(found: scale.Rating | None, decisions_needed: int, pending: int) -> Rated:
    return {
        "rating": _rating(found) if found else None,
        "decisions_needed": decisions_needed,
        "levels": scale.scale().levels,
        "pending": pending,
    }


def past_rating(time: float, found: scale.Rating) -> PastRating:
    return {"at": timestamp(time), **_rating(found)}


def _slip(found: ratings.Slip) -> Slip:
    place, mistake, view, played = found
    return {
        "match": place.match,
        "hand": place.number,
        "step": mistake.step,
        "kind": mistake.kind,
        "loss": mistake.loss,
        "played": str(played),
        "cards": views.laid(best_arrangement(view.hand)),
        "pile_top": str(view.pile[-1]) if view.pile else None,
    }


def leak(cost: Cost, example: ratings.Slip | None) -> LeakCost:
    trend: Trend | None = None
    if cost.trend:
        earlier, lately, direction = cost.trend
        trend = {"earlier": round(earlier, 2), "lately": round(lately, 2), "direction": direction}
    return {
        "kind": cost.kind,
        "points_per_hand": round(cost.points_per_hand, 2),
        "trend": trend,
        "example": _slip(example) if example else None,
    }


def summary(found: Summary) -> MatchSummary:
    pov, whole = found.reviewed.pov, reviews.match_review(found.reviewed)
    hands, luck, mistakes = len(whole["hands"]), whole["luck"], whole["mistakes"]
    # A match can be won on fewer points, as in Hollywood, or by a resignation.
    lead = 1 if pov.match.winner == pov.seat else -1
    return {
        **standing(pov.match.sheet, pov, pov.names),
        **rated(found.after, found.decisions_needed, found.pending),
        "level": pov.level,
        "games": games(pov.match.sheet, pov),
        "hands": hands,
        "hinted": pov.stored.hinted,
        "takebacks": pov.stored.takebacks,
        "luck": luck,
        "mistakes": mistakes,
        "headline": headline(lead, luck, mistakes, hands),
        "rating_before": found.before.value if found.before else None,
        "decision": _slip(found.decision) if found.decision else None,
        "suggested_level": found.suggested_level,
    }
