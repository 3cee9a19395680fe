"""The ways in which people spell ranks and suits, and what they put between them."""

import re
import unicodedata
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from ginrummy.language import N_, _
from ginrummy.rules.cards import RANKS, SUITS, CardError

_RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
_RANK_WORDS = {name: rank for rank, name in enumerate(_RANK_NAMES, 1)}
_RANK_WORDS |= {"deuce": 2, "trey": 3, "knave": 11}
_RANKS = _RANK_WORDS | {"10": 10} | {sign: rank for rank, sign in enumerate(RANKS.lower(), 1)}
_PLURALS = {name + ending: rank for name, rank in _RANK_WORDS.items() for ending in ("s", "es")}
_PLURALS |= {f"{name}{mark}s": rank for name, rank in _RANKS.items() for mark in "'’`"}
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

DASHES = r"\-‐-―−"  # noqa: RUF001
_QUOTES = "'\"`‘-‟«»‹›"  # noqa: RUF001
_SEPARATORS = rf"\s,;:|/\\._+&=~*!()\[\]{{}}<>{_QUOTES}{DASHES}•·、。・「」【】"
_AND = "and|n|plus"
_TO = "to|through|thru"
_LINKS = f"{_AND}|{_TO}|of|in|an|the|all|both|from|up|down|also|then"
# These say nothing about the cards, but no list of ranks or suits goes on past one.
_ASIDES = (
    "(?:two|three|four|[234])[ -]of[ -]a[ -]kind|(?:meld|run|set) [1-4](?=:)"
    "|(?:a +)?(?:pair|couple|run|set|meld|sequence|trip|triple)s?"
    "|i['’]?(?:ve|m)?|my|hand|cards|deadwood|rank|value|suit"
    "|have|had|got|hold|holding|with|is|are|left|over"
)
_WORD = re.compile(
    rf"(?:{_LINKS}|{_ASIDES})(?![^{_SEPARATORS}])|(?P<cards>[^{_SEPARATORS}]+(?:['’`]s\b)?)", re.I
)
_SPELLINGS = "|".join(sorted([*_RANKS, *_SUITS, "of"], key=len, reverse=True))
_PIECE = re.compile(f"(?:{'|'.join(_PLURALS)})(?![a-z])|{_SPELLINGS}", re.I | re.A)
_HALF_A_TEN = re.compile(r"(?<![0-9])[01](?![0-9o])|^one$", re.I)
# Translators: {typed} is what was typed, in quotes. Cards are read in English, so keep the letters.
UNKNOWN = N_("Unknown card {typed}: write a rank (A, 2 to 10, J, Q, K) and a suit (c, d, h, s).")
_BULLETS = re.compile(r"(?:\s*\* .*(?:\n|$)){2,}\s*")
_LINE_NUMBER = re.compile(r"^ *\d+[.)] ", re.M)
_PLACEHOLDER = re.compile(r"(?<![^\s,;(\[])[*_]+(?![^\s,;)\]])")

_CARD_GLYPHS = range(0x1F0A0, 0x1F100)
_GLYPH_RANKS = dict(zip([*range(1, 12), 13, 14], RANKS, strict=True))  # 12 is the tarot's knight
_GLYPH_SUITS = dict(enumerate(reversed(SUITS)))
_KEYCAP_TEN = "\N{KEYCAP TEN}"
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_EMOJI_MARKS = "\ufe0e\ufe0f\u20e3"


class Width(IntEnum):
    """How far apart a gap sets two tokens."""

    NONE = 0  # 7h, 7 of hearts
    HYPHEN = 1  # 7-8, 7/8, 7 to 9
    SPACE = 2
    COMMA = 3  # also "and"
    BREAK = 4  # a new line, a bracket, either end of the text


_WIDTHS = {
    Width.BREAK: re.compile(rf"[;:|\n()\[\]{{}}]|(?<!\.)\. +(?!\.)|\b(?:{_ASIDES})\b"),
    Width.COMMA: re.compile(rf"[,、&+]|\b(?:{_AND})\b"),
    Width.HYPHEN: re.compile(rf"^\S+\Z|\b(?:{_TO})\b"),
    Width.SPACE: re.compile(r"\s"),
}
_OF = re.compile(r"(?:[\s_-]|run|set|all)*(?:of|in)[\s_-]*")


