"""What the cards that came were worth to a seat, against those that could have come.

Both measures average zero over fair shuffles, however right or wrong the engine's values are.
"""

from statistics import fmean

from ginrummy.coach.counting import meld_with, outs_among
from ginrummy.coach.facts.base import Fact
from ginrummy.coach.facts.luck import Dealt, Drew, InStock
from ginrummy.kernels.bitboards import deadwood_after_discard
from ginrummy.players.engine import appraise, draw_values
from ginrummy.rules.cards import FULL_DECK, mask_of
from ginrummy.rules.match import Match
from ginrummy.rules.melds import best_arrangement, deadwood_after_discards, least_deadwood


def of_deal(dealt: Match, seat: int) -> float:
    """The worth of this seat's ten cards less the other's, each as if it had the first move."""

    def worth(holder: int) -> float:
        hands = dealt.hand.hands if holder == seat else dealt.hand.hands[::-1]
        first = dealt.hand._replace(hands=hands, dealer=1 - seat, turn=seat)
        return appraise(dealt._replace(hand=first).view(seat), everything=False)[0].points

    return worth(seat) - worth(1 - seat)


def of_draw(before: Match, seat: int) -> float:
    """The worth of the stock's top card to the player who draws it, less the stock's average."""
    drawer = before.hand.turn
    values = draw_values(before.view(drawer), before.hand.stock)
    luck = values[0] - fmean(values)
    return luck if drawer == seat else -luck


def deal_in_words(dealt: Match, seat: int) -> list[Fact]:
    hand = dealt.hand

    def described(holder: int) -> Fact:
        layout = best_arrangement(hand.hands[holder])
        awaited = outs_among(mask_of(hand.hands[holder]), FULL_DECK)
        upcard = hand.upcard if awaited >> hand.upcard & 1 else None
        return Dealt(holder == seat, layout.melds, layout.deadwood, awaited.bit_count(), upcard)

    return [described(seat), described(1 - seat)]


def draw_in_words(before: Match, seat: int) -> list[Fact]:
    hand = before.hand
    card, held = hand.stock[0], mask_of(hand.hands[hand.turn])
    unseen = mask_of(before.view(hand.turn).unseen)
    deadwoods = least_deadwood(held), deadwood_after_discard(held | 1 << card)
    # One line of play: if the draw cuts deadwood, the outs are those left by the discard that does.
    left = deadwood_after_discards((*hand.hands[hand.turn], card))
    thrown = 1 << min(left, key=left.__getitem__) if deadwoods[1] < deadwoods[0] else 0
    kept = (held | 1 << card) & ~thrown
    new_outs = outs_among(kept, unseen) & ~outs_among(held, unseen)
    meld = meld_with(kept, card)
    gins = sum(deadwood_after_discard(held | 1 << other) == 0 for other in hand.stock)
    return [
        Drew(hand.turn == seat, card, meld, *deadwoods, new_outs.bit_count()),
        InStock(outs_among(held, mask_of(hand.stock)).bit_count(), gins, len(hand.stock)),
    ]
