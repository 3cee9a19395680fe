"""Facts about the outs that one discard keeps and another does not.

A count of outs is always whole: all those of a card with its partners, or all those of a hand.
"""

from ginrummy.coach.facts.base import Fact, Topic
from ginrummy.coach.wording import MOST_LISTED, labels, out_values, row, spelled
from ginrummy.language import N_, _, all_of, decimal, ngettext, one_of
from ginrummy.rules.cards import Card, Cards
from ginrummy.rules.melds import by_rank


class Outs(Fact):
    """Every unseen card that would meld `rival` with its partners, and the same for `discard`."""

    topic = Topic.OUTS
    discard: Card
    rival: Card
    partners: Cards
    outs: Cards
    discard_partners: Cards
    discard_outs: Cards
    anyway: Cards  # those of either lot that would also help after the other discard

    def words(self) -> str:
        # Translators: an out is an unseen card that would meld some of the hand's deadwood.
        kept = ngettext(
            "Keep {rival}: with {partners} it has {number} out ({outs}).",
            "Keep {rival}: with {partners} it has {number} outs ({outs}).",
            len(self.outs),
            **self.shown(**out_values(self.outs)),
        )
        anyway = all_of(labels(self.anyway)) if self.anyway else ""
        lost = self._lost() if self.discard_outs else ""
        either = anyway and _("{anyway} would help you either way.", anyway=anyway)
        return " ".join(filter(None, (kept, lost, either)))

    def _lost(self) -> str:
        count, shown = len(self.discard_outs), self.shown(**out_values(self.discard_outs))
        if count < len(self.outs):
            return ngettext(
                "{discard} with {discard_partners} has only {number} out ({outs}).",
                "{discard} with {discard_partners} has only {number} outs ({outs}).",
                count,
                **shown,
            )
        return ngettext(
            "By comparison, {discard} with {discard_partners} has {number} out ({outs}).",
            "By comparison, {discard} with {discard_partners} has {number} outs ({outs}).",
            count,
            **shown,
        )


class MoreOuts(Fact):
    """How many outs the whole hand has after each discard, and those that only `discard` keeps."""

    topic = Topic.OUTS
    discard: Card
    rival: Card
    total: int
    rival_total: int
    kept: Cards

    def words(self) -> str:
        if len(self.kept) == self.total <= MOST_LISTED:
            return ngettext(
                "Throwing {discard} leaves your loose cards {number} out, {kept}; "
                "throwing {rival} leaves {rival_number}.",
                "Throwing {discard} leaves your loose cards {number} outs, {kept}; "
                "throwing {rival} leaves {rival_number}.",
                self.total,
                **self._shown(),
            )
        # Translators: {kept} are cards, which are outs.
        return ngettext(
            "Throwing {discard} leaves your loose cards {number} out, including {kept}; "
            "throwing {rival} leaves {rival_number}.",
            "Throwing {discard} leaves your loose cards {number} outs, including {kept}; "
            "throwing {rival} leaves {rival_number}.",
            self.total,
            **self._shown(),
        )

    def as_price(self) -> str:
        if len(self.kept) != self.total - self.rival_total:  # some are traded for others
            return ngettext(
                "Against that, throwing {discard} would leave your loose cards "
                "{number} out instead of {rival_number}.",
                "Against that, throwing {discard} would leave your loose cards "
                "{number} outs instead of {rival_number}.",
                self.total,
                **self._shown(),
            )
        # Translators: {any_kept} are cards, which are outs.
        return ngettext(
            "Against that, throwing {discard} would leave your loose cards "
            "{number} out instead of {rival_number}: "
            "a draw of {any_kept} would then help.",
            "Against that, throwing {discard} would leave your loose cards "
            "{number} outs instead of {rival_number}: "
            "a draw of {any_kept} would then help.",
            self.total,
            **self._shown(),
        )

    def _shown(self) -> dict[str, object]:
        return self.shown(
            number=spelled(self.total),
            # Translators: this stands for {rival_number} or {fewer}, when there is not one.
            rival_number=spelled(self.rival_total) if self.rival_total else _("none"),
            kept=all_of(labels(self.kept[:MOST_LISTED])),
            any_kept=one_of(labels(self.kept[:MOST_LISTED])),
        )


