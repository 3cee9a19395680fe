"""Facts about what a move does for the opponent."""

from typing import Literal

from ginrummy.coach.facts.base import Fact, Topic
from ginrummy.coach.wording import labels, percent, spelled
from ginrummy.language import N_, _, all_of, ngettext, one_of
from ginrummy.rules.cards import Card, Cards

Harm = Literal["meld", "knock", "gin"]
_HARDLY_EVER = 0.01
_SELDOM = 0.12
_RISKIER = {
    # Translators: in these three, {seldom} stands alone: a percentage, or "hardly ever".
    "meld": N_(
        "{rival} is the riskier throw: "
        "it melds for your opponent {rival_chance} of the time, {discard} {seldom}."
    ),
    "knock": N_(
        "{rival} is the riskier throw: "
        "it lets your opponent knock {rival_chance} of the time, {discard} {seldom}."
    ),
    "gin": N_(
        "{rival} is the riskier throw: "
        "it gives your opponent gin {rival_chance} of the time, {discard} {seldom}."
    ),
}
_RISKIER_AS_PRICE = {
    # Translators: in these three, {seldom} stands alone: a percentage, or "hardly ever".
    "meld": N_(
        "Against that, {rival} is the riskier throw: "
        "it melds for your opponent {rival_chance} of the time, {discard} {seldom}."
    ),
    "knock": N_(
        "Against that, {rival} is the riskier throw: "
        "it lets your opponent knock {rival_chance} of the time, {discard} {seldom}."
    ),
    "gin": N_(
        "Against that, {rival} is the riskier throw: "
        "it gives your opponent gin {rival_chance} of the time, {discard} {seldom}."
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
                "though it seldom lets them knock.",
                **self.shown(),
            )
        return _(_RISKIER_AS_PRICE[self.harm], **self.shown(seldom=self._seldom()))

    def _seldom(self) -> str:
        # Translators: this stands for {seldom}, in place of a percentage.
        return percent(self.chance) if self.chance >= _HARDLY_EVER else _("hardly ever")


class Risky(Fact):
    """The opponent holds these pickups, and may hold the rest of a meld with them and `card`."""

    topic = Topic.FEEDING
    card: Card
    pickups: Cards

    def words(self) -> str:
        shown = self.shown(pickups=all_of(labels(self.pickups)))
        return _("Your opponent took {pickups}, which {card} goes with.", **shown)


class Safe(Fact):
    """Every meld with this card needs one that the opponent cannot hold."""

    topic = Topic.FEEDING
    card: Card
    text = N_("{card} is safe: your opponent cannot hold the cards to meld it.")


class Shunned(Fact):
    """Neighbours of `card`, still in the pile, that the opponent threw there."""

    topic = Topic.FEEDING
    card: Card
    thrown: Cards

    def words(self) -> str:
        shown = self.shown(thrown=all_of(labels(self.thrown)))
        return _("Your opponent threw {thrown}, and so is unlikely to want {card}.", **shown)


class Ways(Fact):
    """The pairs that the opponent could hold to meld with each of two cards."""

    topic = Topic.FEEDING
    discard: Card
    rival: Card
    pairs: int
    rival_pairs: int

    def words(self) -> str:
        return ngettext(
            "Your opponent could meld {rival} in {number} way, {discard} in only {fewer}.",
            "Your opponent could meld {rival} in {number} ways, {discard} in only {fewer}.",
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
        return _("{discard} is also bait: it may tempt out {outs}, which you want.", **shown)


class Layoffs(Fact):
    """The cards not seen to be out of play that fit on the ends of this knock's melds."""

    topic = Topic.LAYOFFS
    discard: Card
    cards: Cards

    def words(self) -> str:
        if not self.cards:
            return _("Your opponent can lay off nothing on your melds.")
        return _("A knock lets your opponent lay off {cards} on your melds.", **self.shown())


class FewerLayoffs(Fact):
    """The cards that fit on the ends of the melds only after `rival`."""

    topic = Topic.LAYOFFS
    discard: Card
    rival: Card
    cards: Cards

    def words(self) -> str:
        shown = self.shown(cards=one_of(labels(self.cards)))
        return _("Without {rival}, your melds let your opponent lay off {cards}.", **shown)
