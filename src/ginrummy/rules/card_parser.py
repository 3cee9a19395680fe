"""Hands as people type or paste them. Text with two readings is refused, never guessed at.

A hand is a list of groups, and a group is ranks and then suits, or suits and then ranks:

- one card: 7h, H7, seven of hearts
- a meld in short: 7-8-9♥, J♣♦♥, 4 to 6 of clubs
- ranks that end in "and … of": queen and jack of clubs
- all the cards of a suit, where each suit is named once: ♠AKQ ♥- ♦72
"""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise, product
from typing import NamedTuple

from ginrummy.language import N_, _, all_of
from ginrummy.rules.cards import Card, CardError, Cards
from ginrummy.rules.melds import is_meld
from ginrummy.rules.spelling import DASHES, NO_SUIT, RANGE_WORDS, UNKNOWN, Text, Token, tokens

_DASH = re.compile(rf" *(?:[~{DASHES}]+|\.{{2,}}) *")
_JOINT = re.compile(r"|[\W_]*of[\W_]*", re.I)
_PAUSE = re.compile(r"[,;|\n]")
_LIST = re.compile(rf"(?:[\s,.+&/~_'\"{DASHES}]|and|the|{'|'.join(RANGE_WORDS)})*", re.I)
_VOID = re.compile(rf"[ :]*[{DASHES}][\s,;|]*")

# Translators: cards are read in English, so keep the letters A, K, Q and J.
_QUEEN_OR_DIAMONDS = N_(
    "Ambiguous card {typed}: {letter} may be a queen or diamonds; use A, K, Q, J and ♣♦♥♠."
)
# Translators: cards are read in English, so keep the letters A, K, Q and J.
_RANK_OR_SUIT = N_(
    "Ambiguous card {typed}: {letter} may be a rank or a suit; use A, K, Q, J and ♣♦♥♠."
)
# Translators: cards are read in English, so keep 'to'.
_TWO_OR_A_RANGE = N_(
    "Ambiguous cards {typed}: two cards or a range? Use a space, or the word 'to'."
)

Group = list[Token]


class _Written(NamedTuple):
    card: Card
    start: int
    end: int


class _Manner(NamedTuple):
    """How a suit is written."""

    is_letter: bool
    has_colon: bool
    is_inside: bool  # a D within a word, where every word begins with its suit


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
    found = _without_voids(source, list(tokens(source)))
    written = [card for group in _groups(source, found) for card in _cards(group)]
    seen: dict[Card, str] = {}
    for card, start, end in _with_ranges(source, written):
        shown = source.quoted(start, end)
        if card in seen:
            spellings = all_of(dict.fromkeys([seen[card], shown]))
            raise CardError(
                _("Duplicate card: {card} is given twice, as {typed}.", card=card, typed=spellings)
            )
        seen[card] = shown
    return tuple(seen)


def _gap(text: Text, before: Token, after: Token) -> str:
    return text.plain[before.end : after.start]


def _without_voids(text: Text, found: Group) -> Group:
    """In a hand written suit by suit, a dash stands for a suit that is not held."""
    suits = [token.value for token in found if not token.is_rank]
    if not found or found[0].is_rank or len(suits) != len(set(suits)):
        return found
    last = Token(False, 0, len(text.plain), len(text.plain))
    return [
        token
        for token, following in pairwise([*found, last])
        if token.is_rank or following.is_rank or not _VOID.fullmatch(_gap(text, token, following))
    ]


def _groups(text: Text, found: Group) -> list[Group]:
    words = _split(found, [not _JOINT.fullmatch(_gap(text, *pair)) for pair in pairwise(found)])
    word_of = {token: word for word in words for token in word}
    suits = [token.value for token in found if not token.is_rank]
    # One spare rank is a forgotten suit. Several, with each suit named once, are a bridge diagram.
    by_suit = len(suits) == len(set(suits)) and len(found) >= 2 * len(suits) + 2
    _refuse_foreign_ranks(text, words)

    groups = []
    for phrase in _phrases(text, found, words):
        runs = _runs(phrase)
        groups += [[t for run in runs[n : n + 2] for t in run] for n in range(0, len(runs), 2)]
    for group in groups:
        first, last = word_of[group[0]], word_of[group[-1]]
        splits_a_word = first is not last and (first[0], last[-1]) != (group[0], group[-1])
        if splits_a_word or not _is_clear(text, group, by_suit):
            raise _unpaired(text, group, words)
    return groups


def _split(found: Group, cuts: list[bool]) -> list[Group]:
    """The tokens in pieces, given whether to cut between each two."""
    ends = [n for n, cut in enumerate(cuts, 1) if cut]
    return [found[start:end] for start, end in pairwise([0, *ends, len(found)]) if found]


def _runs(found: Group) -> list[Group]:
    return [list(run) for _, run in groupby(found, key=lambda token: token.is_rank)]


