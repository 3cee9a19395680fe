"""What all facts have in common, and those that are about the verdict itself."""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, dataclass_transform

from ginrummy.coach.wording import filled_in
from ginrummy.rules.moves import Move


class Topic(StrEnum):
    MELDS = "melds"  # making, regrouping or breaking one
    DEADWOOD = "deadwood"
    SHEDDING = "shedding"  # points, to reach a knock
    OUTS = "outs"
    DEAD_CARDS = "dead-cards"
    GIN = "gin"
    FEEDING = "feeding"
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
    text: ClassVar[str]  # with the fields in braces, for `filled_in`; or else override `words`

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)

    def words(self) -> str:
        """The sentence, without its capital and its full stop."""
        return filled_in(self.text, vars(self))

    def as_price(self) -> str:
        """The same, where it speaks for the worse move."""
        return self.words()


class Price(Fact):
    """What the better move gives up."""

    fact: Fact

    def words(self) -> str:
        return f"against that, {self.fact.as_price()}"


class AsGood(Fact):
    best: Move
    text = "this is about as good as {best}"


class Unexplained(Fact):
    better: Move
    worse: Move
    text = "the engine prefers {better} to {worse}, and cannot say why"
