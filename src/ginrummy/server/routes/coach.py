"""Hints and reviews. The coach loads Numba, so it is imported only once the engine is ready."""

import time

from fastapi import FastAPI, Request
from typing_extensions import TypedDict

from ginrummy.rules.match import Match
from ginrummy.rules.melds import best_arrangement
from ginrummy.server import views
from ginrummy.server.errors import Refusal
from ginrummy.server.game import YOU, Game
from ginrummy.server.routes.common import caller
from ginrummy.server.services import Services
from ginrummy.server.shapes import Event, HandResult, Laid, Who
from ginrummy.server.store import games, reviews

CATCH_UP_SECONDS = 0.3


class Hint(TypedDict):
    move: str
    reasons: list[str]


class Decision(TypedDict):
    step: int
    played: str
    best: str
    loss: float
    grade: str
    reasons: list[str]


class Step(TypedDict):
    event: Event | None
    hands: dict[Who, Laid]
    pile_top: str | None
    stock: int
    chance: float
    luck: float


class HandReview(TypedDict):
    decisions: list[Decision]
    luck: float
    mistakes: float
    summary: str
    steps: list[Step]
    result: HandResult | None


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


def _step(position: Match, chance: float, luck: float) -> Step:
    hand = position.hand
    yours, computers = (views.laid(best_arrangement(cards)) for cards in hand.hands)
    return {
        "event": views.event(hand.history[-1]) if hand.history else None,
        "hands": {"you": yours, "computer": computers},
        "pile_top": str(hand.pile[-1]) if hand.pile else None,
        "stock": len(hand.stock),
        "chance": round(chance, 3),
        "luck": round(luck, 2),
    }


def _hand_review(game: Game) -> HandReview:
    from ginrummy.coach.review import Review, gained
    from ginrummy.coach.summary import sum_up
    from ginrummy.coach.wording import say

    found = Review(game.match, YOU, game.level)
    return {
        "decisions": [
            {
                "step": decision.step,
                "played": str(decision.verdict.played),
                "best": str(decision.verdict.best),
                "loss": decision.verdict.loss,
                "grade": decision.verdict.grade.value,
                "reasons": list(map(say, decision.reasons())),
            }
            for decision in found.decisions
        ],
        "luck": round(sum(found.lucks), 2),
        "mistakes": round(found.mistakes, 2),
        "summary": sum_up(gained(game.match, YOU), sum(found.lucks), found.mistakes),
        "steps": list(map(_step, found.positions, found.chances, found.lucks)),
        "result": views.result(game),
    }


def _summarise(services: Services, game: Game) -> reviews.Summary:
    """Review a hand for its numbers alone, and store them."""
    from ginrummy.coach.review import Review, version

    found = Review(game.match, YOU, game.level)
    chances = [round(chance, 3) for chance in found.chances]
    mistakes, luck = round(found.mistakes, 2), round(sum(found.lucks), 2)
    summary = reviews.Summary(len(found.decisions), mistakes, luck, chances)
    reviews.save(services.db, game.id, game.match.number, version(), summary)
    return summary


def catch_up(services: Services, device: str) -> str:
    """Review some of a visitor's pending hands. Returns the version that reviews must have."""
    if not services.opponents.engine_ready:
        return ""  # no review has this one, so every hand is pending
    from ginrummy.coach.review import version

    deadline = time.monotonic() + CATCH_UP_SECONDS
    for match_id, number in reviews.pending(services.db, device, version()):
        _summarise(services, games.load_finished_hand(services.db, device, match_id, number))
        if time.monotonic() > deadline:
            break
    return version()


def add_routes(app: FastAPI, services: Services) -> None:
    db, require_engine = services.db, services.opponents.require_engine

    def give_hint(device: str, match_id: str) -> Hint:
        game = games.load(db, device, match_id)
        if not game.legal_moves:
            raise Refusal(409, "This match is over, so there is no move to suggest.")
        require_engine()
        from ginrummy.coach.hints import hint
        from ginrummy.coach.wording import say

        move, reasons = hint(game.match.view(YOU), game.level)
        if game.match.hand.result is None:
            games.mark_hinted(db, game)
        return {"move": str(move), "reasons": list(map(say, reasons))}

    @app.get("/api/matches/{id}/hint")
    async def hint(request: Request, id: str) -> Hint:
        """The best move now, and why. During a hand this marks the match as `hinted`."""
        return await services.play.run(give_hint, caller(request).device, id)

    def review_hand(device: str, match_id: str, number: int) -> HandReview:
        game = games.load_finished_hand(db, device, match_id, number)
        require_engine()
        return _hand_review(game)

    @app.get("/api/matches/{id}/hands/{n}/review")
    async def hand_review(request: Request, id: str, n: int) -> HandReview:
        """A finished hand, step by step, with each unforced decision graded."""
        return await services.study.run(review_hand, caller(request).device, id, n)

    def review_match(device: str, match_id: str) -> MatchReview:
        finished = [
            game for game in games.load_hands(db, device, match_id) if game.match.hand.result
        ]
        require_engine()
        from ginrummy.coach.review import gained, version
        from ginrummy.coach.summary import sum_up

        stored = reviews.of_match(db, device, match_id, version())
        hands: list[ReviewedHand] = []
        for game in finished:
            number = game.match.number
            _, mistakes, luck, chances = stored.get(number) or _summarise(services, game)
            hands.append({"number": number, "luck": luck, "mistakes": mistakes, "chances": chances})
        luck = round(sum(hand["luck"] for hand in hands), 2)
        mistakes = round(sum(hand["mistakes"] for hand in hands), 2)
        lead = sum(gained(game.match, YOU) for game in finished)
        summary = sum_up(lead, luck, mistakes, len(hands))
        return {"hands": hands, "luck": luck, "mistakes": mistakes, "summary": summary}

    @app.get("/api/matches/{id}/review")
    async def match_review(request: Request, id: str) -> MatchReview:
        """The luck, the mistakes and the chance of winning, over the finished hands."""
        return await services.study.run(review_match, caller(request).device, id)
