"""What all facts have in common, and those that are about the verdict itself."""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, dataclass_transform

from ginrummy.coach.wording import percent, row
from ginrummy.language import N_, _, all_of
from ginrummy.rules.cards import Card
from ginrummy.rules.moves import Kind, Move


class Topic(StrEnum):
    MELDS = "melds"  # making, regrouping or breaking one
    DEADWOOD = "deadwood"
    SHEDDING = "shedding"  # points, to reach a knock
    OUTS = "outs"
    DEAD_CARDS = "dead-cards"
    GIN = "gin"
    FEEDING = "feeding"
    READ = "read"  # what could be noticed, told just before the estimate that it moves
    LAYOFFS = "layoffs"
    BAITING = "baiting"
    KNOCKING = "knocking"
    WALL = "wall"
    SCORE = "score"
    LUCK = "luck"
    NONE = "none"


@dataclass_transform(frozen_default=True)
class Fact:
    topic: ClassVar[Topic] = Topic.NONE
    text: ClassVar[str]  # a message with the fields in braces; or else override `words`

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)

    def words(self) -> str:
        """One whole sentence, or two."""
        return _(self.text, **self.shown())

    def as_price(self) -> str:
        """The same, where it speaks for the worse move. A fact in a `Price` overrides this."""
        return self.words()

    def shown(self, **others: object) -> dict[str, object]:
        """Values for placeholders: the fields, with cards as labels and chances as percentages."""
        return {name: _shown(value) for name, value in vars(self).items()} | others


def _shown(value: object) -> object:
    match value:
        case Card():
            return value.label
        case Move():
            return _shown(value.card)
        case (tuple(), *_):
            return all_of(map(_shown, value))
        case tuple():
            return row(value)
        case float():
            return percent(value)
    return value


class Price(Fact):
    """What the better move gives up."""

    fact: Fact

    def words(self) -> str:
        return self.fact.as_price()


_AS_GOOD = {
    Kind.TAKE: N_("This is about as good as taking the card."),
    Kind.PASS: N_("This is about as good as passing."),
    Kind.STOCK: N_("This is about as good as drawing from the stock."),
    # Translators: {best} is a card.
    Kind.DISCARD: N_("This is about as good as throwing {best}."),
    # Translators: {best} is a card.
    Kind.KNOCK: N_("This is about as good as knocking with {best}."),
}


class AsGood(Fact):
    best: Move

    def words(self) -> str:
        return _(_AS_GOOD[self.best.kind], **self.shown())


_PREFERS = {
    (Kind.TAKE, Kind.PASS): N_(
        "The engine prefers taking the card to passing, and cannot say why."
    ),
    (Kind.PASS, Kind.TAKE): N_(
        "The engine prefers passing to taking the card, and cannot say why."
    ),
    (Kind.TAKE, Kind.STOCK): N_(
        "The engine prefers taking the card to drawing from the stock, and cannot say why."
    ),
    (Kind.STOCK, Kind.TAKE): N_(
        "The engine prefers drawing from the stock to taking the card, and cannot say why."
    ),
    # Translators: {better} and {worse} are cards, here and in the like.
    (Kind.DISCARD, Kind.DISCARD): N_(
        "The engine prefers throwing {better} to throwing {worse}, and cannot say why."
    ),
    (Kind.DISCARD, Kind.KNOCK): N_(
        "The engine prefers throwing {better} to knocking with {worse}, and cannot say why."
    ),
    (Kind.KNOCK, Kind.DISCARD): N_(
        "The engine prefers knocking with {better} to throwing {worse}, and cannot say why."
    ),
    (Kind.KNOCK, Kind.KNOCK): N_(
        "The engine prefers knocking with {better} to knocking with {worse}, and cannot say why."
    ),
}


class Unexplained(Fact):
    better: Move
    worse: Move

    def words(self) -> str:
        return _(_PREFERS[self.better.kind, self.worse.kind], **self.shown())
