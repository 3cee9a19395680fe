"""The terms of a match: the presets, and a house's changes to them."""

import json
from dataclasses import dataclass, replace
from typing import Any, Literal, TypedDict, get_args

from ginrummy.language import _, one_of
from ginrummy.rules.cards import ACE, SPADES, Card

Shutout = Literal["none", "bonus", "points", "all"]
NextDealer = Literal["alternate", "winner", "loser"]

CUSTOM = "custom"  # the name of terms that equal no preset
MAX_TARGET = 500
RARER_TERMS = ("ace_limit", "gin_boxes", "undercut_boxes")  # 0 wherever they are left out


class RulesError(ValueError):
    """A preset or a term that does not exist, or a value that the term does not take."""


class Terms(TypedDict):
    """What a house may change, as it is written in requests, exports and the database."""

    target: int
    knock_limit: int | Literal["upcard"]
    spades_double: bool
    gin_bonus: int
    undercut_bonus: int
    big_gin_bonus: int | None
    box_bonus: int
    game_bonus: int
    shutout: Shutout
    next_dealer: NextDealer
    games: int
    ace_limit: int
    gin_boxes: int
    undercut_boxes: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The rules of a match. `house_rules` makes one, and checks its terms."""

    name: str
    target: int
    fixed_limit: int | None  # None: the upcard sets the limit
    spade_multiplier: int
    gin_bonus: int = 25
    undercut_bonus: int = 25
    big_gin_bonus: int | None = None  # None: there is no big gin
    box_bonus: int = 0
    game_bonus: int = 0
    shutout: Shutout = "none"
    next_dealer: NextDealer = "alternate"
    games: int = 1
    wall: int = 2  # stock cards that are never drawn
    pile_draw_cap: int = 50  # draws in a row from the pile that cancel a hand
    ace_limit: int = 0  # where the upcard sets the limit
    gin_boxes: int = 0  # extra ones, for big gin too
    undercut_boxes: int = 0

    def knock_limit(self, upcard: Card) -> int:
        """The most deadwood that a knocker may keep; 0 means gin only."""
        if self.fixed_limit is not None:
            return self.fixed_limit
        return self.ace_limit if upcard.rank == ACE else upcard.points

    def multiplier(self, upcard: Card) -> int:
        return self.spade_multiplier if upcard.suit == SPADES else 1

    @property
    def terms(self) -> Terms:
        return {
            "target": self.target,
            "knock_limit": "upcard" if self.fixed_limit is None else self.fixed_limit,
            "spades_double": self.spade_multiplier > 1,
            "gin_bonus": self.gin_bonus,
            "undercut_bonus": self.undercut_bonus,
            "big_gin_bonus": self.big_gin_bonus,
            "box_bonus": self.box_bonus,
            "game_bonus": self.game_bonus,
            "shutout": self.shutout,
            "next_dealer": self.next_dealer,
            "games": self.games,
            "ace_limit": self.ace_limit,
            "gin_boxes": self.gin_boxes,
            "undercut_boxes": self.undercut_boxes,
        }

    @property
    def stored_terms(self) -> dict[str, object]:
        """Without the rarer terms that are 0, so that every release stores the same rules alike."""
        return {
            term: value for term, value in self.terms.items() if value or term not in RARER_TERMS
        }


STANDARD = Rules(name="standard", target=100, fixed_limit=10, spade_multiplier=1)
OKLAHOMA = Rules(name="oklahoma", target=150, fixed_limit=None, spade_multiplier=2)
CLASSIC = replace(
    STANDARD,
    name="classic",
    gin_bonus=20,
    undercut_bonus=10,
    box_bonus=20,
    game_bonus=100,
    shutout="bonus",
    next_dealer="winner",
)
MODERN = replace(
    STANDARD, name="modern", big_gin_bonus=31, box_bonus=25, game_bonus=100, shutout="all"
)
STRAIGHT = replace(STANDARD, name="straight", fixed_limit=0)
HOLLYWOOD = replace(
    STANDARD, name="hollywood", box_bonus=25, game_bonus=100, shutout="bonus", games=3
)
PRESETS = {r.name: r for r in (STANDARD, OKLAHOMA, CLASSIC, MODERN, STRAIGHT, HOLLYWOOD)}


@dataclass(frozen=True, slots=True)
class Values:
    """What a term may be: one of some whole numbers, or one of some other values."""

    numbers: range = range(0)
    others: tuple[object, ...] = ()

    def __contains__(self, value: object) -> bool:
        # By type too: in Python, True == 1 == 1.0.
        if type(value) is int and value in self.numbers:
            return True
        return any(type(value) is type(other) and value == other for other in self.others)


TERM_VALUES = {
    "target": Values(range(1, MAX_TARGET + 1)),
    "knock_limit": Values(range(11), ("upcard",)),
    "spades_double": Values(others=(True, False)),
    "gin_bonus": Values(range(10, 51)),
    "undercut_bonus": Values(range(10, 51)),
    "big_gin_bonus": Values(range(10, 101), (None,)),
    "box_bonus": Values(range(51)),
    "game_bonus": Values(range(201)),
    "shutout": Values(others=get_args(Shutout)),
    "next_dealer": Values(others=get_args(NextDealer)),
    "games": Values(others=(1, 3)),
    "ace_limit": Values(others=(0, 1)),
    "gin_boxes": Values(range(4)),
    "undercut_boxes": Values(range(4)),
}


def house_rules(preset: str = STANDARD.name, /, **changes: object) -> Rules:
    """A preset with some of its terms changed, named after the preset that the result equals.

    >>> house_rules("classic", target=250).name, house_rules("standard", knock_limit=0).name
    ('custom', 'straight')
    """
    if preset not in PRESETS:
        typed, names = f"{preset!r:.40}", one_of(PRESETS)
        raise RulesError(_("Unknown rules {typed}: choose from {names}.", typed=typed, names=names))
    for term, value in changes.items():
        if term not in TERM_VALUES:
            typed, names = f"{term!r:.40}", one_of(TERM_VALUES)
            raise RulesError(
                _("Unknown term {typed}: choose from {names}.", typed=typed, names=names)
            )
        if value not in TERM_VALUES[term]:
            raise RulesError(_what_it_takes(term, value))
    terms: dict[str, Any] = {**PRESETS[preset].terms, **changes}
    big_gin, gin = terms["big_gin_bonus"], terms["gin_bonus"]
    if big_gin is not None and big_gin < gin:
        raise RulesError(
            _(
                "The big gin bonus must be at least the gin bonus of {gin}, not {given}.",
                gin=gin,
                given=big_gin,
            )
        )

    name = next((name for name in PRESETS if PRESETS[name].terms == terms), CUSTOM)
    limit, doubles = terms.pop("knock_limit"), terms.pop("spades_double")
    return Rules(
        name=name,
        fixed_limit=None if limit == "upcard" else limit,
        spade_multiplier=2 if doubles else 1,
        **terms,
    )


def _what_it_takes(term: str, given: object) -> str:
    numbers, others = TERM_VALUES[term].numbers, TERM_VALUES[term].others
    shown: dict[str, object] = {"term": repr(term), "given": _shown(given)}
    if numbers:
        shown |= {"least": numbers[0], "most": numbers[-1]}
    if not others:
        # Translators: {term} is a name in quotes, like 'gin_bonus', and is never translated.
        return _(
            "The term {term} must be a whole number from {least} to {most}, not {given}.", **shown
        )
    shown["others"] = one_of(map(json.dumps, others))
    if not numbers:
        return _("The term {term} must be {others}, not {given}.", **shown)
    return _(
        "The term {term} must be a whole number from {least} to {most} or {others}, not {given}.",
        **shown,
    )


def _shown(value: object) -> str:
    text = json.dumps(value, default=repr)
    return text if len(text) <= 40 else f"{text[:40]}…"
