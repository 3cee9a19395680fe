"""Facts about ending the hand: gin, knocks, the wall and the score."""

from typing import Literal

from ginrummy.coach.facts.base import Fact, Topic
from ginrummy.coach.wording import how_often, odds_of_drawing, out_values, percent, signed, spelled
from ginrummy.language import N_, _, ngettext
from ginrummy.rules.cards import Card, Cards

_OFTEN = 0.15
_LEVELS = {
    "beginner": N_("Beginner"),
    "intermediate": N_("Intermediate"),
    "advanced": N_("Advanced"),
    "expert": N_("Expert"),
}


class Gin(Fact):
    topic = Topic.GIN
    discard: Card
    bonus: int  # with the hand's multiplier, like all points here
    text = N_(
        "Knocking with {discard} is gin: a bonus of {bonus}, with no layoffs and no undercut."
    )


class BigGin(Fact):
    topic = Topic.GIN
    bonus: int
    gin_bonus: int
    text = N_("All eleven cards meld: big gin has a bonus of {bonus}, gin of {gin_bonus}.")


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
        shown = self.shown(
            often=how_often(self.chance), level=self.level and _(_LEVELS[self.level])
        )
        if self.level and self.for_knocking:
            # Translators: {level} is a level's name, and {often} is like "about one time in five".
            return ngettext(
                "Against {level}, knocking on {deadwood} is undercut {often}, "
                "and otherwise wins about {count} point.",
                "Against {level}, knocking on {deadwood} is undercut {often}, "
                "and otherwise wins about {count} points.",
                self.gain,
                **shown,
            )
        if self.level:
            # Translators: "both" are knocking now and playing on. {level} is a level's name.
            return ngettext(
                "Against {level} both are worth more: knocking on {deadwood} is undercut {often}, "
                "and otherwise wins about {count} point.",
                "Against {level} both are worth more: knocking on {deadwood} is undercut {often}, "
                "and otherwise wins about {count} points.",
                self.gain,
                **shown,
            )
        if self.for_knocking or self.chance < _OFTEN / 2:
            # Translators: {often} is a phrase that stands alone, like "about one time in five".
            return ngettext(
                "Knocking on {deadwood} is undercut {often}, "
                "and otherwise wins about {count} point.",
                "Knocking on {deadwood} is undercut {often}, "
                "and otherwise wins about {count} points.",
                self.gain,
                **shown,
            )
        # Translators: {often} is a phrase that stands alone, like "about one time in five".
        return ngettext(
            "Knocking on {deadwood} is undercut {often}, losing {bonus} or more; "
            "otherwise it wins about {count} point.",
            "Knocking on {deadwood} is undercut {often}, losing {bonus} or more; "
            "otherwise it wins about {count} points.",
            self.gain,
            **shown,
        )


class Worth(Fact):
    topic = Topic.KNOCKING
    knock_worth: float
    waiting_worth: float
    strong_chance: float | None  # of an undercut by the opponent that it expects, if this is not it

    def words(self) -> str:
        knock, waiting = signed(self.knock_worth), signed(self.waiting_worth)
        if self.strong_chance is None:
            even = N_("All told, knocking now and playing on are each worth about {knock}.")
            # Translators: {knock} and {waiting} are points, with a sign.
            uneven = N_(
                "All told, knocking now is worth {knock} on average and playing on {waiting}."
            )
        elif self.strong_chance < _OFTEN:
            even = N_(
                "Against a strong opponent, "
                "knocking now and playing on are each worth about {knock}."
            )
            uneven = N_(
                "Against a strong opponent, "
                "knocking now is worth {knock} on average and playing on {waiting}."
            )
        else:
            # Translators: {often} is a phrase that stands alone, like "about one time in five".
            even = N_(
                "Against a strong opponent, who undercuts {often}, "
                "knocking now and playing on are each worth about {knock}."
            )
            # Translators: {often} is a phrase that stands alone, like "about one time in five".
            uneven = N_(
                "Against a strong opponent, who undercuts {often}, "
                "knocking now is worth {knock} on average and playing on {waiting}."
            )
        often = how_often(self.strong_chance or 0)
        message = even if knock == waiting else uneven
        return _(message, knock=knock, waiting=waiting, often=often)


class GinHope(Fact):
    """The outs for gin after playing on with this discard."""

    topic = Topic.GIN
    discard: Card
    outs: Cards
    unseen: int
    bonus: int

    def words(self) -> str:
        count = len(self.outs)
        # Translators: {odds} is a phrase that stands alone, like "about one draw in 16".
        return ngettext(
            "Throwing {discard} keeps {number} out for gin ({outs}), "
            "{odds}, and gin pays {bonus} extra.",
            "Throwing {discard} keeps {number} outs for gin ({outs}), "
            "{odds}, and gin pays {bonus} extra.",
            count,
            **self.shown(odds=odds_of_drawing(count, self.unseen), **out_values(self.outs)),
        )


class KeepsKnock(Fact):
    """The hand is still within the limit after this discard."""

    topic = Topic.KNOCKING
    discard: Card
    text = N_("Waiting keeps the knock in hand: you can still make it on a later turn.")


