"""Facts about the choice between the pile and the stock. `card` is the top of the pile."""

from ginrummy.coach.facts.base import Fact, Topic
from ginrummy.coach.wording import MOST_LISTED, odds_of_drawing, out_values
from ginrummy.language import N_, _, ngettext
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
    """The card would be deadwood; `after` is the least that taking it can leave."""

    topic = Topic.MELDS
    card: Card
    before: int
    after: int

    def words(self) -> str:
        if self.after >= self.before:
            return _(
                "{card} makes no new meld, and taking it does not lower your deadwood.",
                **self.shown(),
            )
        return _(
            "{card} makes no new meld, "
            "and taking it only cuts your deadwood from {before} to {after}.",
            **self.shown(),
        )


class Swap(Fact):
    topic = Topic.DEADWOOD
    card: Card
    discard: Card
    before: int
    after: int
    opens_knock: bool  # it brings the deadwood within the limit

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
        if self.after < self.before:
            return _(
                "Against that, "
                "swapping {discard} for {card} cuts your deadwood from {before} to {after}.",
                **self.shown(),
            )
        return _(
            "Against that, "
            "swapping {discard} for {card} raises your deadwood from {before} to {after}.",
            **self.shown(),
        )


class NewOuts(Fact):
    """The outs that the swap adds, and how many the hand then has."""

    topic = Topic.OUTS
    card: Card
    discard: Card
    outs: Cards
    total: int
    gin: bool

    def words(self) -> str:
        count = len(self.outs)
        shown = self.shown(**out_values(self.outs))
        if self.gin:
            added = ngettext(
                "{card} adds {number} out for gin ({outs}).",
                "{card} adds {number} outs for gin ({outs}).",
                count,
                **shown,
            )
        else:
            added = ngettext(
                "{card} adds {number} out ({outs}).",
                "{card} adds {number} outs ({outs}).",
                count,
                **shown,
            )
        return self._with_total(added)

    def as_price(self) -> str:
        count = len(self.outs)
        shown = self.shown(**out_values(self.outs))
        if self.gin:
            added = ngettext(
                "Against that, {card} adds {number} out for gin ({outs}).",
                "Against that, {card} adds {number} outs for gin ({outs}).",
                count,
                **shown,
            )
        else:
            added = ngettext(
                "Against that, {card} adds {number} out ({outs}).",
                "Against that, {card} adds {number} outs ({outs}).",
                count,
                **shown,
            )
        return self._with_total(added)

    def _with_total(self, added: str) -> str:
        # Translators: {total} is a number of outs.
        in_all = _("That makes {total} in all.", total=self.total)
        return f"{added} {in_all}" if self.total > len(self.outs) else added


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
                "With {card}, {count} unseen card would let you knock; without it, {before}.",
                "With {card}, {count} unseen cards would let you knock; without it, {before}.",
                self.after,
                **self.shown(),
            )
        return ngettext(
            "With {card}, {count} unseen card would let you knock; without it, none.",
            "With {card}, {count} unseen cards would let you knock; without it, none.",
            self.after,
            **self.shown(),
        )


class CostsOuts(Fact):
    """The outs that the swap loses."""

    topic = Topic.OUTS
    card: Card
    discard: Card
    outs: Cards
    gin: bool

    def words(self) -> str:
        count = len(self.outs)
        shown = self.shown(**out_values(self.outs))
        if self.gin:
            return ngettext(
                "To keep {card} you would throw {discard}, "
                "and give up {number} out for gin ({outs}).",
                "To keep {card} you would throw {discard}, "
                "and give up {number} outs for gin ({outs}).",
                count,
                **shown,
            )
        return ngettext(
            "To keep {card} you would throw {discard}, and give up {number} out ({outs}).",
            "To keep {card} you would throw {discard}, and give up {number} outs ({outs}).",
            count,
            **shown,
        )

    def as_price(self) -> str:
        count = len(self.outs)
        shown = self.shown(**out_values(self.outs))
        if self.gin:
            return ngettext(
                "Against that, to keep {card} you would throw {discard}, "
                "and give up {number} out for gin ({outs}).",
                "Against that, to keep {card} you would throw {discard}, "
                "and give up {number} outs for gin ({outs}).",
                count,
                **shown,
            )
        return ngettext(
            "Against that, to keep {card} you would throw {discard}, "
            "and give up {number} out ({outs}).",
            "Against that, to keep {card} you would throw {discard}, "
            "and give up {number} outs ({outs}).",
            count,
            **shown,
        )


class CostsSafety(Fact):
    """The chance that the discard which follows the take melds for the opponent."""

    topic = Topic.FEEDING
    card: Card
    discard: Card
    chance: float
    text = N_(
        "To keep {card} you would throw {discard}, "
        "which melds for your opponent {chance} of the time."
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
                "The stock offers {number} out for gin ({outs}), {odds}.",
                "The stock offers {number} outs for gin ({outs}), {odds}.",
                count,
                **shown,
            )
        if count <= MOST_LISTED:
            # Translators: {odds} is a phrase that stands alone, like "about one draw in 16".
            return ngettext(
                "The stock offers {number} out ({outs}), {odds}.",
                "The stock offers {number} outs ({outs}), {odds}.",
                count,
                **shown,
            )
        # Translators: {odds} is a phrase that stands alone, like "about one draw in 16".
        return ngettext(
            "The stock offers {number} out, {odds}.",
            "The stock offers {number} outs, {odds}.",
            count,
            **shown,
        )

    def as_price(self) -> str:
        odds = odds_of_drawing(len(self.outs), self.unseen)
        if self.gin:
            # Translators: {odds} is a phrase that stands alone, like "about one draw in 16".
            return _(
                "Against that, taking uses up this turn's try for gin from the stock, {odds}.",
                odds=odds,
            )
        # Translators: {odds} is a phrase that stands alone, like "about one draw in 16".
        return _(
            "Against that, taking uses up this turn's try for a meld from the stock, {odds}.",
            odds=odds,
        )


class BetterDraws(Fact):
    """How many unseen cards would leave less deadwood than taking the card can."""

    topic = Topic.DEADWOOD
    card: Card
    better: int
    unseen: int
    few: bool

    def words(self) -> str:
        if not self.better:
            return ngettext(
                "The {count} unseen card would not cut more deadwood than {card}.",
                "None of the {count} unseen cards would cut more deadwood than {card}.",
                self.unseen,
                **self.shown(),
            )
        if self.few:
            return ngettext(
                "Only {count} of the {unseen} unseen cards would cut more deadwood than {card}.",
                "Only {count} of the {unseen} unseen cards would cut more deadwood than {card}.",
                self.better,
                **self.shown(),
            )
        return ngettext(
            "{count} of the {unseen} unseen cards would cut more deadwood than {card}.",
            "{count} of the {unseen} unseen cards would cut more deadwood than {card}.",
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