class Token(NamedTuple):
    """A rank or a suit, where it stands in the plain text, and the gap before it."""

    is_rank: bool
    value: int
    spelling: str
    start: int
    end: int
    gap: str  # in lower case
    width: Width
    is_plural: bool = False
    counted: range | None = None  # how many cards are said to begin here

    @property
    def is_word(self) -> bool:
        return len(self.spelling) > 2

    @property
    def is_letter(self) -> bool:
        return len(self.spelling) == 1 and self.spelling.isalpha()

    @property
    def after_and(self) -> bool:
        return self.after(_AND) or "&" in self.gap or "+" in self.gap

    @property
    def after_to(self) -> bool:
        return self.after(_TO)

    def after(self, words: str) -> bool:
        """Whether one of some words, with bars between them, is in the gap."""
        return re.search(rf"(?<![a-z])(?:{words})(?![a-z])", self.gap) is not None


class Text:
    """What was typed, and its plain form: no invisible characters, glyphs or wide letters."""

    def __init__(self, typed: str) -> None:
        self._typed = _TERMINAL_COLOUR.sub("", typed)
        pieces = list(map(_plain, self._typed))
        self.plain = "".join(pieces)
        self._origins = [place for place, piece in enumerate(pieces) for _ in piece]

    def quoted(self, start: int, end: int) -> str:
        """A stretch of the plain text, as it was typed."""
        typed = self._typed[self._origins[start] : self._origins[end - 1] + 1]
        return repr(typed if len(typed) <= 40 else typed[:40] + "…")

    def error(self, message: str, start: int, end: int, **values: object) -> CardError:
        """The message is marked with `N_`, and has the stretch in `{typed}`."""
        return CardError(_(message, typed=self.quoted(start, end), **values))


def _plain(character: str) -> str:
    if ord(character) in _CARD_GLYPHS:
        row, column = divmod(ord(character) - _CARD_GLYPHS.start, 16)
        if row not in _GLYPH_SUITS or column not in _GLYPH_RANKS:
            name = unicodedata.name(character, "").lower() or f"U+{ord(character):X}"
            # Translators: {name} is the character's name in Unicode, which is never translated.
            message = N_("Unknown card {typed} ({name}): it is not in this deck.")
            raise CardError(_(message, typed=repr(character), name=name))
        return f" {_GLYPH_RANKS[column]}{_GLYPH_SUITS[row]} "
    if character in _EMOJI_MARKS or unicodedata.category(character) == "Cf":
        return ""
    return "10" if character == _KEYCAP_TEN else unicodedata.normalize("NFKC", character)


def tokens(text: Text) -> Iterator[Token]:
    """The ranks and suits of a text. A word that is not known is refused."""
    if not _BULLETS.fullmatch(text.plain) and (unnamed := _PLACEHOLDER.search(text.plain)):
        raise text.error(UNKNOWN, *unnamed.span())
    last = None
    for start, end in _pieces(text):
        spelling, gap = text.plain[start:end], text.plain[last.end if last else 0 : start].lower()
        name = spelling.lower()
        is_rank = name not in _SUITS
        if last is None:
            width = Width.BREAK
        elif last.is_rank and not is_rank and _OF.fullmatch(gap):
            width = Width.NONE
        else:
            width = next((width for width, mark in _WIDTHS.items() if mark.search(gap)), Width.NONE)
        value = _PLURALS.get(name) or _RANKS.get(name) or _SUITS[name]
        yield (last := Token(is_rank, value, spelling, start, end, gap, width, name in _PLURALS))


def _pieces(text: Text) -> Iterator[tuple[int, int]]:
    plain = re.sub(r"(?<=[^\s,?])\?\s*$", "", text.plain)
    if plain.lstrip().startswith(("1. ", "1) ")):
        plain = _LINE_NUMBER.sub(lambda number: " " * len(number[0]), plain)
    for word in _WORD.finditer(plain):
        if word["cards"]:
            place = word.start()
            while place < word.end():
                piece = _PIECE.match(text.plain, place, word.end())
                if piece is None:
                    raise _unreadable(text, word)
                place = piece.end()
                if piece[0].lower() != "of":
                    yield piece.span()


def _unreadable(text: Text, found: re.Match[str]) -> CardError:
    word, span = found[0], found.span()
    if word.lower() in ("joker", "jokers"):
        return text.error(N_("Unknown card {typed}: this deck has no joker."), *span)
    if (half := _HALF_A_TEN.search(word)) and not _PIECE.sub("", _HALF_A_TEN.sub("", word)):
        if half[0] == "0":
            message = N_(
                "Ambiguous card {typed}: 0 may be an unknown rank or a ten; write A or 10."
            )
        else:
            message = N_("Ambiguous card {typed}: {rank} may be an ace or a ten; write A or 10.")
        return text.error(message, *span, rank=half[0])
    return text.error(UNKNOWN, *span)
