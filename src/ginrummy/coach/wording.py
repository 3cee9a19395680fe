"""The words that facts are put in: cards, counts and chances."""

import math
from collections.abc import Mapping, Sequence
from string import Formatter
from typing import Any, Protocol

from ginrummy.rules.cards import Card, Cards
from ginrummy.rules.moves import Kind, Move

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_MOST_LISTED = 8  # outs
_DOING = {
    Kind.TAKE: "taking the card",
    Kind.PASS: "passing",
    Kind.STOCK: "drawing from the stock",
    Kind.DISCARD: "throwing",
    Kind.KNOCK: "knocking with",
    Kind.BIG_GIN: "big gin",
}
# The frequencies that a chance is rounded to.
FREQUENCIES = {
    **{1 / n: f"about one time in {_NUMBERS[n]}" for n in (3, 4, 5, 7, 10)},
    **{1 / n: f"about one time in {n}" for n in (15, 25)},
    1 / 75: "less than one time in 40",
    2 / 5: "about two times in five",
    1 / 2: "about half the time",
    2 / 3: "about two times in three",
    4 / 5: "about four times in five",
    9 / 10: "about nine times in ten",
}


def frequency(chance: float) -> float:
    """The nearest of `FREQUENCIES`, by the ratio of their odds."""
    chance = min(max(chance, 0.001), 0.999)
    return min(FREQUENCIES, key=lambda f: abs(math.log(f * (1 - chance) / (chance * (1 - f)))))


class Sayable(Protocol):
    def words(self) -> str: ...


def say(fact: Sayable) -> str:
    text = fact.words()
    return f"{text[0].upper()}{text[1:]}."


def percent(chance: float) -> str:
    """In fives from 20%, since an estimate is no finer."""
    step = 5 if chance >= 0.2 else 1
    return f"{step * round(100 * chance / step)}%"


def signed(points: float) -> str:
    return f"{round(points):+}".replace("-", "−") if round(points) else "0"


def counted(number: int, noun: str, *, spelled: bool = True) -> str:
    word = _NUMBERS[number] if spelled and number < len(_NUMBERS) else str(number)
    return f"{word} {noun}{'' if number == 1 else 's'}"


def row(cards: Cards) -> str:
    return " ".join(card.label for card in cards)


def listed(things: Sequence[Card | str], word: str) -> str:
    *others, last = (thing if isinstance(thing, str) else thing.label for thing in things)
    return f"{', '.join(others)} {word} {last}" if others else last


def outs_in_words(cards: Cards, *, gin: bool = False) -> str:
    outs = counted(len(cards), "out") + " for gin" * gin
    return f"{outs} ({row(cards)})" if len(cards) <= _MOST_LISTED else outs


def one_draw_in(outs: int, unseen: int) -> str:
    """How often one of some outs is drawn."""
    rarity = round(unseen / outs)
    if rarity <= 2:
        return f"{outs} of the {unseen} unseen cards"
    return f"about one draw in {_NUMBERS[rarity] if rarity < len(_NUMBERS) else rarity}"


def laid_out(melds: Sequence[Cards], loose: Cards) -> str:
    melded = listed(list(map(row, melds)), "and") if melds else "no meld"
    return f"{melded}, with {row(loose)} loose" if loose else melded


def doing(move: Move) -> str:
    return _DOING[move.kind] + (f" {move.card.label}" if move.card else "")


class _Phrases(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        match value:
            case Card():
                return value.label
            case Move():
                return doing(value)
            case tuple():
                return listed(value, format_spec) if format_spec else row(value)
            case float():
                return percent(value)
        return counted(value, format_spec) if format_spec else str(value)


def filled_in(text: str, fields: Mapping[str, Any]) -> str:
    """Cards, moves and chances in words. After a colon comes a conjunction, or what is counted.

    >>> cards = Card.from_code("Td"), Card.from_code("As")
    >>> filled_in("{a:or}, {b}, {c:way}", {"a": cards, "b": 0.41, "c": 2})
    '10♦ or A♠, 40%, two ways'
    """
    return _Phrases().vformat(text, (), fields)
