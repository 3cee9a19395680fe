"""Facts about the choice between the pile and the stock. `card` is the top of the pile.

All those about taking it follow one line of play: the take, and then `discard`.
"""

from ginrummy.coach.facts.base import Fact, Topic
from ginrummy.coach.wording import MOST_LISTED, labels, odds_of_drawing, out_values
from ginrummy.language import N_, _, all_of, ngettext, one_of
from ginrummy.rules.cards import Card, Cards


class Forced(Fact):
    text = N_("You both passed the upcard, so the stock is your only choice.")


class GinFromPile(Fact):
    topic = Topic.GIN
    card: Card
    discard: Card
    text = N_("Taking {card} and knocking with {discard} is gin.")


class Joins(Fact):
    topic = Topic.MELDS
    card: Card
    meld: Cards
    text = N_("{card} gives you the meld {meld}.")

    def as_price(self) -> str:
        return _("Against that, {card} gives you the meld {meld}.", **self.shown())


class Rebuilds(Fact):
    """The hand after taking the card and discarding, for which the meld `broken` has to go."""

    topic = Topic.MELDS
    card: Card
    discard: Card
    broken: Cards
    melds: tuple[Cards, ...]
    loose: Cards

    def words(self) -> str:
        if not self.melds:
            return _(
                "Taking {card} and throwing {discard} breaks up {broken}, "
                "and leaves no meld, with {loose} loose.",
                **self.shown(),
            )
        if not self.loose:
            return _(
                "Taking {card} and throwing {discard} breaks up {broken}, and leaves {melds}.",
                **self.shown(),
            )
        return _(
            "Taking {card} and throwing {discard} breaks up {broken}, "
            "and leaves {melds}, with {loose} loose.",
            **self.shown(),
        )


class NoFit(Fact):
    """The card melds with no two held cards, or only with some that are in the melds `lenders`."""

    topic = Topic.MELDS
    card: Card
    lenders: tuple[Cards, ...]

    def words(self) -> str:
        if self.lenders:
            return _("{card} melds only by borrowing from {lenders}.", **self.shown())
        return _("{card} makes no meld with your cards.", **self.shown())


class Swap(Fact):
    topic = Topic.DEADWOOD
    card: Card
    discard: Card
    before: int
    after: int
    opens_knock: bool  # it brings the deadwood within the limit
    meld: Cards  # that the card joins, if that is told nowhere else
    needs_melds: bool  # so many loose cards as now would be over the limit, however low

    def words(self) -> str:
        if self.opens_knock:
            return _(
                "Swapping {discard} for {card} cuts your deadwood from {before} to {after}, "
                "low enough to knock.",
                **self.shown(),
            )
        if self.after < self.before:
            return _(
                "Swapping {discard} for {card} cuts your deadwood from {before} to {after}.",
                **self.shown(),
            )
        if self.after > self.before:
            return _(
                "Swapping {discard} for {card} raises your deadwood from {before} to {after}.",
                **self.shown(),
            )
        return _("Swapping {discard} for {card} keeps your deadwood at {after}.", **self.shown())

    def as_price(self) -> str:
        """A swap that leaves the deadwood as it was is no price."""
        if self.opens_knock:
            return _(
                "Against that, swapping {discard} for {card} cuts your "
                "deadwood from {before} to {after}, low enough to knock.",
                **self.shown(),
            )
        if self.after < self.before and self.meld:
            return _(
                "Against that, swapping {discard} for {card} makes {meld}, "
                "and cuts your deadwood from {before} to {after}.",
                **self.shown(),
            )
        if self.after < self.before:
            return _(
                "Against that, "
                "swapping {discard} for {card} cuts your deadwood from {before} to {after}.",
                **self.shown(),
            )
        if self.needs_melds:
            return _(
                "Against that, "
                "swapping {discard} for {card} raises your deadwood from {before} to {after}. "
                "But low cards alone cannot get you to a knock: you need to meld more.",
                **self.shown(),
            )
        return _(
            "Against that, "
            "swapping {discard} for {card} raises your deadwood from {before} to {after}.",
            **self.shown(),
        )


