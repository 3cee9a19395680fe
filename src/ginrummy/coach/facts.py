"""What the coach can say about a position. Each fact can be checked by counting cards in a view.

An *out* is an unseen card that would meld some of the hand's deadwood, and so lower it. A card is
*gone* if it is in the pile or among the opponent's pickups. Where a fact has a `discard`, it is
about the ten cards left without that one; with None, about the ten held before a draw.
"""

from dataclasses import dataclass
from typing import dataclass_transform

from ginrummy.rules.cards import Card, Cards


@dataclass_transform(frozen_default=True)
class _Record:
    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


# Drawing


class Forced(_Record):
    """Both passed the upcard."""


class GinFromPile(_Record):
    card: Card
    discard: Card


class Joins(_Record):
    """The pile's top card makes or extends this meld."""

    card: Card
    meld: Cards


class NoFit(_Record):
    """The pile's top card is in no meld with the cards held."""

    card: Card
    useless: bool  # nor would taking it lower the deadwood


class Swap(_Record):
    """The deadwood now, and after taking the pile's top card and making this discard."""

    card: Card
    discard: Card
    before: int
    after: int
    can_knock: bool


class SlightGain(_Record):
    """The deadwood now, and the least after taking a card that is better left."""

    card: Card
    before: int
    after: int


class NewOuts(_Record):
    """The outs that the pile's top card would add to the hand; for gin, or for any meld."""

    card: Card
    discard: Card
    outs: Cards
    gin: bool


class BetterDraws(_Record):
    """How many unseen cards would leave less deadwood than the pile's top card."""

    card: Card
    better: int
    unseen: int
    few: bool


# Building the hand


class Outs(_Record):
    discard: Card | None
    outs: Cards


class GinOuts(_Record):
    """The unseen cards that would give gin at the next draw."""

    discard: Card | None
    outs: Cards


class KnockOuts(_Record):
    """How many unseen cards would allow a knock at the next draw."""

    discard: Card | None
    count: int
    unseen: int


class Improving(_Record):
    """How many unseen cards would lower the deadwood at the next turn."""

    discard: Card
    count: int
    unseen: int


class Lone(_Record):
    """A card that is deadwood, and makes no start on a meld with any other that is."""

    card: Card


class Spare(_Record):
    """A melded card, without which the `rest` are still a meld."""

    card: Card
    rest: Cards


class Fading(_Record):
    """The cards that would meld `card` with its only partner, of which some are gone."""

    card: Card
    partner: Card
    gone: Cards
    live: Cards


class Least(_Record):
    """No discard leaves less deadwood."""

    discard: Card
    deadwood: int


class Leaves(_Record):
    """The deadwood left by each of two discards."""

    discard: Card
    deadwood: int
    rival: Card
    rival_deadwood: int


class Breaks(_Record):
    """Discarding `rival` spoils a meld, and leaves `more` deadwood than `discard` does."""

    discard: Card
    rival: Card
    meld: Cards
    more: int


class LostOuts(_Record):
    """The outs that `discard` keeps and `rival` does not; for gin, or for any meld."""

    discard: Card
    rival: Card
    outs: Cards
    gin: bool


class Prospects(_Record):
    """The three-card melds that each of two cards could join without a card that is gone."""

    discard: Card
    melds: int
    rival: Card
    rival_melds: int


# Defending


class Risky(_Record):
    """The opponent holds these pickups, and may hold the rest of a meld with them and `card`."""

    card: Card
    pickups: Cards


class Safe(_Record):
    """Every meld with this card needs one that the opponent cannot hold."""

    card: Card


class Shunned(_Record):
    """Neighbours of `card`, still in the pile, that the opponent threw there."""

    card: Card
    thrown: Cards


class Ways(_Record):
    """The pairs that the opponent could hold to meld with each of two cards."""

    discard: Card
    pairs: int
    rival: Card
    rival_pairs: int


# Ending the hand


class Gin(_Record):
    discard: Card
    bonus: int  # with the hand's multiplier


class Knock(_Record):
    discard: Card
    deadwood: int
    limit: int


class Undercut(_Record):
    """The one fact that is an estimate: the engine's chance that this knock is undercut."""

    discard: Card
    deadwood: int
    chance: float


class FarFromGin(_Record):
    """The most outs for gin that any discard keeps."""

    outs: int


class Turns(_Record):
    """The turns that the opponent has had."""

    turns: int
    early: bool


class Ambush(_Record):
    """Playing on with this deadwood, the hand undercuts any knock with as much or more."""

    discard: Card
    deadwood: int


class LastTurn(_Record):
    """The stock is down to the wall."""

    can_knock: bool


class Needs(_Record):
    """The points that the player, or else the opponent, needs for the match."""

    points: int
    yours: bool


class NextHand(_Record):
    """The points that each side still needs."""

    yours: int
    theirs: int


# fmt: off
Fact = (
    Forced | GinFromPile | Joins | NoFit | Swap | SlightGain | NewOuts | BetterDraws
    | Outs | GinOuts | KnockOuts | Improving | Lone | Spare | Fading | Least | Leaves | Breaks
    | LostOuts | Prospects | Risky | Safe | Shunned | Ways
    | Gin | Knock | Undercut | FarFromGin | Turns | Ambush | LastTurn | Needs | NextHand
)
# fmt: on
