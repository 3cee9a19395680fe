"""The ways in which people spell ranks and suits. `card_parser` pairs them into cards."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from ginrummy.language import N_, _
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
RANGE_WORDS = {"to", "through", "thru"}
_FILLERS = {"and", "an", "the", "my", "hand", "cards", "melds", "deadwood", "rank", "value", "suit"}

DASHES = r"\-‐-―−"  # noqa: RUF001
_SEPARATORS = rf"\s,;:|/\\._+&=~*()\[\]{{}}<>'\"`{DASHES}‘-‟•·«»‹›、。・「」【】"  # noqa: RUF001
_WORD = re.compile(f"[^{_SEPARATORS}]+")
_PIECE = re.compile("|".join(sorted([*_RANKS, *_SUITS, "of"], key=len, reverse=True)), re.I | re.A)
_HALF_A_TEN = re.compile(r"(?<![0-9])[01](?![0-9o])|^one$", re.I)

_NAME = f"(?:{'|'.join(_RANK_WORDS)})"
_SIGN = "(?:10|[2-9atjqk])"
_SUIT = f"(?:{'|'.join(sorted(_SUITS, key=len, reverse=True))})"
_LAST_CARD = rf"{_SIGN}(?: +of +{_SUIT}\b|{_SUIT}(?=\s*(?:[,;.]|and\b|$)))"
_ARTICLE = re.compile(
    rf"\ba +{_NAME}\b|(?<=and )(?-i:a) +{_LAST_CARD}|\b(?-i:a +(?=[ATJQK])){_LAST_CARD}", re.I
)
# This may also be an ace at the head of a list of ranks, but not in a text that has no such list.
_LIKELY_ARTICLE = re.compile(rf"\b(?-i:a) +(?=\d){_LAST_CARD}|^A +{_LAST_CARD}(?=.*\ba )", re.I)
_RANK_LIST = re.compile(rf"\b(?:10|[2-9tjqk]) +{_SIGN}(?!nd)", re.I)
# Translators: {typed} is what was typed, in quotes. Cards are read in English, so keep the letters.
UNKNOWN = N_("Unknown card {typed}: write a rank (A, 2 to 10, J, Q, K) and a suit (c, d, h, s).")
NO_SUIT = N_("Ambiguous card {typed}: it has no suit.")
# Text that reads as cards letter by letter, but may well mean something else.
_DOUBTS = {
    rf"\b{_NAME}e?s\b": NO_SUIT,
    rf"\b(?:{_NAME}|{_SIGN})['’`]s\b|\b{_SIGN}s(?= +of\b|[ :(]+{_SUIT}[ ,]*{_SUIT}(?!\w))": (
        N_("Ambiguous cards {typed}: a plural names no suit, so give each card its own suit.")
    ),
    rf"\b(?:two|three|four) +{_SIGN}{_SUIT}|\b(?<!\d )(?<!\ba )[2-4] +{_SIGN}(?-i:s)(?!\w)": (
        N_("Ambiguous cards {typed}: the number may be a count, so give each card its own suit.")
    ),
    rf"(?:(?<!\w )|(?<=and ))\ba +{_SIGN} +of +\w+|\b(?-i:a) +{_SIGN}(?:[{DASHES}\d]\S*|{_SUIT})": (
        # Translators: cards are read in English, so keep 'a' and 'ace'.
        N_(
            "Ambiguous cards {typed}: is that an ace, or the word 'a'? "
            "Write 'ace', or leave it out."
        )
    ),
}
_BULLETS = re.compile(r"(?:\s*\* .*(?:\n|$)){2,}\s*")
_PLACEHOLDER = re.compile(r"(?<![^\s,;(\[])[*_]+(?![^\s,;)\]])")

_CARD_GLYPHS = range(0x1F0A0, 0x1F100)
_GLYPH_RANKS = dict(zip([*range(1, 12), 13, 14], RANKS, strict=True))  # 12 is the tarot's knight
_GLYPH_SUITS = dict(enumerate(reversed(SUITS)))
_KEYCAP_TEN = "\N{KEYCAP TEN}"
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_EMOJI_MARKS = "\ufe0e\ufe0f\u20e3"


class Token(NamedTuple):
    """A rank or a suit, and where it stands in the plain text."""

    is_rank: bool
    value: int
    start: int
    end: int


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
    """The ranks and suits of a text. A word that is anything else is refused."""
    plain = text.plain
    patterns = [_ARTICLE] if _RANK_LIST.search(plain) else [_ARTICLE, _LIKELY_ARTICLE]
    articles = {found.start() for pattern in patterns for found in pattern.finditer(plain)}
    _refuse_doubts(text, articles)
    for word in _WORD.finditer(plain):
        if word[0].lower() in _FILLERS | RANGE_WORDS or word.start() in articles:
            continue
        place = word.start()
        while place < word.end():
            piece = _PIECE.match(plain, place, word.end())
            if piece is None:
                raise _unreadable(text, word)
            spelling, place = piece[0].lower(), piece.end()
            if spelling in _RANKS:
                yield Token(True, _RANKS[spelling], *piece.span())
            elif spelling in _SUITS:
                yield Token(False, _SUITS[spelling], *piece.span())


def _refuse_doubts(text: Text, articles: set[int]) -> None:
    for pattern, message in _DOUBTS.items():
        for found in re.finditer(pattern, text.plain, re.I):
            if found.start() not in articles:
                raise text.error(message, *found.span())
    if not _BULLETS.fullmatch(text.plain) and (unnamed := _PLACEHOLDER.search(text.plain)):
        raise text.error(UNKNOWN, *unnamed.span())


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
