"""Answering puzzles through the HTTP interface."""

from datetime import UTC, datetime, timedelta

from ginrummy.coach.puzzles.library import library


def day(ago=0):
    return str(datetime.now(UTC).date() - timedelta(ago))


def best(puzzle):
    return library()[puzzle["id"]].best


def wrong(puzzle):
    return next(move for move in puzzle["position"]["legal"] if move != best(puzzle))


def answer(visitor, puzzle, move, **more):
    return visitor.post(f"/api/puzzles/{puzzle['id']}/answer", {"move": move, **more}, 200)


def answer_daily(visitor, ago, right=True):
    puzzle = visitor.get(f"/api/puzzles/daily?date={day(ago)}")
    return answer(visitor, puzzle, (best if right else wrong)(puzzle), date=day(ago))


def break_a_set(visitor):
    """On the deck `decks.gin()`. Returns the eleven cards that were held."""
    visitor.start()
    hand = set(visitor.play("take")["hand"])
    visitor.play("discard 7c")
    return hand
