"""Hands as people type or paste them. Text with two readings is refused, never guessed at."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise, product
from typing import NamedTuple

from ginrummy.rules.cards import Card, CardError, Cards, distinct_mask
from ginrummy.rules.melds import is_meld
from ginrummy.rules.spelling import RANGE_WORDS, Token, plain, quoted, tokens, unknown

_DASH = re.compile(r" *(?:[-~‐-―−]+|\.{2,}) *")  # noqa: RUF001
_JOINT = re.compile(r"|[\W_]*of[\W_]*", re.I)

Group = list[Token]  # ranks and suits that belong together: 7h, ♠AKQ, 7♣♦♥


class _Written(NamedTuple):
    card: Card
    start: int
    end: int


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
        raise CardError(f"cards are read from text, not from {type(text).__name__}")
    text = plain(text)
    groups = _groups(text, list(tokens(text)))
    cards = tuple(_with_ranges(text, [card for group in groups for card in _cards(group)]))
    distinct_mask(cards)
    return cards


def _groups(text: str, found: list[Token]) -> list[Group]:
    words = _words(text, found)
    if all(len(word) == 2 and word[0].is_rank != word[1].is_rank for word in words):
        return words  # only here may "7h" and "H8" be mixed

    runs = [list(run) for _, run in groupby(found, key=lambda token: token.is_rank)]
    groups = [[token for run in runs[n : n + 2] for token in run] for n in range(0, len(runs), 2)]
    word_of = {token: word for word in words for token in word}
    suits = [token.value for token in found if not token.is_rank]
    # One spare rank is a forgotten suit. Several, with each suit named once, are a bridge diagram.
    by_suit = len(suits) == len(set(suits)) and len(found) >= 2 * len(suits) + 2
    for group in groups:
        first, last = word_of[group[0]], word_of[group[-1]]
        splits_a_word = first is not last and (first[0], last[-1]) != (group[0], group[-1])
        if splits_a_word or not _is_clear(text, group, by_suit):
            raise _unpaired(text, group, words)
    return groups


def _words(text: str, found: list[Token]) -> list[Group]:
    """The tokens that are written together, or joined by "of"."""
    words = [[token] for token in found[:1]]
    for before, token in pairwise(found):
        if _JOINT.fullmatch(text, before.end, token.start):
            words[-1].append(token)
        else:
            words.append([token])
    return words


def _is_clear(text: str, group: Group, by_suit: bool) -> bool:
    ranks = [token for token in group if token.is_rank]
    suits = len(group) - len(ranks)
    if not ranks or not suits or min(len(ranks), suits) > 1:
        return False
    if len(group) == 2 or (by_suit and suits == 1):
        return True
    if len(ranks) == 2 and _is_range(text[ranks[0].end : ranks[1].start]):
        return True
    return is_meld(written.card for written in _cards(group))


def _unpaired(text: str, group: Group, words: list[Group]) -> CardError:
    """Name the word of a group that is short of a rank or a suit."""
    touched = [
        word for word in words if word[-1].end > group[0].start and word[0].start < group[-1].end
    ]
    word = next((word for word in touched if len(word) != 2), touched[0])
    shown = text[word[0].start : word[-1].end]
    ranks = sum(token.is_rank for token in word)
    if re.fullmatch(r"\D*\d\d+\D*", shown) and len(word) == ranks + 1 > 2:
        return unknown(shown)
    if ranks in (0, len(word)):
        return CardError(f"ambiguous card {quoted(shown)}: it has no {'suit' if ranks else 'rank'}")
    return CardError(f"ambiguous cards {quoted(shown)}: give each card a rank, then its own suit")


def _cards(group: Group) -> list[_Written]:
    ranks = [token for token in group if token.is_rank]
    suits = [token for token in group if not token.is_rank]
    several = max(ranks, suits, key=len)
    starts = [group[0].start, *(token.start for token in several[1:])]
    ends = [*(token.end for token in several[:-1]), group[-1].end]
    cards = [Card.of(rank.value, suit.value) for rank, suit in product(ranks, suits)]
    return list(map(_Written, cards, starts, ends))


def _is_range(gap: str) -> bool:
    return not RANGE_WORDS.isdisjoint(re.findall("[a-z]+", gap.lower()))


def _with_ranges(text: str, written: list[_Written]) -> Iterator[Card]:
    """The cards, with "4h to 7h" filled in. "4h-7h" may be two cards or four, and is refused."""
    gaps = ["", *(text[low.end : high.start] for low, high in pairwise(written)), ""]
    yield from (first.card for first in written[:1])
    for n, (low, high) in enumerate(pairwise(written), 1):
        shown, same_suit = quoted(text[low.start : high.end]), low.card.suit == high.card.suit
        if _is_range(gaps[n]):
            if not same_suit or low.card > high.card:
                raise CardError(f"ambiguous range {shown}: a range goes up, in one suit")
            yield from map(Card, range(low.card + 1, high.card))
        elif same_suit and abs(low.card - high.card) > 1 and _is_lone_dash(*gaps[n - 1 : n + 2]):
            raise CardError(
                f"ambiguous cards {shown}: two cards or a range? Use a space, or the word 'to'"
            )
        yield high.card


def _is_lone_dash(before: str, gap: str, after: str) -> bool:
    # A range has two ends, so in a longer chain the dashes only separate.
    return gap not in (before, after) and _DASH.fullmatch(gap) is not None
