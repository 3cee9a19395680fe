"""Facts about what a move does for the opponent."""

from typing import Literal

from ginrummy.coach.facts.base import Fact, Topic
from ginrummy.coach.wording import labels, percent, spelled
from ginrummy.language import N_, _, ngettext, one_of
from ginrummy.rules.cards import Card, Cards

Harm = Literal["meld", "knock", "gin"]
_HARDLY_EVER = 0.01
_SELDOM = 0.12
_RISKIER = {
    # Translators: in these three, {seldom} stands alone: a percentage, or "hardly ever".
    "meld": N_(
        "{rival} is the riskier throw: "
        "it melds for your opponent {rival_chance} of the time, and {discard} {seldom}."
    ),
    "knock": N_(
        "{rival} is the riskier throw: "
        "it lets your opponent knock {rival_chance} of the time, and {discard} {seldom}."
    ),
    "gin": N_(
        "{rival} is the riskier throw: "
        "it gives your opponent gin {rival_chance} of the time, and {discard} {seldom}."
    ),
}
_RISKIER_AS_PRICE = {
    # Translators: in these three, {seldom} stands alone: a percentage, or "hardly ever".
    "meld": N_(
        "Against that, {rival} is the riskier throw: "
        "it melds for your opponent {rival_chance} of the time, and {discard} {seldom}."
    ),
    "knock": N_(
        "Against that, {rival} is the riskier throw: "
        "it lets your opponent knock {rival_chance} of the time, and {discard} {seldom}."
    ),
    "gin": N_(
        "Against that, {rival} is the riskier throw: "
        "it gives your opponent gin {rival_chance} of the time, and {discard} {seldom}."
    ),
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
        return _(_RISKIER[self.harm], **self.shown(seldom=self._seldom()))

    def as_price(self) -> str:
        if self.harm == "meld" and self.knock_chance <= _SELDOM:
            return _(
                "Against that, {rival} melds for your opponent {rival_chance} of the time, "
                "and {discard} {seldom}. But {rival} would seldom let them knock yet.",
                **self.shown(seldom=self._seldom()),
            )
        return _(_RISKIER_AS_PRICE[self.harm], **self.shown(seldom=self._seldom()))

    def _seldom(self) -> str:
        if not self.chance:
            # Translators: this stands for {seldom}, in place of a percentage.
            return _("never")
        # Translators: this stands for {seldom}, in place of a percentage.
        return percent(self.chance) if self.chance >= _HARDLY_EVER else _("hardly ever")


class Gives(Fact):
    """The chance that a discard melds for the opponent, where a knock gives them nothing."""

    topic = Topic.FEEDING
    card: Card
    chance: float
    text = N_("Playing on offers {card}, which melds for your opponent {chance} of the time.")


class Safe(Fact):
    """Every meld with this card needs one that the opponent cannot hold."""

    topic = Topic.READ
    card: Card
    text = N_(
        "Your opponent cannot meld {card}: each meld with it needs a card that you have seen."
    )


class Ways(Fact):
    """The pairs that the opponent could hold to meld with each of two cards."""

    topic = Topic.READ
    discard: Card
    rival: Card
    pairs: int
    rival_pairs: int

    def words(self) -> str:
        return ngettext(
            "Your opponent could hold {number} pair of cards that melds with {rival}, "
            "and only {fewer} for {discard}.",
            "Your opponent could hold any of {number} pairs of cards that meld with {rival}, "
            "and only {fewer} for {discard}.",
            self.rival_pairs,
            **self.shown(number=spelled(self.rival_pairs), fewer=spelled(self.pairs)),
        )


class Bait(Fact):
    """Outs of the discard's rank, or next to it in its suit."""

    topic = Topic.BAITING
    discard: Card
    outs: Cards

    def words(self) -> str:
        shown = self.shown(outs=one_of(labels(self.outs)))
        return _("Throwing {discard} may also tempt your opponent to throw {outs}.", **shown)


class Layoffs(Fact):
    """The cards not seen to be out of play that fit on the ends of this knock's melds."""

    topic = Topic.LAYOFFS
    discard: Card
    cards: Cards

    def words(self) -> str:
        if not self.cards:
            return _("Your opponent can lay off nothing on your melds.")
        shown = self.shown(cards=one_of(labels(self.cards)))
        return _("If you knock, your opponent could lay off {cards} on your melds.", **shown)


class FewerLayoffs(Fact):
    """The cards that fit on the ends of the melds only after `rival`."""

    topic = Topic.LAYOFFS
    discard: Card
    rival: Card
    cards: Cards

    def words(self) -> str:
        shown = self.shown(cards=one_of(labels(self.cards)))
        return _(
            "Parting with {rival} opens your melds to a layoff of {cards}; "
            "parting with {discard} does not.",
            **shown,
        )
