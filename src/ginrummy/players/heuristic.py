"""What the three lower levels share: a style picks only among moves that are not absurd."""

from abc import ABC, abstractmethod
from random import Random

from ginrummy.rules.cards import Card, cards_of, mask_of
from ginrummy.rules.hand import Phase
from ginrummy.rules.melds import least_deadwood
from ginrummy.rules.moves import BIG_GIN, PASS, STOCK, TAKE, Kind, Move
from ginrummy.rules.view import View


class Turn(ABC):
    """One decision. In any style it takes gin, keeps its melds and never swaps in circles."""

    def __init__(self, view: View, rng: Random) -> None:
        self.view = view
        self.rng = rng
        self.held = mask_of(view.hand)

    @abstractmethod
    def takes(self, top: Card) -> bool:
        """Whether to take the pile's top card, which would lower the deadwood."""

    @abstractmethod
    def cost(self, kept: int, card: Card, deadwood: int) -> float:
        """How bad it looks to discard a card and keep the rest, in points of deadwood."""

    @abstractmethod
    def knocks(self, deadwood: int) -> bool:
        """Whether to make a legal knock short of gin."""

    def move(self) -> Move:
        if BIG_GIN in self.view.legal:
            return BIG_GIN
        if self.view.phase is Phase.DISCARD:
            return self._shed()
        if TAKE in self.view.legal:
            top = self.view.pile[-1]
            options = sensible_discards(self.held | 1 << top, top)
            if options and (0 in options.values() or self.takes(top)):
                return TAKE
        return PASS if self.view.phase is Phase.OFFER else STOCK

    def _shed(self) -> Move:
        view, held = self.view, self.held
        # A practice hand can hand over a turn that began with a pointless take.
        options = sensible_discards(held, view.taken) or _least(_discards(held, view.taken))
        card = min(options, key=options.__getitem__)
        least = options[card]
        if least == 0 or (least <= view.knock_limit and self.knocks(least)):
            return Move(Kind.KNOCK, card)
        costs = {card: self.cost(held ^ 1 << card, card, options[card]) for card in options}
        return Move(Kind.DISCARD, min(costs, key=costs.__getitem__))


def _discards(held: int, taken: Card | None) -> dict[Card, int]:
    return {card: least_deadwood(held ^ 1 << card) for card in cards_of(held) if card != taken}


def _least(options: dict[Card, int]) -> dict[Card, int]:
    least = min(options.values())
    return {card: left for card, left in options.items() if left == least}


def sensible_discards(held: int, taken: Card | None) -> dict[Card, int]:
    """The deadwood left by each discard that spares the melds, or else leaves the least.

    After a take, only discards that improve on the hand before it, so that swapping has to end.
    """
    options = _discards(held, taken)
    ceiling = max(least_deadwood(held), min(options.values()) + 1)
    if taken is not None:
        ceiling = min(ceiling, least_deadwood(held ^ 1 << taken))
    return {card: left for card, left in options.items() if left < ceiling or left == 0}
