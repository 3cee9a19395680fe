"""A lesson played out by the rules, as all that the page shows. So the page needs no rules."""

from typing import Literal, TypedDict

from ginrummy.language import _
from ginrummy.rules.cards import codes
from ginrummy.rules.hand import Phase
from ginrummy.rules.moves import Move
from ginrummy.table.lessons.corrections import wrong_layoffs, wrong_moves
from ginrummy.table.lessons.position import Position, cards_in
from ginrummy.table.lessons.steps import THEM, YOU, Ask, Deal, LayOff, Lesson, Say, Step, They
from ginrummy.table.shapes import Laid
from ginrummy.table.view import laid


class Scene(TypedDict):
    """learn/runner.js has the same type."""

    text: str  # empty to leave the last sentence
    waits_for: Literal["next", "move", "layoff", "opponent"]
    leads_to: dict[str, "Scene | None"]  # by right move, or "next"; None ends the lesson
    why_not: dict[str, str]
    pointed_out: list[str]
    phase: Phase
    you: Laid
    them: Laid | int  # face up, or how many lie face down
    deadwood: int
    after_discard: dict[str, int]
    drawn: str | None
    stock: int
    pile: list[str]
    pickups: list[str]
    laid_off: list[str]
    knock_limit: int
    multiplier: int


class Staged(TypedDict):
    id: str
    title: str
    counts: bool  # these two say whether the deadwood and the Knock button are shown
    knocks: bool
    opening: Scene | None


def staged(lesson: Lesson) -> Staged:
    """In the reader's language. It raises if the rules allow a step no longer."""
    deal, *steps = lesson.steps
    if not isinstance(deal, Deal):
        raise TypeError(f"The lesson {lesson.id} must begin with a deal.")
    return {
        "id": lesson.id,
        "title": _(lesson.title),
        "counts": lesson.counts,
        "knocks": any(isinstance(step, Ask) and "knock" in step.moves for step in steps),
        "opening": _scene(Position.dealt(deal), steps),
    }


def _scene(position: Position, steps: list[Step]) -> Scene | None:
    if not steps:
        return None
    step, *rest = steps
    if isinstance(step, Deal):
        return _scene(Position.dealt(step), rest)
    scene = _picture(position, face_up=isinstance(step, Say) and step.reveal)
    if isinstance(step, They):
        move, _comma, others = step.moves.partition(", ")
        scene["text"] = "" if position.showdown else _("Now it is your opponent’s turn.")
        scene["waits_for"] = "opponent"
        scene["leads_to"] = {
            "next": _scene(position.play(move), [They(others), *rest] if others else rest)
        }
        return scene

    cards = cards_in(step.cards)
    facts = position.facts(cards)
    after = {"next": position}
    if isinstance(step, LayOff):
        rights = [f"layoff {layoff.card}" for layoff in position.fitting]
        after = {move: position.play(move) for move in rights}
        scene["waits_for"], scene["why_not"] = "layoff", wrong_layoffs(position)
    elif isinstance(step, Ask):
        rights = step.moves.split(", ")
        after = {move: position.play(move) for move in rights}
        scene["waits_for"], scene["why_not"] = "move", wrong_moves(position, step)
        if card := Move.parse(rights[0]).card:
            facts["card"] = card.label
    scene["leads_to"] = {move: _scene(reached, rest) for move, reached in after.items()}
    scene["text"], scene["pointed_out"] = _(step.text, **facts), codes(cards)
    return scene


def _picture(position: Position, *, face_up: bool) -> Scene:
    hand, left = position.hand, position.after_discard
    return {
        "text": "",
        "waits_for": "next",
        "leads_to": {},
        "why_not": {},
        "pointed_out": [],
        "phase": hand.phase,
        "you": laid(position.laid(YOU)),
        "them": laid(position.laid(THEM)) if face_up or hand.result else len(hand.hands[THEM]),
        "deadwood": position.deadwood(),
        "after_discard": dict(zip(codes(left), left.values(), strict=True)),
        "drawn": str(hand.hands[YOU][-1]) if left else None,
        "stock": len(hand.stock),
        "pile": codes(hand.pile[-2:]),
        "pickups": codes(hand.pickups(THEM)),
        "laid_off": codes([layoff.card for layoff in position.laid_off]),
        "knock_limit": hand.knock_limit,
        "multiplier": hand.multiplier,
    }
