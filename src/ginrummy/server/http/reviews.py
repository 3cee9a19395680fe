"""The JSON of hints and reviews. The coach loads Numba, so it is imported only when it is used."""

from typing import TYPE_CHECKING, Literal, cast

from typing_extensions import TypedDict

from ginrummy.coach.wording import say
from ginrummy.rules.cards import codes
from ginrummy.rules.melds import best_arrangement
from ginrummy.server.http import views
from ginrummy.server.http.seats import games, sides
from ginrummy.server.http.shapes import Event, Game, HandResult, House, Laid, Sides
from ginrummy.server.services.queues import Sliced
from ginrummy.server.services.review import Reviewed, ReviewedMatch
from ginrummy.server.store.records import Pov

if TYPE_CHECKING:
    from ginrummy.coach import hints
    from ginrummy.coach.review import Review


Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]


class Option(TypedDict):
    move: str
    loss: float
    grade: Grade
    reasons: list[str]


class Advice(TypedDict):
    """Every legal move, best first; and the chance that the opponent holds each unseen card."""

    options: list[Option]
    holds: dict[str, float]


class Hint(Advice):
    move: str
    reasons: list[str]


class Decision(TypedDict):
    step: int
    played: str
    best: str
    loss: float
    grade: Grade
    reasons: list[str]


class Step(TypedDict):
    event: Event | None
    hands: Sides[Laid]
    pile: list[str]
    pile_top: str | None
    pickups: list[str]
    stock: int
    chance: float
    luck: float
    luck_reasons: list[str]


class Thresholds(TypedDict):
    """The least loss for each flagged grade in this hand."""

    inaccuracy: float
    mistake: float
    blunder: float


class HandReview(TypedDict):
    """It names neither the match nor its players, so that it can be shared as it is."""

    number: int
    rules: str
    house: House
    level: str | None
    knock_limit: int
    multiplier: int
    thresholds: Thresholds
    costliest: int | None
    games_before: list[Game]
    decisions: list[Decision]
    luck: float
    mistakes: float
    summary: str
    steps: list[Step]
    result: HandResult


class ReviewedHand(TypedDict):
    number: int
    luck: float
    mistakes: float
    chances: list[float]


class MatchReview(TypedDict):
    hands: list[ReviewedHand]
    luck: float
    mistakes: float
    summary: str


def advice(found: "hints.Advice") -> Advice:
    return cast(Advice, found.as_json())


def hint(found: "hints.Advice") -> Hint:
    ranked = advice(found)
    best = ranked["options"][0]
    return {"move": best["move"], "reasons": best["reasons"], **ranked}


def _step(found: "Review", step: int, chance: float, pov: Pov) -> Step:
    hand = found.positions[step].hand
    return {
        "event": views.event(hand.history[-1], pov) if hand.history else None,
        "hands": sides([views.laid(best_arrangement(cards)) for cards in hand.hands], pov),
        "pile": codes(hand.pile),
        "pile_top": str(hand.pile[-1]) if hand.pile else None,
        "pickups": codes(hand.pickups(1 - pov.seat)),
        "stock": len(hand.stock),
        "chance": chance,
        "luck": round(found.luck_at(step), 2),
        "luck_reasons": list(map(say, found.luck_reasons(step))),
    }


def hand_review(reviewing: Sliced[Reviewed]) -> Sliced[HandReview]:
    """A review works out its reasons and its luck only when asked, which is most of its cost."""
    pov, found, chances = yield from reviewing
    from ginrummy.coach.review import gained
    from ginrummy.coach.summary import sum_up
    from ginrummy.coach.verdicts import THRESHOLDS

    decisions: list[Decision] = []
    for decision in found.decisions:
        decisions.append(
            {
                "step": decision.step,
                "played": str(decision.verdict.played),
                "best": str(decision.verdict.best),
                "loss": decision.verdict.loss,
                "grade": decision.verdict.grade.value,
                "reasons": list(map(say, decision.reasons())),
            }
        )
        yield
    hand, costliest = pov.match.hand, found.costliest
    thresholds = {grade.value: least * hand.multiplier for grade, least in THRESHOLDS.items()}
    return {
        "number": pov.match.number,
        "rules": hand.rules.name,
        "house": hand.rules.terms,
        "level": pov.level,
        "knock_limit": hand.knock_limit,
        "multiplier": hand.multiplier,
        "thresholds": cast(Thresholds, thresholds),
        "costliest": costliest.step if costliest else None,
        "games_before": games(pov.match.sheet_before, pov),
        "decisions": decisions,
        "luck": round(sum(found.lucks), 2),
        "mistakes": round(found.mistakes, 2),
        "summary": sum_up(gained(pov.match, pov.seat), sum(found.lucks), found.mistakes),
        "steps": [_step(found, *step, pov) for step in enumerate(chances)],
        "result": cast(HandResult, views.result(pov)),
    }


def match_review(found: ReviewedMatch) -> MatchReview:
    from ginrummy.coach.summary import sum_up

    hands: list[ReviewedHand] = [
        {"number": hand.number, "luck": luck, "mistakes": loss, "chances": chances}
        for hand, (_, loss, luck, chances) in found.hands
    ]
    luck = round(sum(hand["luck"] for hand in hands), 2)
    mistakes = round(sum(hand["mistakes"] for hand in hands), 2)
    summary = sum_up(found.lead, luck, mistakes, len(hands))
    return {"hands": hands, "luck": luck, "mistakes": mistakes, "summary": summary}
