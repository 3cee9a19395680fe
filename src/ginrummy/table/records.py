"""A match with all that its table knows, and the same from one of its seats."""

import re
import secrets
from enum import StrEnum
from typing import Literal, NamedTuple

from ginrummy.language import _
from ginrummy.rules.hand import Hand, Result
from ginrummy.rules.match import Match
from ginrummy.rules.moves import Move
from ginrummy.rules.scoresheet import Scoresheet
from ginrummy.rules.variants import Rules

MOST_TAKEBACKS = 1000  # in a match, so that its log stays quick to read
MATCH_ID = re.compile(r"[0-9a-f]{20}")
HOST, JOINER = 0, 1  # the seats of a match between friends

Nonces = tuple[str | None, str | None]  # by seat
Other = Literal["computer", "friend"]

NO_NONCES: Nonces = (None, None)


def new_match_id() -> str:
    return secrets.token_hex(10)


class MatchKind(StrEnum):
    COMPUTER = "computer"
    PRACTICE = "practice"  # a copy of one finished hand, outside the statistics
    FRIEND = "friend"


class Secrets(NamedTuple):
    """Where a hand's deck came from, and where the next will."""

    seed: str | None  # None if the deck was given, not shuffled
    nonce: str
    next_seed: str | None  # None in practice, and offline

    def __repr__(self) -> str:
        return "Secrets(...)"


NO_SECRETS = Secrets(None, "", None)


class Practice(NamedTuple):
    """The finished hand that a practice match copies."""

    match: str | None  # None if it is someone else's, who has shared it
    hand: int
    swapped: bool
    shared: str | None = None  # the token


class CalledOff(NamedTuple):
    """Why a rematch that was asked for is not to be."""

    move: str  # "decline" or "withdraw"
    seat: int


class Restored(NamedTuple):
    """The database was restored from a backup, and the seeds from this hand on were replaced."""

    at: float
    hand: int


class Table(NamedTuple):
    """A match at one of its hands. It is the same for both seats, and holds the hidden cards."""

    id: str
    kind: MatchKind
    levels: tuple[str | None, str | None]  # by seat; None where a visitor sits
    match: Match
    secrets: Secrets
    practice: Practice | None = None
    seq: int = 0  # how many times visitors have changed it
    steps: tuple[int, ...] = ()  # for each move by a visitor in this hand, the actions before it
    hinted: bool = False
    takebacks: int = 0
    nonces: Nonces = NO_NONCES  # of friends who are ready for the next deal, or for a rematch
    rematch: str | None = None  # its id
    called_off: CalledOff | None = None
    restored: Restored | None = None
    offline: bool = False  # dealt and played on a device, so that no deal can be checked

    @property
    def rematch_asker(self) -> int | None:
        """The seat that has asked for a rematch, and waits for the answer."""
        asking = [seat for seat in (0, 1) if self.nonces[seat] is not None]
        return asking[0] if len(asking) == 1 and self.match.winner is not None else None


class Friend(NamedTuple):
    """Who sits in one seat of a match between friends."""

    name: str | None
    wins: int  # matches won against the other, before this one
    present_until: float
    left: bool  # they have deleted their data
    open: bool = False  # the match is listed for them: it goes on, or its end is news


class Invite(NamedTuple):
    """A match between friends, as it is before the second one joins."""

    token: str
    match: str
    rules: Rules
    name: str | None  # the host's
    seed: str  # of the first hand
    nonce: str  # the host's
    expires_at: float

    def __repr__(self) -> str:
        return "Invite(...)"

    @property
    def seat(self) -> int:
        return HOST

    @property
    def other(self) -> Other:
        return "friend"


class Pov(NamedTuple):
    """A match from the point of view of the visitor in one seat."""

    table: Table
    seat: int
    friends: tuple[Friend, ...] = ()  # by seat; empty against the computer

    @property
    def match(self) -> Match:
        return self.table.match

    @property
    def level(self) -> str | None:
        """The opponent's; None for a friend."""
        return self.table.levels[1 - self.seat]

    @property
    def other(self) -> Other:
        return "computer" if self.level else "friend"

    @property
    def names(self) -> list[str | None]:
        return [friend.name for friend in self.friends]

    @property
    def finished_hands(self) -> int:
        """The number of the last that is over."""
        return self.match.number - (self.match.hand.result is None)

    @property
    def end_is_news(self) -> bool:
        """Whether a friend has ended the match, or called off a rematch, unseen by this seat."""
        if not self.friends or self.match.winner is None or self.table.rematch_asker is not None:
            return False
        return self.friends[self.seat].open

    @property
    def waiting(self) -> bool:
        """Whether the match goes on, and its next move is the other seat's."""
        if self.match.winner is not None:
            return False
        hand = self.match.hand
        return self.table.nonces[self.seat] is not None if hand.result else hand.turn != self.seat

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        if self.waiting:
            return ()
        ends_with_hand = self.table.kind is MatchKind.PRACTICE
        return (self.match.hand if ends_with_hand else self.match).legal_moves

    @property
    def takeback_refusal(self) -> str | None:
        """Why the last move cannot be taken back; None if it can."""
        if self.table.kind is MatchKind.FRIEND:
            return _("Against a friend, no move can be taken back.")
        if self.match.hand.result:
            return _("This hand is over, so no move in it can be taken back.")
        if not self.table.steps:
            return _("You have no move in this hand to take back.")
        if self.table.takebacks >= MOST_TAKEBACKS:
            return _("A match allows {most} takebacks.", most=MOST_TAKEBACKS)
        return None

    @property
    def hint_refusal(self) -> str | None:
        if self.level is None:
            return _("Against a friend, there are no hints.")
        if not self.legal_moves:
            return _("This match is over, so there is no move to suggest.")
        return None


class FinishedHand(NamedTuple):
    """What a score sheet needs of a hand, which takes no replay."""

    number: int
    dealt: Hand
    sheet_before: Scoresheet
    result: Result  # without its showdown
