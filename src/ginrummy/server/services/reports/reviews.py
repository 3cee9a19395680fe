"""Hints and reviews."""

from collections.abc import Mapping
from typing import Any, Literal, TypedDict, cast

from ginrummy import coach
from ginrummy.coach.analysis import Assumed, Position, PositionError, read_position
from ginrummy.coach.summary import sum_up
from ginrummy.coach.wording import say
from ginrummy.language import _
from ginrummy.rules.cards import codes
from ginrummy.rules.melds import best_arrangement
from ginrummy.rules.view import View
from ginrummy.server.errors import NotFound
from ginrummy.server.services import analysing, history
from ginrummy.server.services.analysing import Due
from ginrummy.server.store import analyses
from ginrummy.server.store.analyses import Analysis
from ginrummy.server.store.database import Database
from ginrummy.server.store.history import finished_hands
from ginrummy.table import view
from ginrummy.table.errors import Invalid
from ginrummy.table.records import Pov
from ginrummy.table.seats import games, sides
from ginrummy.table.shapes import Event, Game, HabitCounts, HandResult, House, Laid, Sides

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


class PositionAdvice(Advice, Assumed):
    pass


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
    habits: Sides[HabitCounts]  # what each had shown in the hands before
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


def advice(seen: View, opponent: str, ordered: bool = True) -> Advice:
    return cast(Advice, coach.hints.advise(seen, opponent, ordered=ordered).as_json())


def position(described: Mapping[str, Any]) -> Position:
    try:
        return read_position(described)
    except PositionError as error:
        raise Invalid(str(error)) from None


def step_advice(db: Database, asker: str, match_id: str, number: int, step: int) -> Advice:
    """Every move that was open to the seat after `step` actions of a finished hand."""
    pov = history.finished_hand(db, asker, match_id, number)
    positions = coach.review.positions_of(pov.match)[:-1]
    if not 0 <= step < len(positions) or positions[step].hand.turn != pov.seat:
        raise NotFound(_("The player had no move at that step of the hand."))
    return advice(positions[step].view(pov.seat), pov.level or pov.other)


def _step(found: "coach.review.Review", step: int, chance: float, pov: Pov) -> Step:
    hand = found.positions[step].hand
    return {
        "event": view.event(hand.history[-1], pov) if hand.history else None,
        "hands": sides([view.laid(best_arrangement(cards)) for cards in hand.hands], pov),
        "pile": codes(hand.pile),
        "pile_top": str(hand.pile[-1]) if hand.pile else None,
        "pickups": codes(hand.pickups(1 - pov.seat)),
        "stock": len(hand.stock),
        "chance": chance,
        "luck": round(found.luck_at(step), 2),
        "luck_reasons": list(map(say, found.luck_reasons(step))),
    }


def hand_review(
    db: Database, asker: str, match_id: str, number: int
) -> tuple[HandReview, Analysis | None]:
    """With the analysis to store, if this is the hand's first review."""
    pov = history.finished_hand(db, asker, match_id, number)
    found, analysis = analysing.reviewed(db, asker, pov)
    first = analyses.reviews(db, pov, coach.review.version()).get(number)
    # Those first stored, which reviewing older hands later cannot move.
    chances = first.chances if first else [round(chance, 3) for chance in found.chances]
    decisions: list[Decision] = [
        {
            "step": decision.step,
            "played": str(decision.verdict.played),
            "best": str(decision.verdict.best),
            "loss": decision.verdict.loss,
            "grade": decision.verdict.grade.value,
            "reasons": list(map(say, decision.reasons())),
        }
        for decision in found.decisions
    ]
    hand, costliest, luck = pov.match.hand, found.costliest, sum(found.lucks)
    bars = coach.verdicts.THRESHOLDS.items()
    shown: HandReview = {
        "number": number,
        "rules": hand.rules.name,
        "house": hand.rules.terms,
        "level": pov.level,
        "knock_limit": hand.knock_limit,
        "multiplier": hand.multiplier,
        "thresholds": cast(Thresholds, {grade.value: bar * hand.multiplier for grade, bar in bars}),
        "costliest": costliest.step if costliest else None,
        "games_before": games(pov.match.sheet_before, pov),
        "habits": sides([habits._asdict() for habits in pov.match.habits], pov),
        "decisions": decisions,
        "luck": round(luck, 2),
        "mistakes": round(found.mistakes, 2),
        "summary": sum_up(coach.review.gained(pov.match, pov.seat), luck, found.mistakes),
        "steps": [_step(found, *step, pov) for step in enumerate(chances)],
        "result": cast(HandResult, view.result(pov)),
    }
    return shown, None if first else analysis


def match_review(db: Database, asker: str, match_id: str) -> MatchReview | list[Due]:
    """Or else the hands that must be reviewed first."""
    pov = history.match(db, asker, match_id)
    finished, reviews = finished_hands(db, pov), analyses.reviews(db, pov, coach.review.version())
    if due := [Due(match_id, hand.number, True) for hand in finished if hand.number not in reviews]:
        return due
    hands: list[ReviewedHand] = [
        {"number": number, "luck": luck, "mistakes": loss, "chances": chances}
        for number, (loss, luck, chances) in ((h.number, reviews[h.number]) for h in finished)
    ]
    luck = round(sum(hand["luck"] for hand in hands), 2)
    mistakes = round(sum(hand["mistakes"] for hand in hands), 2)
    results = [hand.result for hand in finished]
    lead = sum(each.points if each.winner == pov.seat else -each.points for each in results)
    if pov.match.winner == pov.seat:  # maybe on fewer points: in Hollywood, or by a resignation
        lead = max(lead, 1)
    summary = sum_up(lead, luck, mistakes, len(hands))
    return {"hands": hands, "luck": luck, "mistakes": mistakes, "summary": summary}
