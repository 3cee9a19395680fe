"""Melds, arrangements and least deadwood."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from ginrummy.language import ngettext
from ginrummy.rules.cards import (
    ACE,
    DECK,
    KING,
    LANE,
    Card,
    CardError,
    Cards,
    cards_of,
    distinct_mask,
    mask_of,
)

HAND_SIZE = 10


class Arrangement(NamedTuple):
    """A hand laid out: its melds, and its loose cards from low to high."""

    melds: tuple[Cards, ...]
    unmelded: Cards

    @property
    def deadwood(self) -> int:
        return sum(card.points for card in self.unmelded)


def _every_meld() -> Iterator[int]:
    for suit in range(4):
        for low in range(ACE, KING - 1):
            for high in range(KING, low + 1, -1):
                yield mask_of(Card.of(rank, suit) for rank in range(low, high + 1))
    for rank in range(ACE, KING + 1):
        for size in (4, 3):
            for suits in combinations(range(4), size):
                yield mask_of(Card.of(rank, suit) for suit in suits)


_MELDS = tuple(_every_meld())
_IS_MELD = frozenset(_MELDS)
# Keyed by the bit of a meld's first card; longer melds come first.
_MELDS_FROM = {1 << card: [m for m in _MELDS if m & -m == 1 << card] for card in DECK}
_SUIT = (1 << LANE) - 1
_EACH_SUIT = sum(1 << LANE * suit for suit in range(4))
_SUIT_POINTS = [0]
for _rank in range(KING + 1):
    _SUIT_POINTS += [total + min(_rank, 10) for total in _SUIT_POINTS]


def is_meld(cards: Iterable[Card]) -> bool:
    return mask_of(cards) in _IS_MELD


def points(mask: int) -> int:
    table = _SUIT_POINTS
    return (
        table[mask & _SUIT]
        + table[mask >> 16 & _SUIT]
        + table[mask >> 32 & _SUIT]
        + table[mask >> 48]
    )


def meldable(mask: int) -> int:
    """The cards of a mask that belong to at least one meld within it."""
    starts = mask & mask >> 1 & mask >> 2
    c, d, h, s = mask & _SUIT, mask >> 16 & _SUIT, mask >> 32 & _SUIT, mask >> 48
    set_ranks = c & d & (h | s) | h & s & (c | d)
    return starts | starts << 1 | starts << 2 | mask & set_ranks * _EACH_SUIT


def _meld_choices(mask: int) -> Iterator[tuple[int, ...]]:
    """Every way to lay down melds that share no card, laying down none included."""
    mask = meldable(mask)
    if not mask:
        yield ()
        return
    first = mask & -mask
    for meld in _MELDS_FROM[first]:
        if meld & mask == meld:
            for others in _meld_choices(mask ^ meld):
                yield (meld, *others)
    yield from _meld_choices(mask ^ first)


@lru_cache(maxsize=8192)
def _best_melds(mask: int) -> tuple[int, tuple[int, ...]]:
    """The most points that can be melded, and melds that do it."""
    melds = max(_meld_choices(mask), key=lambda melds: (points(sum(melds)), -len(melds)))
    return points(sum(melds)), melds


def least_deadwood(mask: int) -> int:
    return points(mask) - _best_melds(meldable(mask))[0]


def _arrange(mask: int, melds: tuple[int, ...]) -> Arrangement:
    return Arrangement(tuple(map(cards_of, melds)), by_rank(cards_of(mask - sum(melds))))


def by_rank(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=lambda card: (card & 15, card)))


def _hand_mask(cards: Iterable[Card]) -> int:
    mask = distinct_mask(cards)
    if mask.bit_count() > HAND_SIZE + 1:
        raise CardError(
            ngettext(
                "A hand has at most {count} card, not {given}.",
                "A hand has at most {count} cards, not {given}.",
                HAND_SIZE + 1,
                given=mask.bit_count(),
            )
        )
    return mask


def deadwood(cards: Iterable[Card]) -> int:
    """The least deadwood of up to eleven cards as they stand.

    >>> deadwood(map(Card.from_code, ["7h", "8h", "9h", "Td"]))
    10
    """
    return least_deadwood(_hand_mask(cards))


def best_arrangement(cards: Iterable[Card]) -> Arrangement:
    """An arrangement with the least deadwood."""
    mask = _hand_mask(cards)
    return _arrange(mask, _best_melds(meldable(mask))[1])


def arrangements(cards: Iterable[Card], limit: int) -> list[Arrangement]:
    """The arrangements within a limit in which nothing more could be melded or joined."""
    mask = _hand_mask(cards)
    found = []
    for melds in _meld_choices(mask):
        loose = mask - sum(melds)
        if points(loose) > limit or meldable(loose):
            continue
        pieces = (*melds, *(1 << card for card in cards_of(loose)))
        if not any(a | b in _IS_MELD for a, b in combinations(pieces, 2)):
            found.append(_arrange(mask, melds))
    return found


def deadwood_after_discards(cards: Iterable[Card], barred: Card | None = None) -> dict[Card, int]:
    """The least deadwood left by discarding each card but the `barred` one."""
    cards = tuple(cards)
    mask = mask_of(cards)
    return {card: least_deadwood(mask ^ 1 << card) for card in cards if card != barred}
