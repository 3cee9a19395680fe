"""Facts about building one's own hand."""

from ginrummy.coach.facts.base import Fact, Topic
from ginrummy.coach.wording import labels, odds_of_drawing, out_values, row
from ginrummy.language import N_, _, all_of, decimal, ngettext, one_of
from ginrummy.rules.cards import Card, Cards
from ginrummy.rules.melds import by_rank

_FEW_POINTS = 3


class Regroup(Fact):
    """The hand that a discard leaves, where its melds are not the obvious ones."""

    topic = Topic.MELDS
    discard: Card
    melds: tuple[Cards, ...]
    loose: Cards

    def words(self) -> str:
        shown = self.shown()
        if not self.melds:
            return _("Regroup: throwing {discard} leaves no meld, with {loose} loose.", **shown)
        if not self.loose:
            return _("Regroup: throwing {discard} leaves {melds}.", **shown)
        return _("Regroup: throwing {discard} leaves {melds}, with {loose} loose.", **shown)


class Breaks(Fact):
    """`rival` comes out of a meld, and `freed` are the cards that it leaves unmelded."""

    topic = Topic.MELDS
    discard: Card
    rival: Card
    meld: Cards
    freed: Cards
    deadwood: int
    rival_deadwood: int

    def words(self) -> str:
        if self.freed:
            return _(
                "Throwing {rival} breaks up {meld}: "
                "with {freed} loose you hold {rival_deadwood} deadwood, not {deadwood}.",
                **self.shown(),
            )
        return _(
            "Throwing {rival} out of {meld} leaves {rival_deadwood} deadwood, not {deadwood}.",
            **self.shown(),
        )

    def as_price(self) -> str:
        if self.freed:
            return _(
                "Against that, throwing {rival} breaks up {meld}: "
                "with {freed} loose you hold {rival_deadwood} deadwood, not {deadwood}.",
                **self.shown(),
            )
        return _(
            "Against that, throwing {rival} out of {meld} leaves {rival_deadwood} deadwood, "
            "not {deadwood}.",
            **self.shown(),
        )


class Leaves(Fact):
    topic = Topic.DEADWOOD
    discard: Card
    rival: Card
    deadwood: int
    rival_deadwood: int
    early: bool  # most of the stock is left
    far: bool  # no draw would allow a knock after either discard
    text = N_(
        "Throwing {discard} leaves {deadwood} deadwood; throwing {rival} leaves {rival_deadwood}."
    )

    def as_price(self) -> str:
        more = self.rival_deadwood - self.deadwood
        shown = self.shown(more=more)
        if more <= _FEW_POINTS:
            return _("Against that, keeping {discard} costs only {more} more deadwood.", **shown)
        if self.early:
            return _(
                "Against that, keeping {discard} costs {more} more deadwood, "
                "but this early there is time to shed it.",
                **shown,
            )
        if self.far:
            return _(
                "Against that, keeping {discard} costs {more} more deadwood, "
                "but you cannot knock next turn either way.",
                **shown,
            )
        return _("Against that, keeping {discard} costs {more} more deadwood.", **shown)


class NearKnock(Fact):
    """How many unseen cards would allow a knock at the next draw."""

    topic = Topic.SHEDDING
    discard: Card
    rival: Card
    draws: int
    rival_draws: int
    unseen: int

    def words(self) -> str:
        return f"{self._after_discard()} {self._after_rival()}"

    def _after_discard(self) -> str:
        if self.draws == self.unseen:
            return ngettext(
                "Throw {discard} and the {count} unseen card lets you knock next turn.",
                "Throw {discard} and all {count} unseen cards let you knock next turn.",
                self.draws,
                **self.shown(),
            )
        return ngettext(
            "Throw {discard} and {count} of the {unseen} unseen cards lets you knock next turn.",
            "Throw {discard} and {count} of the {unseen} unseen cards let you knock next turn.",
            self.draws,
            **self.shown(),
        )

    def _after_rival(self) -> str:
        if not self.rival_draws:
            # Translators: no unseen card would let you knock next turn.
            return _("Throw {rival} and none would.", **self.shown())
        # Translators: only so many unseen cards would let you knock next turn.
        return ngettext(
            "Throw {rival} and only {count} would.",
            "Throw {rival} and only {count} would.",
            self.rival_draws,
            **self.shown(),
        )

    def as_price(self) -> str:
        return ngettext(
            "Against that, throwing {discard} is nearer a knock: "
            "{count} draw would allow one, not {rival_draws}.",
            "Against that, throwing {discard} is nearer a knock: "
            "{count} draws would allow one, not {rival_draws}.",
            self.draws,
            **self.shown(),
        )


