"""What the cards that came were worth to a seat, against those that could have come.

Both measures average zero over fair shuffles, however right or wrong the engine's values are.
"""

from statistics import fmean

from ginrummy.players.engine import appraise, draw_values
from ginrummy.rules.match import Match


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
