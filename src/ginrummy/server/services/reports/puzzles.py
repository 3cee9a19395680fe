"""Puzzles as they are shown: a position, a marked answer, and a visitor's record."""

from collections import Counter
from datetime import date, timedelta
from typing import Literal, TypedDict, cast

from ginrummy import coach
from ginrummy.coach.leaks import Leak
from ginrummy.coach.puzzles.library import Difficulty, library
from ginrummy.coach.puzzles.position import opponent_in, read_view
from ginrummy.coach.puzzles.schedule import on_offer
from ginrummy.rules.cards import codes
from ginrummy.rules.hand import Phase
from ginrummy.rules.melds import best_arrangement, deadwood_after_discards
from ginrummy.rules.moves import Move
from ginrummy.server.services import puzzles
from ginrummy.server.services.opponents import ENGINE_LEVEL
from ginrummy.server.services.reports import reviews
from ginrummy.server.store import puzzles as kept
from ginrummy.server.store.database import Database
from ginrummy.server.store.puzzles import Answer, OwnPuzzle, Source
from ginrummy.table.shapes import Event, House, Laid, timestamp
from ginrummy.table.view import laid

WEEK = 7
RECENT = 20  # answers in an overview
Side = Literal["you", "computer"]
_SIDES: tuple[Side, Side] = ("you", "computer")


class Points(TypedDict):
    you: int
    computer: int


class PuzzlePosition(TypedDict):
    """Some of a view's keys, and so a valid analysis request."""

    rules: str
    house: House
    scores: Points
    games: list[Points]
    dealer: Side
    upcard: str
    knock_limit: int
    multiplier: int
    phase: Phase
    stock: int
    pile: list[str]
    pickups: list[str]
    events: list[Event]
    hand: list[str]
    drawn: str | None
    arrangement: Laid
    legal: list[str]
    after_discard: dict[str, int]
    level: str | None
    habits: dict[str, int]


class Puzzle(TypedDict):
    """`opponent` is a level or "friend"; null for a mistake whose opponent was not kept."""

    id: str
    source: Source
    difficulty: Difficulty | None
    repeat: bool
    opponent: str | None
    friend: str | None
    position: PuzzlePosition


class PuzzleAnswer(TypedDict):
    id: str
    source: Source
    date: str | None
    theme: Leak
    move: str
    right: bool
    answered_at: str


class PuzzleMistake(TypedDict):
    """Where a puzzle came from. `due_at` is null once it is solved."""

    match: str
    hand: int
    step: int
    played: str
    misses: int
    due_at: str | None


class MarkedAnswer(TypedDict):
    move: str
    right: bool
    options: list[reviews.Option]
    counted: bool
    first: PuzzleAnswer
    mistake: PuzzleMistake | None


class PuzzleDay(TypedDict):
    date: str
    right: bool | None


class PuzzleCount(TypedDict):
    theme: Leak
    difficulty: Difficulty
    puzzles: int
    answered: int
    right: int


class PuzzleOverview(TypedDict):
    streak: int
    week: list[PuzzleDay]
    library: list[PuzzleCount]
    next_due_at: str | None
    recent: list[PuzzleAnswer]


class KeptAnswer(PuzzleAnswer):
    position: PuzzlePosition


class KeptPuzzle(PuzzleMistake):
    """`id` and `position` are null for a mistake that made no fair puzzle."""

    id: str | None
    theme: Leak
    position: PuzzlePosition | None


def position(text: str) -> PuzzlePosition:
    view, opponent = read_view(text), opponent_in(text)
    discarding = view.phase is Phase.DISCARD
    left = deadwood_after_discards(view.hand, view.taken) if discarding else {}
    events = [
        {"who": _SIDES[seat], "action": kind.value, "card": card and str(card)}
        for seat, kind, card, _ in view.history
    ]
    return {
        "rules": view.rules.name,
        "house": view.rules.terms,
        "scores": {"you": view.score, "computer": view.opponent_score},
        "games": [{"you": g.points[0], "computer": g.points[1]} for g in view.sheet.games],
        "dealer": _SIDES[view.dealer],
        "upcard": str(view.upcard),
        "knock_limit": view.knock_limit,
        "multiplier": view.multiplier,
        "phase": view.phase,
        "stock": view.stock,
        "pile": codes(view.pile),
        "pickups": codes(view.pickups),
        "events": cast(list[Event], events),
        "hand": codes(view.hand),
        "drawn": str(view.hand[-1]) if discarding else None,
        "arrangement": laid(best_arrangement(view.hand)),
        "legal": list(map(str, view.legal)),
        "after_discard": dict(zip(codes(left), left.values(), strict=True)),
        "level": None if opponent == "friend" else opponent,
        "habits": view.opponent_habits._asdict(),
    }