class Outs(Fact):
    """The outs that only `discard` keeps, and those that only `rival` keeps."""

    topic = Topic.OUTS
    discard: Card
    rival: Card
    partners: Cards  # what `rival` would meld with; empty if some out works by regrouping
    outs: Cards
    rival_outs: Cards
    unseen: int

    def words(self) -> str:
        return f"{self._kept()} {self._lost()}" if self.rival_outs else self._kept()

    def _kept(self) -> str:
        count = len(self.outs)
        shown = self.shown(**out_values(self.outs))
        if self.partners:
            # Translators: an out is an unseen card that would meld some of the hand's deadwood.
            return ngettext(
                "Keep {rival}: with {partners} it has {number} out ({outs}).",
                "Keep {rival}: with {partners} it has {number} outs ({outs}).",
                count,
                **shown,
            )
        return ngettext(
            "Keeping {rival} gives you {number} out ({outs}).",
            "Keeping {rival} gives you {number} outs ({outs}).",
            count,
            **shown,
        )

    def _lost(self) -> str:
        count = len(self.rival_outs)
        shown = self.shown(**out_values(self.rival_outs))
        if count < len(self.outs):
            return ngettext(
                "{discard} has only {number} out ({outs}).",
                "{discard} has only {number} outs ({outs}).",
                count,
                **shown,
            )
        return ngettext(
            "By comparison, {discard} has {number} out ({outs}).",
            "By comparison, {discard} has {number} outs ({outs}).",
            count,
            **shown,
        )

    def as_price(self) -> str:
        count = len(self.outs)
        shown = self.shown(odds=odds_of_drawing(count, self.unseen), **out_values(self.outs))
        if self.rival_outs:
            return ngettext(
                "Against that, throwing {rival} gives up {number} out ({outs}), "
                "and throwing {discard} only {rival_outs}.",
                "Against that, throwing {rival} gives up {number} outs ({outs}), "
                "and throwing {discard} only {rival_outs}.",
                count,
                **shown,
            )
        # Translators: {odds} is a phrase that stands alone, like "about one draw in 16".
        return ngettext(
            "Against that, throwing {rival} gives up {number} out ({outs}), {odds}.",
            "Against that, throwing {rival} gives up {number} outs ({outs}), {odds}.",
            count,
            **shown,
        )


class GinOuts(Fact):
    """All the unseen cards that would give gin at the next draw, after each discard."""

    topic = Topic.GIN
    discard: Card
    rival: Card
    outs: Cards
    rival_outs: Cards

    def words(self) -> str:
        count = len(self.outs)
        kept = ngettext(
            "Throwing {discard} keeps {number} out for gin ({outs}).",
            "Throwing {discard} keeps {number} outs for gin ({outs}).",
            count,
            **self.shown(**out_values(self.outs)),
        )
        return f"{kept} {self._after_rival()}"

    def _after_rival(self) -> str:
        if not self.rival_outs:
            # Translators: it keeps no out for gin.
            return _("Throwing {rival} keeps none.", **self.shown())
        if len(self.rival_outs) < len(self.outs):
            return _("Throwing {rival} keeps only {rival_outs}.", **self.shown())
        return _("Throwing {rival} keeps {rival_outs}.", **self.shown())

    def as_price(self) -> str:
        lost = tuple(card for card in self.outs if card not in self.rival_outs)
        shown = self.shown(**out_values(lost))
        if self.rival_outs:
            return ngettext(
                "Against that, throwing {rival} gives up {number} out for gin ({outs}), "
                "though it keeps {rival_outs}.",
                "Against that, throwing {rival} gives up {number} outs for gin ({outs}), "
                "though it keeps {rival_outs}.",
                len(lost),
                **shown,
            )
        return ngettext(
            "Against that, throwing {rival} gives up {number} out for gin ({outs}).",
            "Against that, throwing {rival} gives up {number} outs for gin ({outs}).",
            len(lost),
            **shown,
        )


