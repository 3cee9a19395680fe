"""Tokens that may be something other than a rank or a suit, settled by their neighbours.

"a" may be the article, "three" a count, the s of "7s" a plural, D a queen and "♥-" no card.
"""

import re
from itertools import pairwise, takewhile

from ginrummy.language import N_
from ginrummy.rules.cards import ACE, KING, SPADES
from ginrummy.rules.spelling import DASHES, Text, Token, Width

# Translators: cards are read in English, so keep 'a' and 'ace'.
_ACE_OR_ARTICLE = N_(
    "Ambiguous cards {typed}: is that an ace, or the word 'a'? Write 'ace', or leave it out."
)
_COUNT_OR_RANK = N_(
    "Ambiguous cards {typed}: the number may be a count, so give each card its own suit."
)
_PLURAL_OR_SPADE = N_(
    "Ambiguous cards {typed}: a plural or a spade? Spell the rank out, or give each card its suit."
)
# Translators: cards are read in English, so keep the letters A, K, Q and J.
_QUEEN_OR_DIAMONDS = N_(
    "Ambiguous card {typed}: {letter} may be a queen or diamonds; use A, K, Q, J and ♣♦♥♠."
)
# Translators: cards are read in English, so keep the letters A, K, Q and J.
_RANK_OR_SUIT = N_(
    "Ambiguous card {typed}: {letter} may be a rank or a suit; use A, K, Q, J and ♣♦♥♠."
)

RUN = range(3, KING + 1)
FOUR = range(4, 5)
SEVERAL = range(2, 5)
_COUNTS = {
    "pair|couple|both|(?:two|2).of.a.kind": range(2, 3),
    "trips?|triple|(?:three|3).of.a.kind": range(3, 4),
    "all|(?:four|4).of.a.kind": FOUR,
    "set|meld": range(3, 5),
    "run|sequence": RUN,
}
_VOID = re.compile(rf"[ :]*[{DASHES}][\s,;|]*")
_LOWER_CASE = re.compile(r"(?<![\w'’])[a-z]")
# Stands for whatever is beyond either end of the text.
_EDGE = Token(False, -1, "", 0, 0, "", Width.BREAK)


def settled(text: Text, found: list[Token]) -> list[Token]:
    """Only the ranks and suits that name cards, with their counts. A doubt is refused."""
    found = _with_counts(_with_plurals(text, _without_voids(text, found)))
    found = _without(found, {n for n in range(len(found)) if _is_article(text, found, n)})
    _refuse_foreign_ranks(text, found)
    return found


def word_at(found: list[Token], n: int) -> list[Token]:
    """The tokens that are written in one piece with the one at `n`."""
    return _stretch(found, n, Width.HYPHEN)


def _stretch(found: list[Token], n: int, width: Width) -> list[Token]:
    start = max((k for k in range(n + 1) if found[k].width >= width), default=0)
    return [found[start], *takewhile(lambda token: token.width < width, found[start + 1 :])]


def _at(found: list[Token], n: int) -> Token:
    return found[n] if 0 <= n < len(found) else _EDGE


def _is_suit(token: Token) -> bool:
    return not token.is_rank and token is not _EDGE


def _without(found: list[Token], dropped: set[int]) -> list[Token]:
    """The token after one that is dropped takes over its gap."""
    kept, lead = [], None
    for n, token in enumerate(found):
        if lead:
            counted = token.counted or lead.counted
            token = token._replace(gap=lead.gap, width=lead.width, counted=counted)
        lead = token if n in dropped else None
        kept += [] if lead else [token]
    return kept


def _without_voids(text: Text, found: list[Token]) -> list[Token]:
    """In a hand written suit by suit, a dash stands for a suit that is not held."""
    suits = [token.value for token in found if not token.is_rank]
    if not found or found[0].is_rank or len(suits) != len(set(suits)):
        return found
    voids = {
        n
        for n, (token, after) in enumerate(pairwise([*found, _EDGE]))
        if not (token.is_rank or after.is_rank)
        and _VOID.fullmatch(text.plain, token.end, after.start or len(text.plain))
    }
    return _without(found, voids)


def _count_in(token: Token) -> range | None:
    """What the last words before a token say of the number of cards, as "pair of" does."""
    for words, count in _COUNTS.items():
        if re.search(rf"(?<![a-z])(?:{words})(?: +(?:of|from|the))*[ :(]*$", token.gap):
            return count
    return None


def _opens_a_list(token: Token) -> bool:
    return token.gap.lstrip(" ").startswith((":", "("))


def _is_number(token: Token) -> bool:
    return token.is_rank and ACE < token.value <= 10 and not token.is_plural


