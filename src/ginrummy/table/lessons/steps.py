"""What a lesson is made of. Cards are written as "7h 8h", and moves as "take, discard 7h".

A step's sentence is one message, whose placeholders `Position.facts` fills. Its `cards`
are pointed out on the board, and can be named as `{cards}`.
"""

from collections.abc import Mapping
from typing import NamedTuple

from ginrummy.rules.hand import Phase
from ginrummy.rules.variants import STANDARD, Rules

YOU, THEM = 0, 1


class Deal(NamedTuple):
    """A set position.

    The pile's first card is the upcard, and `stock` has the next cards to be drawn. An eleventh
    card of `you` has just been drawn.
    """

    you: str
    them: str
    pile: str
    stock: str = ""
    turn: int = YOU
    phase: Phase = Phase.DRAW
    rules: Rules = STANDARD


class Say(NamedTuple):
    """Waits for Next. With `reveal`, the opponent's cards are turned up."""

    text: str
    cards: str = ""
    reveal: bool = False


class Ask(NamedTuple):
    """Waits for any of its moves. `why_not` rewords the answer to a wrong move, or kind of move."""

    text: str
    moves: str
    cards: str = ""
    why_not: Mapping[str, str] = {}


class LayOff(NamedTuple):
    """Waits for the player to lay off any card that fits."""

    text: str
    cards: str = ""


class They(NamedTuple):
    """The opponent's moves, in order. "layoff" lays off a card."""

    moves: str


Step = Deal | Say | Ask | LayOff | They


class Lesson(NamedTuple):
    id: str  # in the address, and in what the player has done: never change it
    title: str
    steps: tuple[Step, ...]
    counts: bool = True  # False until deadwood has been explained
