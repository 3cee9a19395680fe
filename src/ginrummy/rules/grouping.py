"""Which ranks go with which suits.

A group is a list of ranks beside one suit, or a list of suits beside one rank, in either order.
Every way to cut a text into groups is tried, and it is read only if one of them is the plainest.
"""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise, product, takewhile
from typing import NamedTuple

from ginrummy.language import N_
from ginrummy.rules.cards import KING, Card, CardError
from ginrummy.rules.meanings import FOUR, SEVERAL, word_at
from ginrummy.rules.melds import is_meld
from ginrummy.rules.spelling import UNKNOWN, Text, Token, Width

Group = list[Token]

_TWO_READINGS = N_(
    "Ambiguous cards {typed}: it is not clear where one suit ends; put a semicolon there."
)


class _Reading(NamedTuple):
    strays: tuple[int, ...] = ()  # the tokens that are in no group
    strain: int = 0
    groups: tuple[Group, ...] = ()
    rival: tuple[Group, ...] | None = None  # another reading that is as plain

    @property
    def cost(self) -> tuple[int, int]:
        return len(self.strays), self.strain


def groups(text: Text, found: list[Token]) -> tuple[Group, ...]:
    best = {len(found): _Reading()}
    for start in reversed(range(len(found))):
        rest = best[start + 1]
        options = [
            best[end]._replace(
                strain=best[end].strain + _strain(found, start, end),
                groups=(found[start:end], *best[end].groups),
            )
            for end in _ends(found, start)
        ]
        options.insert(0, rest._replace(strays=(start, *rest.strays)))
        first, *others = sorted(options, key=lambda reading: reading.cost)
        is_tied = others and others[0].cost == first.cost
        best[start] = first._replace(rival=others[0].groups) if is_tied else first
    reading = best[0]
    if reading.strays:
        raise _unpaired(text, found, reading.strays[0])
    if reading.rival:
        doubtful = [group for group in reading.rival if group not in reading.groups]
        raise text.error(_TWO_READINGS, doubtful[0][0].start, doubtful[-1][-1].end)
    return reading.groups


def cards_in(group: Group) -> list[Card]:
    ranks, suits = _sides(group)
    return [Card.of(rank.value, suit.value) for rank, suit in product(ranks, suits)]


def is_label(plural: Token, after: Token) -> bool:
    """Whether the cards are named again, one by one, as in "two kings: Kh Ks"."""
    return after.is_rank and after.value == plural.value and not (after.after_and or after.counted)


def _sides(group: Group) -> tuple[Group, Group]:
    return [token for token in group if token.is_rank], [t for t in group if not t.is_rank]


def _runs(found: list[Token]) -> list[Group]:
    return [list(run) for _, run in groupby(found, lambda token: token.is_rank)]


def _width(found: list[Token], n: int) -> Width:
    return found[n].width if n < len(found) else Width.BREAK


def _ends(found: list[Token], start: int) -> Iterator[int]:
    """Where a group that starts here can end."""
    first, following = found[start], found[start + 1 : start + 2]
    if first.is_plural and (first.counted == FOUR or any(is_label(first, t) for t in following)):
        yield start + 1
    for end in range(start + 2, min(start + KING + 1, len(found)) + 1):
        runs = _runs(found[start:end])
        if len(runs) > 2:
            return
        if len(runs) == 1 or not _stands_apart(found, start, end, second := runs[1][0]):
            continue
        if end - start == 2 or _is_shared(found, start, end, second):
            yield end


def _outer(found: list[Token], start: int, end: int) -> Width:
    return min(_width(found, start), _width(found, end))


def _is_parted(second: Token) -> bool:
    """Whether there is a pause between a group's two sides, as in "7 8 9, hearts"."""
    return second.width > Width.SPACE and re.search(r":|^[\s'\"]*[(\[]", second.gap) is None


def _stands_apart(found: list[Token], start: int, end: int, second: Token) -> bool:
    """Whether the group's two sides belong to each other and not to their neighbours."""
    group, outer = found[start:end], _outer(found, start, end)
    if outer is Width.NONE and any(token.width for token in group[1:]):
        return False  # it would take part of a word
    if second.after_and or second.after_to or any(token.counted for token in group[1:]):
        return False
    if _is_parted(second) and (second.width > outer or re.search(r"[;|.)]", second.gap)):
        return False
    if end == len(found):
        return True
    if not group[-1].is_rank and found[end].gap.startswith(":"):
        return second.width is Width.NONE  # otherwise the suit is a heading
    # "♠ K 9 ♥" may be two spades and no hearts, so the order changes only at a wider gap.
    turns = found[end].is_rank == group[-1].is_rank
    return not (turns and {second.width, found[end].width, _width(found, end + 1)} == {Width.SPACE})


