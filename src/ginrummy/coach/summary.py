"""One sentence that weighs a result against the luck and the mistakes behind it."""

from math import sqrt

from ginrummy.coach.wording import signed
from ginrummy.language import _

# For one hand, in points. Luck evens out, so over several its bar grows with the square root.
_MARKED_LUCK = 10
_MARKED_MISTAKES = 8


def headline(lead: int, luck: float, mistakes: float, hands: int) -> str:
    marked, sloppy = _MARKED_LUCK * sqrt(hands), mistakes >= _MARKED_MISTAKES * hands
    fortune = (luck >= marked) - (luck <= -marked)
    if lead < 0:
        if fortune < 0 and sloppy:
            return _("Bad cards and mistakes both cost you")
        if fortune < 0:
            return _("You played better than the score")
        if sloppy:
            return (
                _("You had the cards, but let them slip")
                if fortune
                else _("Your mistakes cost you")
            )
        return _("You played well, but it did not pay off")
    if lead > 0:
        if fortune > 0:
            return (
                _("Good cards covered your mistakes") if sloppy else _("You played good cards well")
            )
        if sloppy:
            return _("You got away with some mistakes")
        return _("You played well and beat the cards") if fortune else _("You earned it")
    return _("Nobody is ahead, but you left points behind") if sloppy else _("You held your own")


def sum_up(lead: int, luck: float, mistakes: float, hands: int = 1) -> str:
    """`lead` is the player's points less the opponent's, over these hands."""
    if hands == 0:
        return _("No hand is finished yet.")
    # Translators: {headline} stands alone, like "You earned it". The others are signed points.
    return _(
        "{headline}: luck {luck}, mistakes {mistakes}.",
        headline=headline(lead, luck, mistakes, hands),
        luck=signed(luck),
        mistakes=signed(-mistakes),
    )