class GinOuts(Fact):
    """All the unseen cards that would give gin at the next draw, after each discard."""

    topic = Topic.GIN
    discard: Card
    rival: Card
    outs: Cards
    rival_outs: Cards

    def words(self) -> str:
        kept = ngettext(
            "Throwing {discard} leaves {number} out for gin ({outs}).",
            "Throwing {discard} leaves {number} outs for gin ({outs}).",
            len(self.outs),
            **self.shown(**out_values(self.outs)),
        )
        return f"{kept} {self._after_rival()}"

    def as_price(self) -> str:
        kept = ngettext(
            "Against that, throwing {discard} leaves {number} out for gin ({outs}).",
            "Against that, throwing {discard} leaves {number} outs for gin ({outs}).",
            len(self.outs),
            **self.shown(**out_values(self.outs)),
        )
        return f"{kept} {self._after_rival()}"

    def _after_rival(self) -> str:
        shown = self.shown(**out_values(self.rival_outs))
        if not self.rival_outs:
            # Translators: in these three, what is left is outs for gin.
            return _("Throwing {rival} leaves none.", **shown)
        if len(self.rival_outs) < len(self.outs):
            return _("Throwing {rival} leaves only {number} ({outs}).", **shown)
        return _("Throwing {rival} leaves {number} ({outs}).", **shown)


class Likelier(Fact):
    """How many of two lots of outs, which have just been named, are expected in the stock."""

    topic = Topic.DEAD_CARDS
    outs: Cards
    rival_outs: Cards
    live: float
    rival_live: float

    def words(self) -> str:
        # Translators: {outs} and {rival_outs} are cards. The numbers are decimals.
        return _(
            "Expect {live} of {outs} to be still in the stock, "
            "but only {rival_live} of {rival_outs}.",
            **self.shown(live=decimal(self.live, 1), rival_live=decimal(self.rival_live, 1)),
        )


class Saves(Fact):
    """The mean deadwood cut by the outs of `rival`, if it is kept, and by those of `discard`."""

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
    """The mean deadwood cut by the outs of `rival`, if it is kept."""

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
    melds: tuple[Cards, ...]
    text = N_("A draw of {out} would let you regroup into {melds}.")


class Alongside(Fact):
    """Cards that help after either discard, but that would meld `rival`, and so cut more."""

    topic = Topic.OUTS
    discard: Card
    rival: Card
    outs: Cards

    def words(self) -> str:
        shown = self.shown(outs=one_of(labels(self.outs)))
        return _(
            "Keep {rival}: a draw of {outs} would meld it, and would help less without it.", **shown
        )


class Prospects(Fact):
    """How many pairs of unseen cards would meld each of two loose cards."""

    topic = Topic.OUTS
    discard: Card
    rival: Card
    pairs: int
    discard_pairs: int

    def words(self) -> str:
        fewer = spelled(self.discard_pairs) if self.discard_pairs else _("none")
        return ngettext(
            "{rival} has more room to grow: {number} pair of unseen cards would meld it, "
            "against {fewer} for {discard}.",
            "{rival} has more room to grow: {number} pairs of unseen cards would meld it, "
            "against {fewer} for {discard}.",
            self.pairs,
            **self.shown(number=spelled(self.pairs), fewer=fewer),
        )


class GinPays(Fact):
    topic = Topic.GIN
    bonus: int
    text = N_("Gin is worth waiting for: it pays {bonus} extra, and cannot be undercut.")


class Lone(Fact):
    """A loose card with no other of its rank, or within two of it in its suit."""

    topic = Topic.OUTS
    card: Card
    text = N_("{card} has no partner among your loose cards.")


class Dead(Fact):
    """All the cards that would meld `card` with its `partners`, and are gone."""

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
    text = N_("{out} would meld {card}, but your opponent may well hold it ({chance}).")