def _is_shared(found: list[Token], start: int, end: int, second: Token) -> bool:
    """Whether several ranks share a suit, or suits a rank. One may just have been left out."""
    group, outer = found[start:end], _outer(found, start, end)
    (ranks, suits), cards = _sides(group), cards_in(group)
    items = max(ranks, suits, key=len)
    if not len(cards) == len(set(cards)) == len(items) or (items is ranks and ranks[0].is_plural):
        return False
    loose = [item for item in items[1:] if item.width > Width.HYPHEN]
    if any(one.after_and and not other.after_and for one, other in pairwise(loose)):
        return False  # "and" ends a list
    widest = max(item.width for item in items[1:])
    is_even = len({item.width for item in items[1:] if not (item.after_and or item.after_to)}) < 2
    is_one_word = is_even and widest <= Width.HYPHEN and widest < outer
    suit = suits[0]
    has_heading = suit is group[0] and ":" in second.gap
    if widest is Width.BREAK:
        return has_heading and is_even
    if items is suits:
        is_alike = is_even and len({(each.is_word, each.is_letter) for each in suits}) == 1
        is_plain = suit.is_word or ranks[0].is_plural or (is_one_word and not suit.is_letter)
        return is_alike and (is_plain or is_meld(cards))
    if is_meld(cards) or has_heading or (len(ranks) == 2 and ranks[1].after_to):
        return True
    if suit.is_word and suit is group[0]:
        return True
    if is_even and (suit.is_word or second.after("of|in")):
        return widest <= max(outer, Width.SPACE) or loose[-1].after_and
    # Beside a sign, one spare rank is a forgotten suit, but several are a manner of writing.
    all_ranks, all_suits = _sides(found)
    is_manner = len(all_ranks) >= len(all_suits) + 2
    is_clause = is_even and outer > max(widest, Width.SPACE)
    if is_one_word or is_clause:
        is_apart = not suit.is_letter and (is_one_word or second.width > Width.NONE)
        return is_manner or is_apart or widest is Width.HYPHEN
    by_suit = len({each.value for each in all_suits}) == len(all_suits)
    return is_manner and by_suit and (is_even or widest <= Width.SPACE)


def _strain(found: list[Token], start: int, end: int) -> int:
    """How much a group goes against the way that the text is spaced."""
    group = found[start:end]
    ranks, suits = _sides(group)
    if not suits:
        return 1
    second = (suits if group[0].is_rank else ranks)[0]
    widest = max((token.width for token in ranks[1:] + suits[1:]), default=Width.NONE)
    outgrows_a_word = not second.gap and widest > Width.SPACE
    return (widest > _outer(found, start, end)) + outgrows_a_word + _is_parted(second)


def _are_two_lists(runs: list[Group]) -> bool:
    """As in "7 and 8 of hearts and clubs"."""
    if len(runs) < 2 or {rank.counted for rank in runs[0]} not in ({None}, {SEVERAL}):
        return False
    return runs[0][-1].after_and and runs[1][-1].after_and and runs[1][0].after("of")


def _unpaired(text: Text, found: list[Token], n: int) -> CardError:
    """Name the word that is short of a rank or a suit."""
    word = word_at(found, n)
    start, end = word[0].start, word[-1].end
    ranks, suits = _sides(word)
    runs = _runs([found[n], *takewhile(lambda token: token.width < Width.BREAK, found[n + 1 :])])
    if re.fullmatch(r"\D?\d\d+\D?", text.plain[start:end]) and len(ranks) > len(suits) == 1:
        message = UNKNOWN
    elif not suits and _are_two_lists(runs):
        start, end = runs[0][0].start, runs[1][-1].end
        message = N_("Ambiguous cards {typed}: it is not clear which rank is of which suit.")
    elif not suits:
        message = N_("Ambiguous card {typed}: it has no suit.")
    elif not ranks:
        message = N_("Ambiguous card {typed}: it has no rank.")
    else:
        message = N_("Ambiguous cards {typed}: give each card a rank, then its own suit.")
    return text.error(message, start, end)