def _follows_a_number(found: list[Token], n: int) -> bool:
    is_next = found[n].width is Width.SPACE and found[n].gap.split() in ([], ["of", "the"])
    return is_next and _is_number(_at(found, n - 1))


def _with_plurals(text: Text, found: list[Token]) -> list[Token]:
    """Make one token of "7s" where it means sevens."""
    plurals = {n for n in range(len(found)) if _is_plural(text, found, n)}
    return [
        token._replace(is_plural=True, end=token.end + 1) if n in plurals else token
        for n, token in enumerate(found)
        if n - 1 not in plurals
    ]


def _is_plural(text: Text, found: list[Token], n: int) -> bool:
    earlier, before, rank, s, after, later = (_at(found, k) for k in range(n - 2, n + 4))
    is_alone = rank.width > Width.HYPHEN and not s.gap and after.width > Width.NONE
    if not (rank.is_rank and s.is_letter and not s.is_rank and s.value == SPADES and is_alone):
        return False
    named_again = after.is_rank and after.value == rank.value
    has_suits = _is_suit(after) and (_is_suit(later) or after.after("of|in"))
    if _count_in(rank) not in (None, RUN) and (rank.after("of") or not named_again):
        return True
    is_label = named_again and _opens_a_list(after)
    in_a_list = earlier.is_rank and before.width <= Width.SPACE
    if _follows_a_number(found, n) and before.value in SEVERAL and not in_a_list:
        if has_suits or is_label or before.after("all"):
            return True
        raise text.error(_COUNT_OR_RANK, before.start, s.end)
    if has_suits or is_label:
        raise text.error(_PLURAL_OR_SPADE, rank.start, s.end)
    return False


def _with_counts(found: list[Token]) -> list[Token]:
    """Put "three", "pair of" and the like on the token that they count."""
    counted, numbers = [], set()
    for n, token in enumerate(found):
        before, after = _at(found, n - 1), _at(found, n + 1)
        is_heading = _is_suit(token) and token.is_word and after.is_rank and _opens_a_list(after)
        is_heading &= found[0].is_rank and before.width > Width.SPACE
        # "run of four: 5h …" and "run of three 4 5 6 …", but not "run of three four five …"
        is_set_off = ":" in token.gap or (before.is_word and token.is_rank and not token.is_word)
        is_length = is_set_off and _is_number(before) and before.after("of") and _count_in(before)
        count = None
        if is_length or ((token.is_plural or is_heading) and _follows_a_number(found, n)):
            count = range(before.value, before.value + 1)
            numbers.add(n - 1)
        elif token.is_plural:
            count = _count_in(token) or SEVERAL
        elif token.is_rank and (token.after("of|from") or _count_in(token) is RUN):
            count = _count_in(token)
        counted.append(token._replace(counted=count))
    return _without(counted, numbers)


def _may_be_article(found: list[Token], n: int) -> bool:
    token = _at(found, n)
    stands_alone = token.width > Width.HYPHEN and _at(found, n + 1).gap.strip(" ") == ""
    stands_alone &= _at(found, n + 1).width is Width.SPACE
    return token.spelling in ("a", "A") and stands_alone and not token.after("an|the")


def _is_article(text: Text, found: list[Token], n: int) -> bool:
    if not _may_be_article(found, n):
        return False
    a, after = found[n : n + 2]
    ranks = list(takewhile(lambda t: t.is_rank and t.width < Width.BREAK, found[n + 1 :]))
    if not ranks:
        is_singular = after.is_word and not after.spelling.lower().endswith("s")
        verdict = None if a.spelling == "a" and is_singular else False  # "a heart"
    elif (verdict := _by_its_place(text, found, n, ranks)) is None:
        several = len(ranks) > 1
        verdict = _before_a_list(text, a, ranks) if several else _before_a_card(text, found, n)
    if verdict is None:
        raise text.error(_ACE_OR_ARTICLE, a.start, _at(found, n + len(ranks) + 1).end or after.end)
    return verdict


