"""What made a deal or a draw lucky. Only these facts use cards that the player could not see."""

from ginrummy.coach.facts.base import Fact, Topic
from ginrummy.coach.wording import spelled
from ginrummy.language import _, ngettext
from ginrummy.rules.cards import Card, Cards


class Dealt(Fact):
    """One side's ten cards. Its outs are counted among all the other 42."""

    topic = Topic.LUCK
    yours: bool
    melds: tuple[Cards, ...]
    deadwood: int
    outs: int
    upcard: Card | None  # if it is one of the outs

    def words(self) -> str:
        if self.upcard is None:
            return self._hand()
        # Translators: one of the outs that have just been counted.
        upcard = _("One of them is the upcard {upcard}.", upcard=self.upcard.label)
        return f"{self._hand()} {upcard}"

    def _hand(self) -> str:
        shown = self.shown(number=spelled(self.outs))
        if self.yours and self.melds:
            return ngettext(
                "You were dealt {melds}, {deadwood} deadwood and {number} out.",
                "You were dealt {melds}, {deadwood} deadwood and {number} outs.",
                self.outs,
                **shown,
            )
        if self.yours:
            return ngettext(
                "You were dealt no meld, {deadwood} deadwood and {number} out.",
                "You were dealt no meld, {deadwood} deadwood and {number} outs.",
                self.outs,
                **shown,
            )
        if self.melds:
            return ngettext(
                "Your opponent was dealt {melds}, {deadwood} deadwood and {number} out.",
                "Your opponent was dealt {melds}, {deadwood} deadwood and {number} outs.",
                self.outs,
                **shown,
            )
        return ngettext(
            "Your opponent was dealt no meld, {deadwood} deadwood and {number} out.",
            "Your opponent was dealt no meld, {deadwood} deadwood and {number} outs.",
            self.outs,
            **shown,
        )


class Drew(Fact):
    """A draw from the stock, and the least deadwood before and after it."""

    topic = Topic.LUCK
    yours: bool
    card: Card
    meld: Cards  # empty if it is in none
    before: int
    after: int
    new_outs: int

    def words(self) -> str:
        card = self.card.label
        if self.yours:
            drew = _("You drew {card}.", card=card)
        else:
            drew = _("Your opponent drew {card}.", card=card)
        return f"{drew} {self._made() if self.meld else self._without_meld()}"

    def _made(self) -> str:
        shown = self.shown()
        if self.after == 0:
            # Translators: "It", here and in the like, is the card that was drawn.
            return _("It made {meld} and gave gin.", **shown)
        if self.after < self.before:
            return _("It made {meld} and cut the deadwood from {before} to {after}.", **shown)
        return _("It made {meld}.", **shown)

    def _without_meld(self) -> str:
        shown = self.shown(number=spelled(self.new_outs))
        if self.after == 0 and self.new_outs:
            return ngettext(
                "It gave gin and added {number} out.",
                "It gave gin and added {number} outs.",
                self.new_outs,
                **shown,
            )
        if self.after == 0:
            return _("It gave gin.")
        if self.after < self.before and self.new_outs:
            return ngettext(
                "It cut the deadwood from {before} to {after} and added {number} out.",
                "It cut the deadwood from {before} to {after} and added {number} outs.",
                self.new_outs,
                **shown,
            )
        if self.after < self.before:
            return _("It cut the deadwood from {before} to {after}.", **shown)
        if self.new_outs:
            return ngettext(
                "It added {number} out.", "It added {number} outs.", self.new_outs, **shown
            )
        return _("It made no meld and cut no deadwood.")


class InStock(Fact):
    """The cards really in the stock at a draw, and how many of them were outs for the drawer."""

    topic = Topic.LUCK
    outs: int
    gin_outs: int
    stock: int

    def words(self) -> str:
        if self.gin_outs:
            return ngettext(
                "{count} of the {stock} cards in the stock would give gin.",
                "{count} of the {stock} cards in the stock would give gin.",
                self.gin_outs,
                stock=self.stock,
            )
        if self.outs:
            return ngettext(
                "{count} of the {stock} cards in the stock would meld some of the deadwood.",
                "{count} of the {stock} cards in the stock would meld some of the deadwood.",
                self.outs,
                stock=self.stock,
            )
        return ngettext(
            "The {count} card in the stock would meld none of the deadwood.",
            "None of the {count} cards in the stock would meld any of the deadwood.",
            self.stock,
        )
