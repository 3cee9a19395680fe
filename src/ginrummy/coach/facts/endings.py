"""Facts about ending the hand: gin, knocks and the wall."""

from ginrummy.coach.facts.base import Fact, Topic
from ginrummy.coach.wording import how_often, odds_of_drawing, out_values, percent, signed, spelled
from ginrummy.language import N_, _, ngettext
from ginrummy.rules.cards import Card, Cards

_OFTEN = 0.075
_LEVELS = {
    "beginner": N_("Beginner"),
    "intermediate": N_("Intermediate"),
    "advanced": N_("Advanced"),
}
_LEEWAY = {
    "beginner": N_(
        "Beginner is slow to finish and ignores what you collect, "
        "so waiting pays more than against Expert."
    ),
    "intermediate": N_(
        "Intermediate ignores what you collect and knocks into undercuts, "
        "so waiting pays more than against Expert."
    ),
}


class Gin(Fact):
    topic = Topic.GIN
    discard: Card
    bonus: int  # with the hand's multiplier, like all points here
    decisive: bool  # the bonus alone wins the match

    def words(self) -> str:
        if self.decisive:
            return _("Knocking with {discard} is gin, and wins the match.", **self.shown())
        return _(
            "Knocking with {discard} is gin: a bonus of {bonus}, with no layoffs and no undercut.",
            **self.shown(),
        )


class BigGin(Fact):
    topic = Topic.GIN
    bonus: int
    gin_bonus: int
    text = N_("All eleven cards meld: big gin has a bonus of {bonus}, gin of {gin_bonus}.")


class Lower(Fact):
    """The deadwood after knocking with `discard`, and after parting with `rival`."""

    topic = Topic.DEADWOOD
    discard: Card
    rival: Card
    deadwood: int
    rival_deadwood: int
    text = N_(
        "Knocking with {discard} leaves {deadwood} deadwood; "
        "parting with {rival} leaves {rival_deadwood}."
    )


class Undercut(Fact):
    """The chance that a knock is undercut, and the points that it wins when it is not."""

    topic = Topic.KNOCKING
    discard: Card
    deadwood: int
    bonus: int
    chance: float
    gain: int
    for_knocking: bool
    decisive: bool  # the bonus alone loses the match

    def words(self) -> str:
        shown = self.shown(often=how_often(self.chance))
        if self.decisive:
            # Translators: {often} is a phrase that stands alone, like "about one time in five".
            return ngettext(
                "Knocking on {deadwood} is undercut {often}, and an undercut loses the match; "
                "otherwise it wins about {count} point.",
                "Knocking on {deadwood} is undercut {often}, and an undercut loses the match; "
                "otherwise it wins about {count} points.",
                self.gain,
                **shown,
            )
        if self.for_knocking or self.chance < _OFTEN:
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
    level: str | None  # if it is a lower one

    def words(self) -> str:
        knock, waiting = signed(self.knock_worth), signed(self.waiting_worth)
        if self.level is None:
            even = N_("All told, knocking now and playing on are each worth about {knock}.")
            # Translators: {knock} and {waiting} are points, with a sign.
            uneven = N_(
                "All told, knocking now is worth {knock} on average and playing on {waiting}."
            )
        else:
            # Translators: {level} is a level's name.
            even = N_("Against {level}, knocking now and playing on are each worth about {knock}.")
            uneven = N_(
                "Against {level}, "
                "knocking now is worth {knock} on average and playing on {waiting}."
            )
        level = self.level and _(_LEVELS[self.level])
        message = even if knock == waiting else uneven
        return _(message, knock=knock, waiting=waiting, level=level)


class Leeway(Fact):
    """Waiting gains clearly more over knocking against this level than against Expert."""

    topic = Topic.KNOCKING
    level: str

    def words(self) -> str:
        return _(_LEEWAY[self.level])


class GinHope(Fact):
    """The outs for gin after playing on with this discard."""

    topic = Topic.GIN
    discard: Card
    outs: Cards
    unseen: int
    bonus: int
    decisive: bool  # the bonus alone wins the match

    def words(self) -> str:
        count = len(self.outs)
        shown = self.shown(odds=odds_of_drawing(count, self.unseen), **out_values(self.outs))
        if self.decisive:
            # Translators: {odds} is a phrase that stands alone, like "about one draw in 16".
            return ngettext(
                "Throwing {discard} leaves {number} out for gin ({outs}), "
                "{odds}, and gin wins the match.",
                "Throwing {discard} leaves {number} outs for gin ({outs}), "
                "{odds}, and gin wins the match.",
                count,
                **shown,
            )
        # Translators: {odds} is a phrase that stands alone, like "about one draw in 16".
        return ngettext(
            "Throwing {discard} leaves {number} out for gin ({outs}), "
            "{odds}, and gin pays {bonus} extra.",
            "Throwing {discard} leaves {number} outs for gin ({outs}), "
            "{odds}, and gin pays {bonus} extra.",
            count,
            **shown,
        )


class OverLimit(Fact):
    """Only ever the price of playing on."""

    topic = Topic.KNOCKING
    discard: Card
    deadwood: int
    text = N_("Against that, throwing {discard} takes you up to {deadwood}, over the knock limit.")


class KeepsKnock(Fact):
    """The hand is still within the limit after this discard."""

    topic = Topic.KNOCKING
    discard: Card
    text = N_("Waiting keeps the knock in hand for your next turn, if the hand lasts.")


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
                "Throwing {discard} leaves no out for gin, "
                "and lets your opponent shed points or knock first.",
                **self.shown(),
            )
        return ngettext(
            "Throwing {discard} leaves {number} out for gin ({outs}), "
            "but lets your opponent shed points or knock first.",
            "Throwing {discard} leaves {number} outs for gin ({outs}), "
            "but lets your opponent shed points or knock first.",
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


class LastDraw(Fact):
    """After this discard, one card can still be drawn from the stock."""

    topic = Topic.WALL
    text = N_("If your opponent draws from the stock, it is the last turn: you get no other.")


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
