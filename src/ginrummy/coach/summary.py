"""One sentence that weighs a result against the luck and the mistakes behind it."""

from math import sqrt

from ginrummy.coach.wording import signed
from ginrummy.language import _, ngettext

# For one hand, in points. Luck evens out, so over several its bar grows with the square root.
_MARKED_LUCK = 10
_MARKED_MISTAKES = 8


def headline(lead: int, luck: float, mistakes: float, hands: int) -> str:
    marked, sloppy = _MARKED_LUCK * sqrt(hands), mistakes >= _MARKED_MISTAKES * hands
    fortune = (luck >= marked) - (luck <= -marked)
    if lead < 0:
        if fortune < 0:
            return (
                _("The cards were hard, with lessons in them")
                if sloppy
                else _("You played better than the score")
            )
        if sloppy:
            return (
                _("There was more to be made of good cards")
                if fortune
                else _("There is something to learn here")
            )
        return _("You played well, but it did not pay off")
    if lead > 0:
        # Sloppy play goes unpraised, but nothing here takes the win away.
        if fortune > 0:
            return _("You put good cards to use") if sloppy else _("You played good cards well")
        if fortune < 0:
            return _("You beat the cards") if sloppy else _("You played well and beat the cards")
        return _("You came out ahead") if sloppy else _("You earned it")
    return _("Nobody is ahead, but you left points behind") if sloppy else _("You held your own")


def sum_up(lead: int, luck: float, mistakes: float, hands: int = 1) -> str:
    """`lead` is the player's points less the opponent's, over these hands."""
    if hands == 0:
        return _("No hand is finished yet.")
    verdict = headline(lead, luck, mistakes, hands)
    if lead > 0 and (more := round(mistakes)):
        # Translators: {headline} stands alone, like "You earned it". {luck} is signed points.
        return ngettext(
            "{headline}: luck {luck}, and {count} more point was there to win.",
            "{headline}: luck {luck}, and {count} more points were there to win.",
            more,
            headline=verdict,
            luck=signed(luck),
        )
    # Translators: {headline} stands alone, like "You earned it". The others are signed points.
    return _(
        "{headline}: luck {luck}, mistakes {mistakes}.",
        headline=verdict,
        luck=signed(luck),
        mistakes=signed(-mistakes),
    )
