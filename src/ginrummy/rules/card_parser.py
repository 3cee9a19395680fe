"""Hands as people type or paste them. Text with two readings is refused, never guessed at.

`spelling` finds the ranks and suits, `meanings` sets aside those that name no card, and
`grouping` pairs the rest. Here the ranges are filled in, and counts and duplicates are checked.
"""

import re
from collections.abc import Iterator
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from ginrummy.language import N_, _
from ginrummy.rules.cards import ACE, DECK, SUITS, Card, CardError, Cards
from ginrummy.rules.grouping import Group, cards_in, groups, is_label
from ginrummy.rules.meanings import RUN, settled
from ginrummy.rules.spelling import DASHES, Text, Token, tokens

_MAX_TOKENS = 4 * len(DECK)  # an article, a rank and a suit for every card, and some to spare
_DASH = re.compile(rf" *(?:[~{DASHES}]+|\.{{2,}}) *")
# Translators: cards are read in English, so keep 'to'.
_TWO_OR_A_RANGE = N_(
    "Ambiguous cards {typed}: two cards or a range? Use a space, or the word 'to'."
)


class _Written(NamedTuple):
    card: Card
    first: Token
    last: Token


def parse_cards(text: str) -> Cards:
    """The cards of a text, in the order typed.

    CardError names a card that is unknown, ambiguous or a duplicate.

    >>> parse_cards("7♥ 8h, 9H 10d")
    (7h, 8h, 9h, Td)
    >>> parse_cards("ace of spades and 4 to 6 of clubs")
    (As, 4c, 5c, 6c)
    >>> parse_cards("♠AKQ ♥109")
    (As, Ks, Qs, Th, 9h)
    """
    if not isinstance(text, str):
        name = repr(type(text).__name__)
        raise CardError(_("Cards are read from text, not from the type {name}.", name=name))
    source = Text(text)
    found = list(islice(tokens(source), _MAX_TOKENS + 1))
    if len(found) > _MAX_TOKENS:
        raise CardError(_("That is more cards than there are in a deck."))
    grouped = groups(source, settled(source, found))
    written = [card for group in grouped for card in _written(group, grouped)]
    written = list(_with_ranges(source, written))
    for group in grouped:
        _check_count(source, group, written)
    return _distinct(source, written)


def _written(group: Group, grouped: tuple[Group, ...]) -> list[_Written]:
    first, last = group[0], group[-1]
    if len(group) == 1:
        following = grouped[grouped.index(group) + 1 :]
        suits = range(0 if following and is_label(first, following[0][0]) else len(SUITS))
        return [_Written(Card.of(first.value, suit), first, last) for suit in suits]
    cards, ranks = cards_in(group), [token for token in group if token.is_rank]
    if len(cards) > len(ranks):
        return [_Written(card, first, last) for card in cards]
    return list(map(_Written, cards, [first, *ranks[1:]], [*ranks[:-1], last]))


def _with_ranges(text: Text, written: list[_Written]) -> Iterator[_Written]:
    """The cards, with "4h to 7h" filled in. "4h-7h" may be two cards or four, and is refused."""
    gaps = ["", *(high.first.gap for high in written[1:]), ""]
    yield from written[:1]
    for n, (low, high) in enumerate(pairwise(written), 1):
        span, same_suit = (low.first.start, high.last.end), low.card.suit == high.card.suit
        is_next = low.first is not high.first
        is_dashed = is_next and same_suit and _is_lone_dash(*gaps[n - 1 : n + 2])
        if (is_next and high.first.after_to) or (is_dashed and low.first.counted is RUN):
            if not same_suit:
                raise text.error(N_("Ambiguous range {typed}: a range is in one suit."), *span)
            if high.card.rank == ACE and low.card.rank > 7:
                raise text.error(N_("Ambiguous range {typed}: the ace is always low."), *span)
            step = 1 if low.card < high.card else -1
            between = range(low.card + step, high.card, step)
            yield from (_Written(Card(card), low.first, high.last) for card in between)
        elif is_dashed and abs(low.card - high.card) > 1:
            raise text.error(_TWO_OR_A_RANGE, *span)
        yield high


def _is_lone_dash(before: str, gap: str, after: str) -> bool:
    # A range has two ends, so in a longer chain the dashes only separate.
    return gap not in (before, after) and _DASH.fullmatch(gap) is not None


def _check_count(text: Text, group: Group, written: list[_Written]) -> None:
    """A count is of its own group, or of the like cards that are written one by one after it."""
    if not (counted := group[0].counted):
        return
    start, end = group[0].start, group[-1].end
    later = [each for each in written if each.first.start >= start]
    sizes = [sum(each.first.start < end for each in later)]
    if sizes[0] < 2:
        close = takewhile(lambda each: each.first.width <= later[1].first.width, later[1:])
        cards = [later[0].card, *(each.card for each in close)]
        of_a_rank = takewhile(lambda card: card.rank == cards[0].rank, cards)
        of_a_suit = takewhile(lambda card: card.suit == cards[0].suit, cards)
        sizes = [len(list(of_a_rank)), 0 if group[0].is_plural else len(list(of_a_suit))]
    if not any(size in counted for size in sizes):
        message = N_("Ambiguous cards {typed}: the count does not match the cards that are named.")
        raise text.error(message, start, end)


def _distinct(text: Text, written: list[_Written]) -> Cards:
    seen: dict[Card, str] = {}
    for card, first, last in written:
        typed = text.quoted(first.start, last.end)
        if card not in seen:
            seen[card] = typed
        elif seen[card] == typed:
            raise CardError(_("Duplicate card: {card} is given twice.", card=card))
        else:
            message = N_("Duplicate card: {card} is given twice, as {first} and as {second}.")
            raise CardError(_(message, card=card, first=seen[card], second=typed))
    return tuple(seen)
