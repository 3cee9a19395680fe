"""Facts about building one's own hand."""

from ginrummy.coach.facts.base import Fact, Topic
from ginrummy.coach.wording import (
    counted,
    laid_out,
    listed,
    one_draw_in,
    outs_in_words,
    row,
)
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
        return f"regroup: throwing {self.discard.label} leaves {laid_out(self.melds, self.loose)}"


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
        card, meld = self.rival.label, row(self.meld)
        left = f"{self.rival_deadwood} deadwood, not {self.deadwood}"
        if self.freed:
            return f"throwing {card} breaks up {meld}: with {row(self.freed)} loose you hold {left}"
        return f"throwing {card} out of {meld} leaves {left}"


class Leaves(Fact):
    topic = Topic.DEADWOOD
    discard: Card
    rival: Card
    deadwood: int
    rival_deadwood: int
    early: bool  # most of the stock is left
    far: bool  # no draw would allow a knock after either discard
    text = "throwing {discard} leaves {deadwood} deadwood; throwing {rival} leaves {rival_deadwood}"

    def as_price(self) -> str:
        more = self.rival_deadwood - self.deadwood
        cost = f"keeping {self.discard.label} costs {more} more deadwood"
        if more <= _FEW_POINTS:
            return cost.replace("costs", "costs only")
        if self.early:
            return f"{cost}, but this early there is time to shed it"
        return cost + ", but you cannot knock next turn either way" * self.far


class NearKnock(Fact):
    """How many unseen cards would allow a knock at the next draw."""

    topic = Topic.SHEDDING
    discard: Card
    rival: Card
    draws: int
    rival_draws: int
    unseen: int

    def words(self) -> str:
        many = "all" if self.draws == self.unseen else f"{self.draws} of the"
        return (
            f"throw {self.discard.label} and {many} {self.unseen} unseen cards let you knock next "
            f"turn; throw {self.rival.label} and {_only(self.rival_draws)} would"
        )

    def as_price(self) -> str:
        return (
            f"throwing {self.discard.label} is nearer a knock: "
            f"{counted(self.draws, 'draw', spelled=False)} would allow one, not {self.rival_draws}"
        )


def _only(number: int) -> str:
    return f"only {number}" if number else "none"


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
        card, outs = self.rival.label, outs_in_words(self.outs)
        kept = f"keeping {card} gives you {outs}"
        if self.partners:
            kept = f"keep {card}: with {row(self.partners)} it has {outs}"
        if not self.rival_outs:
            return kept
        only = "only " * (len(self.rival_outs) < len(self.outs))
        return f"{kept}, where {self.discard.label} has {only}{outs_in_words(self.rival_outs)}"

    def as_price(self) -> str:
        lost = f"throwing {self.rival.label} gives up {outs_in_words(self.outs)}"
        if self.rival_outs:
            return f"{lost}, and throwing {self.discard.label} only {row(self.rival_outs)}"
        return f"{lost}, {one_draw_in(len(self.outs), self.unseen)}"


class GinOuts(Fact):
    """All the unseen cards that would give gin at the next draw, after each discard."""

    topic = Topic.GIN
    discard: Card
    rival: Card
    outs: Cards
    rival_outs: Cards

    def words(self) -> str:
        fewer = "only " * (len(self.rival_outs) < len(self.outs))
        others = f"{fewer}{row(self.rival_outs)}" if self.rival_outs else "none"
        return (
            f"throwing {self.discard.label} keeps {outs_in_words(self.outs, gin=True)}; "
            f"throwing {self.rival.label} keeps {others}"
        )

    def as_price(self) -> str:
        lost = tuple(card for card in self.outs if card not in self.rival_outs)
        kept = f", though it keeps {row(self.rival_outs)}" if self.rival_outs else ""
        return f"throwing {self.rival.label} gives up {outs_in_words(lost, gin=True)}{kept}"


class Likelier(Fact):
    """How many of the outs for gin after each discard are expected to be in the stock."""

    topic = Topic.DEAD_CARDS
    discard: Card
    rival: Card
    live: float
    rival_live: float

    def words(self) -> str:
        counts = f"expect {self.live:.1f} of them in the stock, against {self.rival_live:.1f}"
        return f"your opponent is less likely to hold the first lot: {counts}"


class Saves(Fact):
    """The mean deadwood cut by the outs that only `discard` keeps, and by those of `rival`."""

    topic = Topic.OUTS
    discard: Card
    rival: Card
    points: int
    rival_points: int
    text = (
        "melding {rival}, and then discarding, would cut about {points} deadwood; "
        "melding {discard}, only {rival_points}"
    )


class Payoff(Fact):
    """The mean deadwood cut by the outs that only `discard` keeps."""

    topic = Topic.OUTS
    discard: Card
    rival: Card
    points: int
    text = "melding {rival}, and then discarding, would cut about {points} deadwood"


class Frees(Fact):
    """An out that melds `rival` only by freeing a card from another meld."""

    topic = Topic.MELDS
    discard: Card
    rival: Card
    out: Card
    meld: Cards
    text = "{out} would let you regroup, and meld {meld}"


class Alongside(Fact):
    """Outs that either discard keeps, but that meld `rival` too, and so cut more."""

    topic = Topic.OUTS
    discard: Card
    rival: Card
    outs: Cards
    text = "keep {rival}: you are waiting for {outs:or} anyway, which would meld it too"


class Room(Fact):
    """The unseen cards that would lengthen a meld only after `discard`."""

    topic = Topic.MELDS
    discard: Card
    rival: Card
    cards: Cards
    text = "with {rival} kept, {cards:or} would lengthen a meld"


class Lone(Fact):
    """A loose card that no unseen card would meld with another loose one."""

    topic = Topic.OUTS
    card: Card
    text = "{card} has no partner among your loose cards"


class Spare(Fact):
    topic = Topic.MELDS
    card: Card
    rest: Cards
    text = "you can spare {card}: {rest} is still a meld"


class Dead(Fact):
    """The cards that would meld `card` with its `partners`, and are gone."""

    topic = Topic.DEAD_CARDS
    card: Card
    partners: Cards
    gone: Cards
    hopeless: bool  # no other card would

    def words(self) -> str:
        held = row(by_rank((self.card, *self.partners)))
        gone = f"{listed(self.gone, 'and')} {'is' if len(self.gone) == 1 else 'are'} gone"
        return f"{held} is {'a dead end' if self.hopeless else 'weaker than it looks'}: {gone}"


class Held(Fact):
    """An out for `card` that the opponent is likely to have."""

    topic = Topic.DEAD_CARDS
    card: Card
    out: Card
    chance: float
    text = "{card} is waiting for {out}, which your opponent may well hold ({chance})"


class Cheap(Fact):
    """A low loose card, which would leave room under the limit."""

    topic = Topic.SHEDDING
    card: Card
    limit: int
    text = "{card} is cheap to keep, and helps you get down to {limit} to knock"


class Late(Fact):
    topic = Topic.DEADWOOD
    stock: int
    text = "with {stock} cards in the stock a knock may come soon, and deadwood will count"
