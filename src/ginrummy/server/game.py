"""A match as the server knows it: the rules' `Match`, and who plays it against whom."""

from typing import NamedTuple

from ginrummy.rules.match import Match
from ginrummy.rules.moves import Move

YOU, COMPUTER = 0, 1


class Secrets(NamedTuple):
    """Where a hand's deck came from, and where the next will."""

    seed: str | None  # None if the deck was given, not shuffled
    nonce: str
    next_seed: str | None  # None in practice

    def __repr__(self) -> str:
        return "Secrets(...)"


class Practice(NamedTuple):
    """The finished hand that a practice match copies."""

    match: str
    hand: int
    swapped: bool


class Game(NamedTuple):
    id: str
    level: str
    match: Match
    secrets: Secrets
    seq: int = 0  # how many moves the visitor has made
    hinted: bool = False
    practice: Practice | None = None

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """A practice match ends with its hand."""
        return (self.match.hand if self.practice else self.match).legal_moves
