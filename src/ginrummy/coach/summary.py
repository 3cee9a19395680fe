"""One sentence that weighs a result against the luck and the mistakes behind it."""

from math import sqrt

from ginrummy.coach.wording import signed

# For one hand, in points. Luck evens out, so over several its bar grows with the square root.
_MARKED_LUCK = 10
_MARKED_MISTAKES = 8


def headline(lead: int, luck: float, mistakes: float, hands: int) -> str:
    marked, sloppy = _MARKED_LUCK * sqrt(hands), mistakes >= _MARKED_MISTAKES * hands
    fortune = (luck >= marked) - (luck <= -marked)
    if lead < 0:
        if fortune < 0 and sloppy:
            return "Bad cards and mistakes both cost you"
        if fortune < 0:
            return "You played better than the score"
        if sloppy:
            return "You had the cards, but let them slip" if fortune else "Your mistakes cost you"
        return "You played well, but it did not pay off"
    if lead > 0:
        if fortune > 0:
            return "Good cards covered your mistakes" if sloppy else "You played good cards well"
        if sloppy:
            return "You got away with some mistakes"
        return "You played well and beat the cards" if fortune else "You earned it"
    return "Nobody is ahead, but you left points behind" if sloppy else "You held your own"


def sum_up(lead: int, luck: float, mistakes: float, hands: int = 1) -> str:
    """`lead` is the player's points less the opponent's, over these hands."""
    if hands == 0:
        return "No hand is finished yet."
    words = headline(lead, luck, mistakes, hands)
    return f"{words}: luck {signed(luck)}, mistakes {signed(-mistakes)}."
