"""Facts about the choice between the pile and the stock. `card` is the top of the pile."""

from ginrummy.coach.facts.base import Fact, Topic
from ginrummy.coach.wording import counted, laid_out, one_draw_in, outs_in_words, row
from ginrummy.rules.cards import Card, Cards


class Forced(Fact):
    text = "you both passed the upcard, so the stock is your only choice"


class GinFromPile(Fact):
    topic = Topic.GIN
    card: Card
    discard: Card
    text = "taking {card} and knocking with {discard} is gin"


class Joins(Fact):
    topic = Topic.MELDS
    card: Card
    meld: Cards
    text = "{card} gives you the meld {meld}"


class Rebuilds(Fact):
    """The hand after taking the card and discarding, for which the meld `broken` has to go."""

    topic = Topic.MELDS
    card: Card
    discard: Card
    broken: Cards
    melds: tuple[Cards, ...]
    loose: Cards

    def words(self) -> str:
        return (
            f"taking {self.card.label} and throwing {self.discard.label} breaks up "
            f"{row(self.broken)}, and leaves {laid_out(self.melds, self.loose)}"
        )


class NoFit(Fact):
    """The card would be deadwood; `after` is the least that taking it can leave."""

    topic = Topic.MELDS
    card: Card
    before: int
    after: int

    def words(self) -> str:
        gain = f"only cuts your deadwood from {self.before} to {self.after}"
        if self.after >= self.before:
            gain = "does not lower your deadwood"
        return f"{self.card.label} makes no new meld, and taking it {gain}"


class Swap(Fact):
    topic = Topic.DEADWOOD
    card: Card
    discard: Card
    before: int
    after: int
    opens_knock: bool  # it brings the deadwood within the limit

    def words(self) -> str:
        verb = "cuts" if self.after < self.before else "raises"
        change = f"{verb} your deadwood from {self.before} to {self.after}"
        if self.after == self.before:
            change = f"keeps your deadwood at {self.after}"
        knock = ", low enough to knock" * self.opens_knock
        return f"swapping {self.discard.label} for {self.card.label} {change}{knock}"


class NewOuts(Fact):
    """The outs that the swap adds, and how many the hand then has."""

    topic = Topic.OUTS
    card: Card
    discard: Card
    outs: Cards
    total: int
    gin: bool

    def words(self) -> str:
        in_all = f", making {self.total} in all" * (self.total > len(self.outs))
        return f"{self.card.label} adds {outs_in_words(self.outs, gin=self.gin)}{in_all}"


class NearerKnock(Fact):
    """How many unseen cards would allow a knock at the next draw, after the swap and now."""

    topic = Topic.SHEDDING
    card: Card
    discard: Card
    after: int
    before: int

    def words(self) -> str:
        draws = counted(self.after, "unseen card", spelled=False)
        before = self.before or "none"
        return f"with {self.card.label}, {draws} would let you knock; without it, {before}"


class CostsOuts(Fact):
    """The outs that the swap loses."""

    topic = Topic.OUTS
    card: Card
    discard: Card
    outs: Cards
    gin: bool

    def words(self) -> str:
        return (
            f"to keep {self.card.label} you would throw {self.discard.label}, "
            f"and give up {outs_in_words(self.outs, gin=self.gin)}"
        )


class CostsSafety(Fact):
    """The chance that the discard which follows the take melds for the opponent."""

    topic = Topic.FEEDING
    card: Card
    discard: Card
    chance: float
    text = (
        "to keep {card} you would throw {discard}, "
        "which melds for your opponent {chance} of the time"
    )


class StockOuts(Fact):
    topic = Topic.OUTS
    outs: Cards
    gin: bool
    unseen: int

    def words(self) -> str:
        odds = one_draw_in(len(self.outs), self.unseen)
        return f"the stock offers {outs_in_words(self.outs, gin=self.gin)}, {odds}"

    def as_price(self) -> str:
        prize = "gin" if self.gin else "a meld"
        odds = one_draw_in(len(self.outs), self.unseen)
        return f"taking uses up this turn's try for {prize} from the stock, {odds}"


class BetterDraws(Fact):
    """How many unseen cards would leave less deadwood than taking the card can."""

    topic = Topic.DEADWOOD
    card: Card
    better: int
    unseen: int
    few: bool

    def words(self) -> str:
        many = f"{'only ' * self.few}{self.better}" if self.better else "none"
        cards = f"{many} of the {self.unseen} unseen cards"
        return f"{cards} would cut more deadwood than {self.card.label}"


class Shows(Fact):
    topic = Topic.FEEDING
    card: Card
    text = "taking {card} shows your opponent part of your hand"


class FreeTurn(Fact):
    """The dealer is offered the upcard last."""

    topic = Topic.DEADWOOD
    text = "taking costs you no draw: if you pass, your opponent plays next"


class Denies(Fact):
    """The chance that the upcard melds for the dealer, who is offered it next."""

    topic = Topic.FEEDING
    card: Card
    chance: float
    text = "if you pass, {card} melds for your opponent {chance} of the time"