def _by_its_place(text: Text, found: list[Token], n: int, ranks: list[Token]) -> bool | None:
    """Whether an "a" is the article, if that does not depend on the cards after it."""
    before, a, after, later = (_at(found, k) for k in range(n - 1, n + 3))
    is_spaced = len(ranks) > 1 and later.width is Width.SPACE
    if _may_be_article(found, n - 1):
        return False
    if after.value == ACE or (before.is_rank and _may_be_article(found, n - 2)):
        return True
    if after.is_word:
        return None if is_spaced and a.spelling == "A" else True
    if a.width is Width.SPACE and before.is_rank and before.width >= Width.SPACE:
        return None if before.after("an|the") else False
    is_repeated = len(ranks) > 1 and (_may_be_article(found, n + 2) or later.after("an|the"))
    if is_repeated and not (_is_suit(before) and a.width is Width.SPACE):
        return True
    heads = before.width > Width.SPACE or (before.width is Width.SPACE and not found[0].is_rank)
    heads = _is_suit(before) and (a.gap.startswith(":") or (heads and a.width is Width.SPACE))
    if heads and (is_spaced or len(ranks) == 1):
        return False
    in_a_sentence = n > 0 and not re.search(r"[.\n]", a.gap)
    return False if a.spelling == "A" and in_a_sentence and _LOWER_CASE.search(text.plain) else None


def _before_a_list(text: Text, a: Token, ranks: list[Token]) -> bool | None:
    values = [rank.value for rank in ranks]
    steps = {other - one for one, other in pairwise(values)}
    is_run = (len(ranks) > 2 and steps in ({1}, {-1})) or ranks[1].after_to
    is_past_the_ace = is_run and 2 not in values
    if ranks[1].width is not Width.SPACE or _is_lower_among_capitals(text, a):
        # An ace would be written as the others are.
        return True if is_past_the_ace and a.spelling == "a" else None
    if ranks[0].is_word:
        return None
    if a.spelling == "A" and not a.after_and:
        return None if is_past_the_ace and steps == {1} else False
    return None if is_run or (a.after_and and values != [2, 3]) else False


def _before_a_card(text: Text, found: list[Token], n: int) -> bool | None:
    a, suit, following = found[n], _at(found, n + 2), _at(found, n + 3)
    others = [k for k, token in enumerate(found) if k != n and token.spelling == "a"]
    has_others = any(_may_be_article(found, k) and found[k + 1].is_rank for k in others)
    has_others |= any(token.after("an") for token in found)
    # Whoever writes "k q of hearts" may well write "a 5 of spades" for two cards.
    lists = [
        (one.value, other.value)
        for one, other in pairwise(found)
        if one.is_rank and other.is_rank and other.width is Width.SPACE
        if not one.is_word and one.spelling not in ("a", "A")
    ]
    if not _is_suit(suit):
        return True if a.spelling == "a" and a.width > Width.SPACE else None
    if not suit.is_word and Width.SPACE in (a.width, following.width) and not a.after_and:
        return True if has_others and not lists else None  # an ace may have lost its suit
    if _is_lower_among_capitals(text, a):
        return True
    if a.after_and:
        are_runs = a.spelling == "a" and all(abs(one - other) == 1 for one, other in lists)
        return True if are_runs or not lists else None
    return True if not lists and (a.spelling == "a" or has_others) else None


def _is_lower_among_capitals(text: Text, a: Token) -> bool:
    return a.spelling == "a" and re.search(r"\b[TJQK](?![a-z]{2})", text.plain) is not None


def _refuse_foreign_ranks(text: Text, found: list[Token]) -> None:
    """In other languages a suit's letter is a rank: D is the queen, and H the king.

    So outside a plain card it is a suit only if some other suit is written in its manner.
    """
    heads = [token for token in found if token.width > Width.NONE]
    by_word = len(heads) > 1 and not any(token.is_rank for token in heads)
    manners = {
        n: (
            suit.is_letter,
            _at(found, n + 1).gap.startswith(":"),
            suit.spelling == "D" and by_word and suit.width is Width.NONE,
        )
        for n, suit in enumerate(found)
        if not suit.is_rank
    }
    for n, manner in manners.items():
        suit, word = found[n], word_at(found, n)
        if suit.spelling not in ("d", "D", "h", "H"):
            continue
        is_odd = list(manners.values()).count(manner) == 1 < len(manners)
        is_plain = any(_has_only(suit, part) for part in (word, _stretch(found, n, Width.COMMA)))
        heads_a_list = suit is word[0] and any(token.is_rank for token in word)
        has_no_rank = len(word) > 1 and not any(token.is_rank for token in word)
        is_mixed = has_no_rank and len({t.spelling.islower() for t in word}) > 1
        if (is_odd and not (is_plain or heads_a_list)) or is_mixed:
            message = _QUEEN_OR_DIAMONDS if suit.spelling in "dD" else _RANK_OR_SUIT
            raise text.error(message, word[0].start, word[-1].end, letter=suit.spelling)


def _has_only(suit: Token, part: list[Token]) -> bool:
    """Whether this is ranks, with the suit at one end."""
    others = [token for token in part if token is not suit]
    return bool(others) and all(t.is_rank for t in others) and suit in (part[0], part[-1])
