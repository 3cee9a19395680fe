"""Facts about ending the hand: gin, knocks, the wall and the score."""

from typing import Literal

from ginrummy.coach.facts.base import Fact, Topic
from ginrummy.coach.wording import (
    FREQUENCIES,
    counted,
    frequency,
    one_draw_in,
    outs_in_words,
    percent,
    signed,
)
from ginrummy.rules.cards import Card, Cards

_OFTEN = 0.15


class Gin(Fact):
    topic = Topic.GIN
    discard: Card
    bonus: int  # with the hand's multiplier, like all points here
    text = "knocking with {discard} is gin: a bonus of {bonus}, with no layoffs and no undercut"


class BigGin(Fact):
    topic = Topic.GIN
    bonus: int
    gin_bonus: int
    text = "all eleven cards meld: big gin has a bonus of {bonus}, gin of {gin_bonus}"


class Undercut(Fact):
    """The chance that a knock is undercut, and the points that it wins when it is not."""

    topic = Topic.KNOCKING
    discard: Card
    deadwood: int
    bonus: int
    chance: float
    gain: int
    for_knocking: bool
    # Named if it defends worse than the engine expects. Against a knock, this then follows `Worth`.
    level: str | None

    def words(self) -> str:
        knock, often = f"knocking on {self.deadwood}", FREQUENCIES[frequency(self.chance)]
        if self.level:
            link = "," if self.for_knocking else " both are worth more:"
            knock = f"against {self.level.title()}{link} {knock}"
        gain = f"about {counted(self.gain, 'point', spelled=False)}"
        if self.for_knocking or self.level or self.chance < _OFTEN / 2:
            return f"{knock} is undercut {often}, and otherwise wins {gain}"
        return f"{knock} is undercut {often}, losing {self.bonus} or more; otherwise it wins {gain}"


class Worth(Fact):
    topic = Topic.KNOCKING
    knock_worth: float
    waiting_worth: float
    strong_chance: float | None  # of an undercut by the opponent that it expects, if this is not it

    def words(self) -> str:
        knock, waiting = signed(self.knock_worth), signed(self.waiting_worth)
        basis = "all told" if self.strong_chance is None else "against a strong opponent"
        if self.strong_chance and self.strong_chance >= _OFTEN:
            basis += f", who undercuts {FREQUENCIES[frequency(self.strong_chance)]}"
        if knock == waiting:
            return f"{basis}, knocking now and playing on are each worth about {knock}"
        return f"{basis}, knocking now is worth {knock} on average and playing on {waiting}"


class GinHope(Fact):
    """The outs for gin after playing on with this discard."""

    topic = Topic.GIN
    discard: Card
    outs: Cards
    unseen: int
    bonus: int

    def words(self) -> str:
        return (
            f"throwing {self.discard.label} keeps {outs_in_words(self.outs, gin=True)}, "
            f"{one_draw_in(len(self.outs), self.unseen)}, and gin pays {self.bonus} extra"
        )


class KeepsKnock(Fact):
    """The hand is still within the limit after this discard."""

    topic = Topic.KNOCKING
    discard: Card
    text = "waiting keeps the knock in hand: you can still make it on a later turn"


class HasTime(Fact):
    """The chance that the opponent's next card from the stock would let them knock."""

    topic = Topic.KNOCKING
    discard: Card
    chance: float
    keeps_knock: bool  # the hand is within the limit after the discard

    def words(self) -> str:
        later = ", and you can still knock later" * self.keeps_knock
        often = f"{percent(max(self.chance, 0.01))} of the time"
        return f"there is time: your opponent's next draw allows a knock only {often}{later}"


class Waiting(Fact):
    """The same outs, where they are not worth waiting for."""

    topic = Topic.KNOCKING
    discard: Card
    outs: Cards

    def words(self) -> str:
        risk = "lets your opponent shed points or knock first"
        if self.outs:
            return f"knocking gives up {outs_in_words(self.outs, gin=True)}, but waiting {risk}"
        return f"waiting has no out for gin, and {risk}"


class Threat(Fact):
    """The chance that the opponent's next card from the stock gives them gin."""

    topic = Topic.KNOCKING
    chance: float
    text = "your opponent looks close: their next draw is gin {chance} of the time"


class Hurry(Fact):
    """The chance that the opponent's next card from the stock would let them knock."""

    topic = Topic.KNOCKING
    chance: float
    text = "your opponent is not far off: their next draw allows a knock {chance} of the time"


class GinOnly(Fact):
    topic = Topic.GIN
    text = "this hand is gin only, so melds count for far more than low deadwood"


class Improving(Fact):
    """How many unseen cards would leave less deadwood at the next turn than `knock` does now."""

    topic = Topic.SHEDDING
    discard: Card
    knock: Card
    draws: int
    unseen: int
    text = "throw {discard} and {draws} of the {unseen} unseen cards let you knock lower next turn"


class Ambush(Fact):
    """Playing on with this deadwood, the hand undercuts any knock with as much or more."""

    topic = Topic.KNOCKING
    discard: Card
    deadwood: int
    bonus: int

    def words(self) -> str:
        which = "short of gin" if self.deadwood == 1 else f"with {self.deadwood} or more"
        bonus = f"for a bonus of {self.bonus}"
        return f"sitting on {self.deadwood}, you undercut any knock {which}, {bonus}"


class LastTurn(Fact):
    topic = Topic.WALL
    can_knock: bool

    def words(self) -> str:
        if self.can_knock:
            return "this is the last turn: without a knock, nobody scores"
        return "this is the last turn and you cannot knock: any discard ends the hand unscored"


class NearWall(Fact):
    """The cards that can still be drawn from the stock."""

    topic = Topic.WALL
    draws: int
    text = "the wall is {draws:draw} away, and then nobody scores"


Moral = Literal["enough", "undercut", "damage", "first", "desperate", "behind", "ahead"]
_MORALS = {
    "enough": "a small win will do",
    "undercut": "an undercut would lose it",
    "damage": "a loss must be kept small",
    "first": "it pays to end the hand before they can",
    "desperate": "almost any loss ends it, and only winning the hand counts",
    "behind": "a big win is worth a risk",
    "ahead": "a safe win is worth more than a big one",
}


class Score(Fact):
    """The points that each side needs, where the choice would be closer or reversed at 0–0."""

    topic = Topic.SCORE
    yours: int
    theirs: int
    prize: str
    moral: Moral

    def words(self) -> str:
        needs = f"you need {self.yours} to win {self.prize} and your opponent {self.theirs}"
        return f"{needs}, so {_MORALS[self.moral]}"


class NextHand(Fact):
    topic = Topic.SCORE
    yours: int
    theirs: int
    prize: str

    def words(self) -> str:
        need = counted(self.yours, "more point", spelled=False)
        return f"you need {need} to win {self.prize}, and your opponent {self.theirs}"
