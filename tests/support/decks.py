"""Fixed decks for a server's constructor, and the computer's moves on them."""

from typing import NamedTuple

from ginrummy.rules.cards import DECK, Card, distinct_mask
from ginrummy.rules.shuffle import Deal


class Stacked(NamedTuple):
    deal: Deal
    script: tuple[str, ...]


def cards(text):
    return [Card.from_code(code) for code in text.split()]


def stacked(you, computer, upcard, stock="", *, dealer="computer", script=()):
    """A deck that deals these cards; the rest follow `stock` in suit order.

    `dealer` must be whoever the rules have deal that hand. `script` is the computer's moves:
    "discard drawn" throws the card just drawn, and after the last the real player takes over.
    """
    first, second = (you, computer) if dealer == "computer" else (computer, you)
    assert len(cards(you)) == len(cards(computer)) == 10
    top = cards(f"{first} {second} {upcard} {stock}")
    distinct_mask(top)
    deck = (*top, *(card for card in DECK if card not in top))
    return Stacked(Deal(deck, int(dealer == "computer")), tuple(script))


IDLE = ("pass", *("stock", "discard drawn") * 16)  # a computer that never changes its hand
_THREE_MELDS = "Ah 2h 3h 7c 7d 7s 9d Td Jd"
_LOOSE = "2c 4c 6c 8s Ts Qs 3d 5d Kh 9h"  # 67 deadwood, and nothing to lay off


# In each of these you move first: "take", then "knock Kc".
def gin(upcard="4h"):
    """Gin for 25 + 67. The upcard must fit a meld."""
    return stacked(f"{_THREE_MELDS} Kc", _LOOSE, upcard, script=IDLE)


def knock(upcard="2s"):
    """With the default upcard: a knock with 2 against 57, once Qd is laid off, for 55."""
    return stacked(f"{_THREE_MELDS} Kc", _LOOSE.replace("Qs", "Qd"), upcard, script=IDLE)


def undercut():
    """A knock with 8 against 5, for 28 to the computer; 56 in Oklahoma, as the upcard is 8s."""
    return stacked(f"{_THREE_MELDS} Kc", "2c 3c 4c 4s 5s 6s Qc Qh Qs 5d", "8s", script=IDLE)


def wall():
    """Pass, then draw from the stock and discard that card until the wall."""
    return stacked(f"{_THREE_MELDS} Kc", _LOOSE, "8c", script=IDLE)


def big_gin(dealer="computer"):
    """Under rules with big gin: "take", then "biggin", for its bonus + 67."""
    return stacked(f"{_THREE_MELDS} 8d", _LOOSE, "4h", dealer=dealer, script=IDLE)
