"""Advanced: counts live outs, remembers pickups, avoids feeding, and times its knock."""

from random import Random

from ginrummy.players.heuristic import Turn
from ginrummy.rules.cards import FULL_DECK, Card, cards_of, mask_of
from ginrummy.rules.melds import HAND_SIZE, least_deadwood
from ginrummy.rules.moves import Move
from ginrummy.rules.outs import PARTNERS, outs
from ginrummy.rules.variants import STANDARD, Rules
from ginrummy.rules.view import View

OUT_SHARE = 0.1  # of the deadwood that an out would meld, credited while it is awaited
OUT_WORTH = 0.7  # points of deadwood for any out, since each brings gin nearer
GIN_ONLY_OUT_WORTH = 2.5  # the same, where only gin ends the hand
FEED_COST = 6.0  # points of deadwood, for a discard that is sure to meld for the opponent
WAVERING = 0.8  # the spread of its errors in judging a discard, in points
EARLY_STOCK = 24  # while the stock is this tall, it makes any knock
SAFE_KNOCK = 3  # deadwood with which it still knocks after that; with more it fears the undercut
BONUS_PER_POINT = 5  # it knocks with a point more for each so many by which the bonuses are lower


class _Advanced(Turn):
    def __init__(self, view: View, rng: Random) -> None:
        super().__init__(view, rng)
        self.pickups = mask_of(view.pickups)
        self.unseen = FULL_DECK & ~self.held & ~self.pickups & ~mask_of(view.pile)

    def takes(self, top: Card) -> bool:
        return bool(outs(self.held) >> top & 1)

    def cost(self, kept: int, card: Card, deadwood: int) -> float:
        gains = [
            deadwood - least_deadwood(kept | 1 << out) for out in cards_of(outs(kept) & self.unseen)
        ]
        worth = OUT_WORTH if self.view.knock_limit else GIN_ONLY_OUT_WORTH
        hopes = sum(worth + OUT_SHARE * gain for gain in gains if gain >= 0)
        return deadwood - hopes + FEED_COST * self._danger(card) + self.rng.gauss(0, WAVERING)

    def knocks(self, deadwood: int) -> bool:
        lower_by = _bonuses(STANDARD) - _bonuses(self.view.rules)
        safe = max(1, SAFE_KNOCK + lower_by // BONUS_PER_POINT)
        return deadwood <= safe or self.view.stock >= EARLY_STOCK

    def _danger(self, card: Card) -> float:
        """Roughly the chance that the opponent holds two cards that meld with this one."""
        held = (HAND_SIZE - self.pickups.bit_count()) / self.unseen.bit_count()
        safe = 1.0
        for pair in PARTNERS[card]:
            if not pair & ~self.unseen & ~self.pickups:
                safe *= 1 - held ** (pair & self.unseen).bit_count()
        return 1 - safe


def _bonuses(rules: Rules) -> int:
    """What a knock forgoes and risks."""
    return rules.gin_bonus + rules.undercut_bonus


def choose(view: View, rng: Random) -> Move:
    return _Advanced(view, rng).move()
