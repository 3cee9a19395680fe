"""Facts about the melds and the deadwood that a discard leaves."""

from ginrummy.coach.facts.base import Fact, Topic
from ginrummy.coach.wording import labels, percent
from ginrummy.language import N_, _, ngettext, one_of
from ginrummy.rules.cards import Card, Cards

_FEW_POINTS = 3
_REMOTE = 0.1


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
    """`rival` comes out of a meld, which is `broken` unless the rest is a meld too."""

    topic = Topic.MELDS
    discard: Card
    rival: Card
    meld: Cards
    broken: bool
    deadwood: int
    rival_deadwood: int

    def words(self) -> str:
        if self.broken:
            return _(
                "Throwing {rival} breaks up {meld}, "
                "and leaves {rival_deadwood} deadwood, not {deadwood}.",
                **self.shown(),
            )
        return _(
            "Throwing {rival} out of {meld} leaves {rival_deadwood} deadwood, not {deadwood}.",
            **self.shown(),
        )

    def as_price(self) -> str:
        if self.broken:
            return _(
                "Against that, throwing {rival} breaks up {meld}, "
                "and leaves {rival_deadwood} deadwood, not {deadwood}.",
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
    danger: float  # the chance that the opponent's next draw can end the hand
    needs_melds: bool  # so many loose cards would be over the limit, however low
    far: bool  # no draw would allow a knock after either discard
    text = N_(
        "Throwing {discard} leaves {deadwood} deadwood; throwing {rival} leaves {rival_deadwood}."
    )

    def as_price(self) -> str:
        more = self.rival_deadwood - self.deadwood
        shown = self.shown(more=more)
        if more <= _FEW_POINTS:
            return _("Against that, keeping {discard} costs only {more} more deadwood.", **shown)
        if self.needs_melds:
            return _(
                "Against that, keeping {discard} costs {more} more deadwood. "
                "But low cards alone cannot get you to a knock: you need to meld more.",
                **shown,
            )
        if self.danger <= _REMOTE:
            return _(
                "Against that, keeping {discard} costs {more} more deadwood. "
                "But there is time to shed it: "
                "your opponent's next draw lets them end the hand just {danger} of the time.",
                **shown | {"danger": percent(max(self.danger, 0.01))},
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
            "Against that, after throwing {discard}, "
            "{count} unseen card would let you knock next turn, instead of {rival_draws}.",
            "Against that, after throwing {discard}, "
            "{count} unseen cards would let you knock next turn, instead of {rival_draws}.",
            self.draws,
            **self.shown(),
        )


class Room(Fact):
    """The unseen cards that would lengthen the meld of `rival`, and be no help without it."""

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


class Spare(Fact):
    topic = Topic.MELDS
    card: Card
    rest: Cards
    text = N_("You can spare {card}: {rest} is still a meld.")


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