class NewOuts(Fact):
    """The outs that the swap adds, and how many the hand has after it and now."""

    topic = Topic.OUTS
    card: Card
    discard: Card
    outs: Cards
    lost: Cards
    total: int
    before: int  # 0 if the totals are not told
    gin: bool

    def words(self) -> str:
        count = len(self.outs)
        shown = self.shown(**out_values(self.outs))
        if self.gin:
            added = ngettext(
                "Swapping {discard} for {card} adds {number} out for gin ({outs}).",
                "Swapping {discard} for {card} adds {number} outs for gin ({outs}).",
                count,
                **shown,
            )
        else:
            added = ngettext(
                "Swapping {discard} for {card} adds {number} out ({outs}).",
                "Swapping {discard} for {card} adds {number} outs ({outs}).",
                count,
                **shown,
            )
        return self._with_total(added)

    def as_price(self) -> str:
        count = len(self.outs)
        shown = self.shown(**out_values(self.outs))
        if self.gin:
            added = ngettext(
                "Against that, swapping {discard} for {card} adds {number} out for gin ({outs}).",
                "Against that, swapping {discard} for {card} adds {number} outs for gin ({outs}).",
                count,
                **shown,
            )
        else:
            added = ngettext(
                "Against that, swapping {discard} for {card} adds {number} out ({outs}).",
                "Against that, swapping {discard} for {card} adds {number} outs ({outs}).",
                count,
                **shown,
            )
        return self._with_total(added)

    def _with_total(self, added: str) -> str:
        if self.lost:
            # Translators: "It" is the swap, and {lost} are cards that were outs.
            lost = _("It also gives up {lost}.", lost=all_of(labels(self.lost)))
            added = f"{added} {lost}"
        # Translators: {total} and {before} are numbers of outs.
        in_all = _("That makes {total} in all, instead of {before}.", **self.shown())
        return f"{added} {in_all}" if self.before else added


class NearerKnock(Fact):
    """How many unseen cards would allow a knock at the next draw, after the swap and now."""

    topic = Topic.SHEDDING
    card: Card
    discard: Card
    after: int
    before: int

    def words(self) -> str:
        if self.before:
            return ngettext(
                "With {card} in place of {discard}, {count} unseen card would let you knock; "
                "as you stand, {before}.",
                "With {card} in place of {discard}, {count} unseen cards would let you knock; "
                "as you stand, {before}.",
                self.after,
                **self.shown(),
            )
        return ngettext(
            "With {card} in place of {discard}, {count} unseen card would let you knock; "
            "as you stand, none.",
            "With {card} in place of {discard}, {count} unseen cards would let you knock; "
            "as you stand, none.",
            self.after,
            **self.shown(),
        )


class CostsGin(Fact):
    """All the outs for gin that the swap loses."""

    topic = Topic.GIN
    card: Card
    discard: Card
    outs: Cards

    def words(self) -> str:
        return ngettext(
            "Swapping {discard} for {card} gives up {number} out for gin ({outs}).",
            "Swapping {discard} for {card} gives up {number} outs for gin ({outs}).",
            len(self.outs),
            **self.shown(**out_values(self.outs)),
        )

    def as_price(self) -> str:
        return ngettext(
            "Against that, swapping {discard} for {card} gives up {number} out for gin ({outs}).",
            "Against that, swapping {discard} for {card} gives up {number} outs for gin ({outs}).",
            len(self.outs),
            **self.shown(**out_values(self.outs)),
        )


class CostsOuts(Fact):
    """All the outs that would meld `discard`."""

    topic = Topic.OUTS
    card: Card
    discard: Card
    outs: Cards

    def words(self) -> str:
        shown = self.shown(outs=one_of(labels(self.outs)))
        return _("Taking {card} costs you {discard}, which a draw of {outs} would meld.", **shown)

    def as_price(self) -> str:
        return _(
            "Against that, taking {card} costs you {discard}, which a draw of {outs} would meld.",
            **self.shown(outs=one_of(labels(self.outs))),
        )