class Likelier(Fact):
    """How many of the outs for gin after each discard are expected to be in the stock."""

    topic = Topic.DEAD_CARDS
    discard: Card
    rival: Card
    live: float
    rival_live: float

    def words(self) -> str:
        # Translators: two lots of outs for gin have just been named. The numbers are decimals.
        return _(
            "Your opponent is less likely to hold the first lot: "
            "expect {live} of them in the stock, against {rival_live}.",
            live=decimal(self.live, 1),
            rival_live=decimal(self.rival_live, 1),
        )


class Saves(Fact):
    """The mean deadwood cut by the outs that only `discard` keeps, and by those of `rival`."""

    topic = Topic.OUTS
    discard: Card
    rival: Card
    points: int
    rival_points: int
    text = N_(
        "Melding {rival}, and then discarding, would cut about {points} deadwood; "
        "melding {discard}, only {rival_points}."
    )


class Payoff(Fact):
    """The mean deadwood cut by the outs that only `discard` keeps."""

    topic = Topic.OUTS
    discard: Card
    rival: Card
    points: int
    text = N_("Melding {rival}, and then discarding, would cut about {points} deadwood.")


class Frees(Fact):
    """An out that melds `rival` only by freeing a card from another meld."""

    topic = Topic.MELDS
    discard: Card
    rival: Card
    out: Card
    meld: Cards
    text = N_("{out} would let you regroup, and meld {meld}.")


class Alongside(Fact):
    """Outs that either discard keeps, but that meld `rival` too, and so cut more."""

    topic = Topic.OUTS
    discard: Card
    rival: Card
    outs: Cards

    def words(self) -> str:
        shown = self.shown(outs=one_of(labels(self.outs)))
        return _(
            "Keep {rival}: you are waiting for {outs} anyway, which would meld it too.", **shown
        )


class Room(Fact):
    """The unseen cards that would lengthen a meld only after `discard`."""

    topic = Topic.MELDS
    discard: Card
    rival: Card
    cards: Cards

    def words(self) -> str:
        shown = self.shown(cards=one_of(labels(self.cards)))
        return _("With {rival} kept, {cards} would lengthen a meld.", **shown)

    def as_price(self) -> str:
        shown = self.shown(cards=one_of(labels(self.cards)))
        return _("Against that, with {rival} kept, {cards} would lengthen a meld.", **shown)


class Lone(Fact):
    """A loose card that no unseen card would meld with another loose one."""

    topic = Topic.OUTS
    card: Card
    text = N_("{card} has no partner among your loose cards.")


class Spare(Fact):
    topic = Topic.MELDS
    card: Card
    rest: Cards
    text = N_("You can spare {card}: {rest} is still a meld.")


class Dead(Fact):
    """The cards that would meld `card` with its `partners`, and are gone."""

    topic = Topic.DEAD_CARDS
    card: Card
    partners: Cards
    gone: Cards
    hopeless: bool  # no other card would

    def words(self) -> str:
        held, gone = row(by_rank((self.card, *self.partners))), all_of(labels(self.gone))
        if self.hopeless:
            return ngettext(
                "{held} is a dead end: {gone} is gone.",
                "{held} is a dead end: {gone} are gone.",
                len(self.gone),
                held=held,
                gone=gone,
            )
        return ngettext(
            "{held} is weaker than it looks: {gone} is gone.",
            "{held} is weaker than it looks: {gone} are gone.",
            len(self.gone),
            held=held,
            gone=gone,
        )


class Held(Fact):
    """An out for `card` that the opponent is likely to have."""

    topic = Topic.DEAD_CARDS
    card: Card
    out: Card
    chance: float
    text = N_("{card} is waiting for {out}, which your opponent may well hold ({chance}).")


class Cheap(Fact):
    """A low loose card, which would leave room under the limit."""

    topic = Topic.SHEDDING
    card: Card
    limit: int
    text = N_("{card} is cheap to keep, and helps you get down to {limit} to knock.")


class Late(Fact):
    topic = Topic.DEADWOOD
    stock: int

    def words(self) -> str:
        return ngettext(
            "With {count} card in the stock a knock may come soon, and deadwood will count.",
            "With {count} cards in the stock a knock may come soon, and deadwood will count.",
            self.stock,
        )
