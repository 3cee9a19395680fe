"""What made a deal or a draw lucky. Only these facts use cards that the player could not see."""

from ginrummy.coach.facts.base import Fact, Topic
from ginrummy.coach.wording import counted, listed, row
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
        melds = listed(list(map(row, self.melds)), "and") if self.melds else "no meld"
        upcard = f", one of them the upcard {self.upcard.label}" if self.upcard else ""
        return (
            f"{'you were' if self.yours else 'your opponent was'} dealt {melds}, "
            f"{self.deadwood} deadwood and {counted(self.outs, 'out')}{upcard}"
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
        done = [f"made {row(self.meld)}"] if self.meld else []
        if self.after == 0:
            done.append("gave gin")
        elif self.after < self.before:
            done.append(f"cut the deadwood from {self.before} to {self.after}")
        if self.new_outs and not self.meld:
            done.append(f"added {counted(self.new_outs, 'out')}")
        effect = listed(done, "and") if done else "made no meld and cut no deadwood"
        return f"{'you' if self.yours else 'your opponent'} drew {self.card.label}, which {effect}"


class InStock(Fact):
    """The cards really in the stock at a draw, and how many of them were outs for the drawer."""

    topic = Topic.LUCK
    outs: int
    gin_outs: int
    stock: int

    def words(self) -> str:
        cards = f"of the {self.stock} cards in the stock"
        if self.gin_outs:
            return f"{self.gin_outs} {cards} would give gin"
        return f"{self.outs or 'none'} {cards} would meld some of the deadwood"