class CostsSafety(Fact):
    """The chance that the discard which follows the take melds for the opponent, or gives gin."""

    topic = Topic.FEEDING
    card: Card
    discard: Card
    chance: float
    gin: bool

    def words(self) -> str:
        if self.gin:
            return _(
                "Throwing {discard} to make room for {card} "
                "gives your opponent gin {chance} of the time.",
                **self.shown(),
            )
        return _(
            "Throwing {discard} to make room for {card} "
            "gives your opponent a meld {chance} of the time.",
            **self.shown(),
        )


class StockOuts(Fact):
    topic = Topic.OUTS
    outs: Cards
    gin: bool
    unseen: int

    def words(self) -> str:
        count = len(self.outs)
        shown = self.shown(odds=odds_of_drawing(count, self.unseen), **out_values(self.outs))
        if self.gin:
            # Translators: {odds} is a phrase that stands alone, like "about one draw in 16".
            return ngettext(
                "From the stock you would have {number} out for gin ({outs}), {odds}.",
                "From the stock you would have {number} outs for gin ({outs}), {odds}.",
                count,
                **shown,
            )
        if count <= MOST_LISTED:
            # Translators: {odds} is a phrase that stands alone, like "about one draw in 16".
            return ngettext(
                "From the stock your loose cards would have {number} out ({outs}), {odds}.",
                "From the stock your loose cards would have {number} outs ({outs}), {odds}.",
                count,
                **shown,
            )
        # Translators: {odds} is a phrase that stands alone, like "about one draw in 16".
        return ngettext(
            "From the stock your loose cards would have {number} out, {odds}.",
            "From the stock your loose cards would have {number} outs, {odds}.",
            count,
            **shown,
        )

    def as_price(self) -> str:
        odds = odds_of_drawing(len(self.outs), self.unseen)
        if self.gin:
            # Translators: {odds} is a phrase that stands alone, like "about one draw in 16".
            return _("Against that, you skip a draw that might be gin ({odds}).", odds=odds)
        # Translators: {odds} is a phrase that stands alone, like "about one draw in 16".
        return _("Against that, you skip a draw that might be an out ({odds}).", odds=odds)


class BetterDraws(Fact):
    """How many unseen cards would leave less deadwood than the swap does."""

    topic = Topic.DEADWOOD
    deadwood: int
    better: int
    unseen: int
    few: bool

    def words(self) -> str:
        if not self.better:
            return _("No card from the stock would get you below {deadwood}.", **self.shown())
        if self.few:
            return ngettext(
                "Only {count} of the {unseen} unseen cards would get you below {deadwood}.",
                "Only {count} of the {unseen} unseen cards would get you below {deadwood}.",
                self.better,
                **self.shown(),
            )
        return ngettext(
            "A draw may do better: "
            "{count} of the {unseen} unseen cards would get you below {deadwood} deadwood.",
            "A draw may do better: "
            "{count} of the {unseen} unseen cards would get you below {deadwood} deadwood.",
            self.better,
            **self.shown(),
        )


class Shows(Fact):
    topic = Topic.FEEDING
    card: Card
    text = N_("Taking {card} shows your opponent part of your hand.")

    def as_price(self) -> str:
        return _(
            "Against that, taking {card} shows your opponent part of your hand.", **self.shown()
        )


class FreeTurn(Fact):
    """The dealer is offered the upcard last."""

    topic = Topic.DEADWOOD
    text = N_("Taking costs you no draw: if you pass, your opponent plays next.")


class Denies(Fact):
    """The chance that the upcard melds for the dealer, who is offered it next."""

    topic = Topic.FEEDING
    card: Card
    chance: float
    text = N_("If you pass, {card} melds for your opponent {chance} of the time.")


class LastCard(Fact):
    """One card can still be drawn from the stock."""

    topic = Topic.WALL
    text = N_("A draw from the stock makes this the hand's last turn, and taking does not.")