def puzzle(found: puzzles.Puzzle) -> Puzzle:
    """Without its theme, which would give the answer away."""
    return {
        "id": found.id,
        "source": found.source,
        "difficulty": found.difficulty,
        "repeat": found.repeat,
        "opponent": opponent_in(found.position) if found.own else ENGINE_LEVEL,
        "friend": found.friend,
        "position": position(found.position),
    }


def _answer(answer: Answer) -> PuzzleAnswer:
    return {
        "id": answer.puzzle,
        "source": Source(answer.source),
        "date": answer.occasion if answer.source == Source.DAILY else None,
        "theme": Leak(answer.theme),
        "move": answer.move,
        "right": answer.solved,
        "answered_at": timestamp(answer.answered_at),
    }


def _mistake(own: OwnPuzzle) -> PuzzleMistake:
    return {
        "match": own.match,
        "hand": own.hand,
        "step": own.step,
        "played": own.played,
        "misses": own.misses,
        "due_at": None if own.due_at is None else timestamp(own.due_at),
    }


def mark(position: str, move: Move) -> tuple[bool, list[reviews.Option]]:
    """Whether the move is right, and every move with its reasons."""
    judge = coach.fairness.judge_of(position)
    advice = cast(reviews.Advice, coach.hints.advice_of(judge).as_json())
    return coach.fairness.is_right(judge, move), advice["options"]


def marked(
    move: Move, right: bool, options: list[reviews.Option], standing: puzzles.Counted
) -> MarkedAnswer:
    return {
        "move": str(move),
        "right": right,
        "options": options,
        "counted": standing.this_one,
        "first": _answer(standing.first),
        "mistake": _mistake(standing.own) if standing.own else None,
    }


def overview(db: Database, asker: str, day: date) -> PuzzleOverview:
    """`day` is the player's date."""
    dailies = kept.dailies(db, asker, str(day - timedelta(WEEK)), str(day))
    solved = {date: answer.solved for date, answer in dailies.items()}
    results, own = kept.results(db, asker), kept.soonest(db, asker)
    week = [str(day - timedelta(ago)) for ago in reversed(range(WEEK))]
    counts: dict[tuple[Leak, Difficulty], Counter[bool | None]] = {
        (theme, difficulty): Counter() for theme in Leak for difficulty in Difficulty
    }
    for puzzle_id in {*on_offer(puzzles.now(), day), *(results.keys() & library().keys())}:
        entry = library()[puzzle_id]
        counts[entry.theme, entry.difficulty][results.get(puzzle_id)] += 1
    return {
        "streak": puzzles.streak(db, asker, day),
        "week": [{"date": date, "right": solved.get(date)} for date in week],
        "library": [
            {
                "theme": theme,
                "difficulty": difficulty,
                "puzzles": count.total(),
                "answered": count[True] + count[False],
                "right": count[True],
            }
            for (theme, difficulty), count in counts.items()
            if count
        ],
        "next_due_at": timestamp(own.due_at) if own and own.due_at else None,
        "recent": list(map(_answer, kept.latest(db, asker, RECENT))),
    }


def kept_answer(answer: Answer) -> KeptAnswer:
    return {**_answer(answer), "position": position(answer.position)}


def kept_puzzle(own: OwnPuzzle) -> KeptPuzzle:
    shown = position(own.position) if own.position else None
    return {"id": own.puzzle or None, "theme": Leak(own.theme), **_mistake(own), "position": shown}