def _phrases(text: Text, found: Group, words: list[Group]) -> list[Group]:
    """Cut between two words or clauses that each make sense alone, so that forms can be mixed."""
    clauses = _split(found, [bool(_PAUSE.search(_gap(text, *pair))) for pair in pairwise(found)])
    starts = {
        second[0]
        for first, second in (*pairwise(words), *pairwise(clauses))
        if len(_runs(first)) % 2 == 0 == len(_runs(second)) % 2
    }
    return _split(found, [token in starts for token in found[1:]])


def _refuse_foreign_ranks(text: Text, words: list[Group]) -> None:
    """In other languages a suit's letter is a rank: D is the queen, and H the king.

    So a letter outside a plain card is a suit only if some other suit is written in its manner.
    """
    suits = [(token, word) for word in words for token in word if not token.is_rank]
    by_word = len(words) > 1 and not any(word[0].is_rank for word in words)
    manners = [_manner(text, suit, word, by_word) for suit, word in suits]
    for (suit, word), manner in zip(suits, manners, strict=True):
        ranks = sum(token.is_rank for token in word)
        in_a_card = ranks == len(word) - 1 > 0 and suit in (word[0], word[-1])
        heads_a_list = suit is word[0] and ranks > 0
        is_odd = manners.count(manner) == 1 < len(manners) and not (in_a_card or heads_a_list)
        if manner.is_letter and (is_odd or ranks == 0 < len(word) - 1):
            letter = text.plain[suit.start]
            message = _QUEEN_OR_DIAMONDS if letter in "dD" else _RANK_OR_SUIT
            raise text.error(message, word[0].start, word[-1].end, letter=letter)


def _manner(text: Text, suit: Token, word: Group, by_word: bool) -> _Manner:
    spelling = text.plain[suit.start : suit.end]
    return _Manner(
        is_letter=len(spelling) == 1 and spelling.isascii(),
        has_colon=text.plain.startswith(":", suit.end),
        is_inside=spelling == "D" and by_word and suit is not word[0],
    )


def _is_clear(text: Text, group: Group, by_suit: bool) -> bool:
    ranks = [token for token in group if token.is_rank]
    suits = [token for token in group if not token.is_rank]
    if not ranks or not suits or min(len(ranks), len(suits)) > 1:
        return False
    gaps = [_gap(text, *pair) for pair in pairwise(suits if len(suits) > 1 else ranks)]
    if not gaps:
        return True
    if not all(map(_LIST.fullmatch, gaps)):
        return False
    melds = is_meld(written.card for written in _cards(group))
    if len(suits) > 1:
        return melds and len({bool(gap) for gap in gaps}) == 1
    spoken = "and" in gaps[-1].lower() and "of" in _gap(text, *group[-2:]).lower()
    return melds or by_suit or spoken or (len(ranks) == 2 and _is_range(gaps[0]))


def _unpaired(text: Text, group: Group, words: list[Group]) -> CardError:
    """Name the word of a group that is short of a rank or a suit."""
    touched = [
        word for word in words if word[-1].end > group[0].start and word[0].start < group[-1].end
    ]
    word = next((word for word in touched if len(word) != 2), touched[0])
    start, end = word[0].start, word[-1].end
    ranks = sum(token.is_rank for token in word)
    if re.fullmatch(r"\D?\d\d+\D?", text.plain[start:end]) and len(word) == ranks + 1 > 2:
        message = UNKNOWN
    elif ranks in (0, len(word)):
        message = NO_SUIT if ranks else N_("Ambiguous card {typed}: it has no rank.")
    else:
        message = N_("Ambiguous cards {typed}: give each card a rank, then its own suit.")
    return text.error(message, start, end)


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


def _with_ranges(text: Text, written: list[_Written]) -> Iterator[_Written]:
    """The cards, with "4h to 7h" filled in. "4h-7h" may be two cards or four, and is refused."""
    gaps = ["", *(text.plain[low.end : high.start] for low, high in pairwise(written)), ""]
    yield from written[:1]
    for n, (low, high) in enumerate(pairwise(written), 1):
        span, same_suit = (low.start, high.end), low.card.suit == high.card.suit
        if _is_range(gaps[n]):
            if not same_suit or low.card > high.card:
                message = N_("Ambiguous range {typed}: a range goes up, in one suit.")
                raise text.error(message, *span)
            yield from (_Written(Card(card), *span) for card in range(low.card + 1, high.card))
        elif same_suit and abs(low.card - high.card) > 1 and _is_lone_dash(*gaps[n - 1 : n + 2]):
            raise text.error(_TWO_OR_A_RANGE, *span)
        yield high


def _is_lone_dash(before: str, gap: str, after: str) -> bool:
    # A range has two ends, so in a longer chain the dashes only separate.
    return gap not in (before, after) and _DASH.fullmatch(gap) is not None
