"""What the coach can say about a position. Each fact can be checked by counting cards in a view.

An *out* is an unseen card that would meld some of the hand's deadwood, and so lower it. A card is
*gone* if it is in the pile or among the opponent's pickups. Where a fact has a `discard`, it is
about the ten cards left without that one; with None, about the ten held before a draw.
"""

from dataclasses import dataclass

from ginrummy.rules.cards import Card, Cards

# Drawing


@dataclass(frozen=True)
class Forced:
    """Both passed the upcard."""


@dataclass(frozen=True)
class GinFromPile:
    card: Card
    discard: Card


@dataclass(frozen=True)
class Joins:
    """The pile's top card makes or extends this meld."""

    card: Card
    meld: Cards


@dataclass(frozen=True)
class NoFit:
    """The pile's top card is in no meld with the cards held."""

    card: Card
    useless: bool  # nor would taking it lower the deadwood


@dataclass(frozen=True)
class Swap:
    """The deadwood now, and after taking the pile's top card and making this discard."""

    card: Card
    discard: Card
    before: int
    after: int
    can_knock: bool


@dataclass(frozen=True)
class SlightGain:
    """The deadwood now, and the least after taking a card that is better left."""

    card: Card
    before: int
    after: int


@dataclass(frozen=True)
class NewOuts:
    """The outs that the pile's top card would add to the hand; for gin, or for any meld."""

    card: Card
    discard: Card
    outs: Cards
    gin: bool


@dataclass(frozen=True)
class BetterDraws:
    """How many unseen cards would leave less deadwood than the pile's top card."""

    card: Card
    better: int
    unseen: int
    few: bool


# Building the hand


@dataclass(frozen=True)
class Outs:
    discard: Card | None
    outs: Cards


@dataclass(frozen=True)
class GinOuts:
    """The unseen cards that would give gin at the next draw."""

    discard: Card | None
    outs: Cards


@dataclass(frozen=True)
class KnockOuts:
    """How many unseen cards would allow a knock at the next draw."""

    discard: Card | None
    count: int
    unseen: int


@dataclass(frozen=True)
class Lone:
    """A card that is deadwood, and makes no start on a meld with any other that is."""

    card: Card


@dataclass(frozen=True)
class Spare:
    """A melded card, without which the `rest` are still a meld."""

    card: Card
    rest: Cards


@dataclass(frozen=True)
class Fading:
    """The cards that would meld `card` with its only partner, of which some are gone."""

    card: Card
    partner: Card
    gone: Cards
    live: Cards


@dataclass(frozen=True)
class Least:
    """No discard leaves less deadwood."""

    discard: Card
    deadwood: int


@dataclass(frozen=True)
class Leaves:
    """The deadwood left by each of two discards."""

    discard: Card
    deadwood: int
    rival: Card
    rival_deadwood: int


@dataclass(frozen=True)
class Breaks:
    """Discarding `rival` spoils a meld, and leaves `more` deadwood than `discard` does."""

    discard: Card
    rival: Card
    meld: Cards
    more: int


@dataclass(frozen=True)
class LostOuts:
    """The outs that `discard` keeps and `rival` does not; for gin, or for any meld."""

    discard: Card
    rival: Card
    outs: Cards
    gin: bool


@dataclass(frozen=True)
class Prospects:
    """The three-card melds that each of two cards could join without a card that is gone."""

    discard: Card
    melds: int
    rival: Card
    rival_melds: int


# Defending


@dataclass(frozen=True)
class Risky:
    """The opponent holds these pickups, and may hold the rest of a meld with them and `card`."""

    card: Card
    pickups: Cards


@dataclass(frozen=True)
class Safe:
    """Every meld with this card needs one that the opponent cannot hold."""

    card: Card


@dataclass(frozen=True)
class Shunned:
    """Neighbours of `card`, still in the pile, that the opponent threw there."""

    card: Card
    thrown: Cards


@dataclass(frozen=True)
class Ways:
    """The pairs that the opponent could hold to meld with each of two cards."""

    discard: Card
    pairs: int
    rival: Card
    rival_pairs: int


# Ending the hand


@dataclass(frozen=True)
class Gin:
    discard: Card
    bonus: int  # with the hand's multiplier


@dataclass(frozen=True)
class Knock:
    discard: Card
    deadwood: int
    limit: int


@dataclass(frozen=True)
class Undercut:
    """The one fact that is an estimate: the engine's chance that this knock is undercut."""

    discard: Card
    deadwood: int
    chance: float


@dataclass(frozen=True)
class FarFromGin:
    """The most outs for gin that any discard keeps."""

    outs: int


@dataclass(frozen=True)
class Turns:
    """The turns that the opponent has had."""

    turns: int
    early: bool


@dataclass(frozen=True)
class Ambush:
    """Playing on with this deadwood, the hand undercuts any knock with as much or more."""

    discard: Card
    deadwood: int


@dataclass(frozen=True)
class LastTurn:
    """The stock is down to the wall."""

    can_knock: bool


@dataclass(frozen=True)
class Needs:
    """The points that the player, or else the opponent, needs for the match."""

    points: int
    yours: bool


@dataclass(frozen=True)
class NextHand:
    """The points that each side still needs."""

    yours: int
    theirs: int


# fmt: off
Fact = (
    Forced | GinFromPile | Joins | NoFit | Swap | SlightGain | NewOuts | BetterDraws
    | Outs | GinOuts | KnockOuts | Lone | Spare | Fading | Least | Leaves | Breaks | LostOuts
    | Prospects | Risky | Safe | Shunned | Ways
    | Gin | Knock | Undercut | FarFromGin | Turns | Ambush | LastTurn | Needs | NextHand
)
# fmt: on
