"""The ways in which people spell ranks and suits. `typed` pairs them into cards."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from ginrummy.rules.cards import RANKS, SUITS, CardError

_RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
_RANK_WORDS = {name: rank for rank, name in enumerate(_RANK_NAMES, 1)}
_RANK_WORDS |= {"deuce": 2, "trey": 3, "knave": 11}
_RANKS = _RANK_WORDS | {"10": 10} | {sign: rank for rank, sign in enumerate(RANKS.lower(), 1)}
_SUITS = {
    spelling: suit
    for suit, spellings in enumerate(
        [
            "clubs club c ♣ ♧",
            "diamonds diamond d ♦ ♢ ◆ ◇",
            "hearts heart h ♥ ♡ ❤",
            "spades spade s ♠ ♤",
        ]
    )
    for spelling in spellings.split()
}
_FILLERS = {"and", "an", "the", "my", "hand", "cards", "melds", "deadwood", "rank", "value", "suit"}
RANGE_WORDS = {"to", "through", "thru"}

_SEPARATORS = r"\s,;:|/\\.\-_+&=~*()\[\]{}<>'\"`‐-―‘-‟•·«»‹›、。・「」【】−"  # noqa: RUF001
_WORD = re.compile(f"[^{_SEPARATORS}]+")
_PIECE = re.compile("|".join(sorted([*_RANKS, *_SUITS, "of"], key=len, reverse=True)), re.I | re.A)
_ARTICLE = re.compile(rf"a +(?:{'|'.join(_RANK_WORDS)}|\d+ +of)\b", re.I)
_PLURAL = re.compile(rf"(?:{'|'.join(_RANK_WORDS)})e?s", re.I)
_HALF_A_TEN = re.compile(r"(?<![0-9])[01](?![0-9o])|^one$", re.I)

_CARD_GLYPHS = range(0x1F0A0, 0x1F100)
_GLYPH_RANKS = dict(zip([*range(1, 12), 13, 14], RANKS, strict=True))  # 12 is the tarot's knight
_GLYPH_SUITS = dict(enumerate(reversed(SUITS)))
_KEYCAP_TEN = "\N{KEYCAP TEN}"
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_EMOJI_MARKS = "\ufe0e\ufe0f\u20e3"


class Token(NamedTuple):
    """A rank or a suit, and where it stands in the text."""

    is_rank: bool
    value: int
    start: int
    end: int


def quoted(text: str) -> str:
    return repr(text if len(text) <= 40 else text[:40] + "…")


def plain(text: str) -> str:
    """The text without invisible characters, and with card glyphs and wide letters spelled out."""
    text = unicodedata.normalize("NFKC", _TERMINAL_COLOUR.sub("", text))
    return "".join(map(_plain_character, text))


def _plain_character(character: str) -> str:
    if ord(character) in _CARD_GLYPHS:
        row, column = divmod(ord(character) - _CARD_GLYPHS.start, 16)
        if row not in _GLYPH_SUITS or column not in _GLYPH_RANKS:
            name = unicodedata.name(character, "unassigned").lower()
            raise CardError(f"unknown card {character!r} ({name}): it is not in this deck")
        return f" {_GLYPH_RANKS[column]}{_GLYPH_SUITS[row]} "
    if character in _EMOJI_MARKS or unicodedata.category(character) == "Cf":
        return ""
    return "10" if character == _KEYCAP_TEN else character


def tokens(text: str) -> Iterator[Token]:
    """The ranks and suits of a `plain` text. A word that is anything else is refused."""
    for word in _WORD.finditer(text):
        if word[0].lower() in _FILLERS | RANGE_WORDS or _ARTICLE.match(text, word.start()):
            continue
        if _PLURAL.fullmatch(word[0]):  # "kings" is not the king of spades
            raise CardError(f"ambiguous card {quoted(word[0])}: it has no suit")
        place = word.start()
        while place < word.end():
            piece = _PIECE.match(text, place, word.end())
            if piece is None:
                raise _unreadable(word[0])
            spelling, place = piece[0].lower(), piece.end()
            if spelling in _RANKS:
                yield Token(True, _RANKS[spelling], *piece.span())
            elif spelling in _SUITS:
                yield Token(False, _SUITS[spelling], *piece.span())


def _unreadable(word: str) -> CardError:
    if word.lower() in ("joker", "jokers"):
        return CardError(f"unknown card {quoted(word)}: this deck has no joker")
    if (half := _HALF_A_TEN.search(word)) and not _PIECE.sub("", _HALF_A_TEN.sub("", word)):
        doubt = "an unknown rank or a ten" if half[0] == "0" else "an ace or a ten"
        return CardError(f"ambiguous card {quoted(word)}: {half[0]} may be {doubt}; write A or 10")
    return unknown(word)


def unknown(word: str) -> CardError:
    return CardError(
        f"unknown card {quoted(word)}: write a rank (A, 2 to 10, J, Q, K) and a suit (c, d, h, s)"
    )
