"""Facts about what a move does for the opponent."""

from typing import Literal

from ginrummy.coach.facts.base import Fact, Topic
from ginrummy.coach.wording import percent, row
from ginrummy.rules.cards import Card, Cards

Harm = Literal["meld", "knock", "gin"]
_HARDLY_EVER = 0.01
_SELDOM = 0.12
_HARMS = {
    "meld": "melds for your opponent",
    "knock": "lets your opponent knock",
    "gin": "gives your opponent gin",
}


class Feeds(Fact):
    topic = Topic.FEEDING
    discard: Card
    rival: Card
    harm: Harm
    chance: float
    rival_chance: float
    knock_chance: float  # that `rival` lets the opponent knock

    def words(self) -> str:
        seldom = percent(self.chance) if self.chance >= _HARDLY_EVER else "hardly ever"
        return (
            f"{self.rival.label} is the riskier throw: it {_HARMS[self.harm]} "
            f"{percent(self.rival_chance)} of the time, {self.discard.label} {seldom}"
        )

    def as_price(self) -> str:
        if self.harm != "meld" or self.knock_chance > _SELDOM:
            return self.words()
        often = f"{percent(self.rival_chance)} of the time"
        return (
            f"{self.rival.label} melds for your opponent {often}, though it seldom lets them knock"
        )


class Risky(Fact):
    """The opponent holds these pickups, and may hold the rest of a meld with them and `card`."""

    topic = Topic.FEEDING
    card: Card
    pickups: Cards
    text = "your opponent took {pickups:and}, which {card} goes with"


class Safe(Fact):
    """Every meld with this card needs one that the opponent cannot hold."""

    topic = Topic.FEEDING
    card: Card
    text = "{card} is safe: your opponent cannot hold the cards to meld it"


class Shunned(Fact):
    """Neighbours of `card`, still in the pile, that the opponent threw there."""

    topic = Topic.FEEDING
    card: Card
    thrown: Cards
    text = "your opponent threw {thrown:and}, and so is unlikely to want {card}"


class Ways(Fact):
    """The pairs that the opponent could hold to meld with each of two cards."""

    topic = Topic.FEEDING
    discard: Card
    rival: Card
    pairs: int
    rival_pairs: int
    text = "your opponent could meld {rival} in {rival_pairs:way}, {discard} in only {pairs:way}"


class Bait(Fact):
    """Outs of the discard's rank, or next to it in its suit."""

    topic = Topic.BAITING
    discard: Card
    outs: Cards
    text = "{discard} is also bait: it may tempt out {outs:or}, which you want"


class Layoffs(Fact):
    """The cards not seen to be out of play that fit on the ends of this knock's melds."""

    topic = Topic.LAYOFFS
    discard: Card
    cards: Cards

    def words(self) -> str:
        if not self.cards:
            return "your opponent can lay off nothing on your melds"
        return f"a knock lets your opponent lay off {row(self.cards)} on your melds"


class FewerLayoffs(Fact):
    """The cards that fit on the ends of the melds only after `rival`."""

    topic = Topic.LAYOFFS
    discard: Card
    rival: Card
    cards: Cards
    text = "without {rival}, your melds let your opponent lay off {cards:or}"
