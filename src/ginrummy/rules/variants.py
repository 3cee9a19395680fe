"""The numbers that make a variant of Gin."""

from dataclasses import dataclass

from ginrummy.rules.cards import ACE, SPADES, Card


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    name: str
    target: int
    fixed_limit: int | None  # None: the upcard sets the limit
    spade_multiplier: int
    gin_bonus: int = 25
    undercut_bonus: int = 25
    wall: int = 2  # stock cards that are never drawn
    pile_draw_cap: int = 50  # draws in a row from the pile that cancel a hand

    def knock_limit(self, upcard: Card) -> int:
        """The most deadwood that a knocker may keep; 0 means gin only."""
        if self.fixed_limit is not None:
            return self.fixed_limit
        return 0 if upcard.rank == ACE else upcard.points

    def multiplier(self, upcard: Card) -> int:
        return self.spade_multiplier if upcard.suit == SPADES else 1


STANDARD = Rules(name="standard", target=100, fixed_limit=10, spade_multiplier=1)
OKLAHOMA = Rules(name="oklahoma", target=150, fixed_limit=None, spade_multiplier=2)
VARIANTS = {rules.name: rules for rules in (STANDARD, OKLAHOMA)}