class HasTime(Fact):
    """The chance that the opponent's next card from the stock would let them knock."""

    topic = Topic.KNOCKING
    discard: Card
    chance: float
    keeps_knock: bool  # the hand is within the limit after the discard

    def words(self) -> str:
        chance = percent(max(self.chance, 0.01))
        if self.keeps_knock:
            return _(
                "There is time: your opponent's next draw allows a knock "
                "only {chance} of the time, and you can still knock later.",
                chance=chance,
            )
        return _(
            "There is time: your opponent's next draw allows a knock only {chance} of the time.",
            chance=chance,
        )


class Waiting(Fact):
    """The same outs, where they are not worth waiting for."""

    topic = Topic.KNOCKING
    discard: Card
    outs: Cards

    def words(self) -> str:
        if not self.outs:
            return _(
                "Waiting has no out for gin, and lets your opponent shed points or knock first."
            )
        return ngettext(
            "Knocking gives up {number} out for gin ({outs}), "
            "but waiting lets your opponent shed points or knock first.",
            "Knocking gives up {number} outs for gin ({outs}), "
            "but waiting lets your opponent shed points or knock first.",
            len(self.outs),
            **self.shown(**out_values(self.outs)),
        )


class Threat(Fact):
    """The chance that the opponent's next card from the stock gives them gin."""

    topic = Topic.KNOCKING
    chance: float
    text = N_("Your opponent looks close: their next draw is gin {chance} of the time.")


class Hurry(Fact):
    """The chance that the opponent's next card from the stock would let them knock."""

    topic = Topic.KNOCKING
    chance: float
    text = N_("Your opponent is not far off: their next draw allows a knock {chance} of the time.")


class GinOnly(Fact):
    topic = Topic.GIN
    text = N_("This hand is gin only, so melds count for far more than low deadwood.")


class Improving(Fact):
    """How many unseen cards would leave less deadwood at the next turn than `knock` does now."""

    topic = Topic.SHEDDING
    discard: Card
    knock: Card
    draws: int
    unseen: int

    def words(self) -> str:
        return ngettext(
            "Throw {discard} and {count} of the {unseen} "
            "unseen cards lets you knock lower next turn.",
            "Throw {discard} and {count} of the {unseen} "
            "unseen cards let you knock lower next turn.",
            self.draws,
            **self.shown(),
        )


class Ambush(Fact):
    """Playing on with this deadwood, the hand undercuts any knock with as much or more."""

    topic = Topic.KNOCKING
    discard: Card
    deadwood: int
    bonus: int

    def words(self) -> str:
        if self.deadwood == 1:
            return _(
                "Sitting on {deadwood}, "
                "you undercut any knock short of gin, for a bonus of {bonus}.",
                **self.shown(),
            )
        return _(
            "Sitting on {deadwood}, "
            "you undercut any knock with {deadwood} or more, for a bonus of {bonus}.",
            **self.shown(),
        )


class LastTurn(Fact):
    topic = Topic.WALL
    can_knock: bool

    def words(self) -> str:
        if self.can_knock:
            return _("This is the last turn: without a knock, nobody scores.")
        return _("This is the last turn and you cannot knock: any discard ends the hand unscored.")


class NearWall(Fact):
    """The cards that can still be drawn from the stock."""

    topic = Topic.WALL
    draws: int

    def words(self) -> str:
        return ngettext(
            "The wall is {number} draw away, and then nobody scores.",
            "The wall is {number} draws away, and then nobody scores.",
            self.draws,
            number=spelled(self.draws),
        )


Moral = Literal["enough", "undercut", "damage", "first", "desperate", "behind", "ahead"]
_MORALS = {
    # Translators: each "So …" follows the points needed to win. "It" is the match, or one game.
    "enough": N_("So a small win will do."),
    "undercut": N_("So an undercut would lose it."),
    "damage": N_("So a loss must be kept small."),
    "first": N_("So it pays to end the hand before they can."),
    "desperate": N_("So almost any loss ends it, and only winning the hand counts."),
    "behind": N_("So a big win is worth a risk."),
    "ahead": N_("So a safe win is worth more than a big one."),
}


class Score(Fact):
    """The points that each side needs, where the choice would be closer or reversed at 0–0."""

    topic = Topic.SCORE
    yours: int
    theirs: int
    game: int | None  # its number, in a match of several
    moral: Moral

    def words(self) -> str:
        shown = self.shown()
        if self.game is None:
            needs = _("You need {yours} to win the match and your opponent {theirs}.", **shown)
        else:
            needs = _("You need {yours} to win game {game} and your opponent {theirs}.", **shown)
        return f"{needs} {_(_MORALS[self.moral])}"


class NextHand(Fact):
    topic = Topic.SCORE
    yours: int
    theirs: int
    game: int | None  # its number, in a match of several

    def words(self) -> str:
        if self.game is None:
            return ngettext(
                "You need {count} more point to win the match, and your opponent {theirs}.",
                "You need {count} more points to win the match, and your opponent {theirs}.",
                self.yours,
                **self.shown(),
            )
        return ngettext(
            "You need {count} more point to win game {game}, and your opponent {theirs}.",
            "You need {count} more points to win game {game}, and your opponent {theirs}.",
            self.yours,
            **self.shown(),
        )
