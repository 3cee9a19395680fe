"""Checks an exported match by dealing and playing it again, then comparing field by field."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from ginrummy.rules.cards import DECK, Card, CardError, codes
from ginrummy.rules.export import (
    DOWNLOAD_VERSION,
    FORMAT,
    FRIENDS,
    SEATS,
    VERSION,
    Document,
    Names,
    describe_action,
    describe_deal,
    describe_match,
    describe_result,
    describe_scores,
)
from ginrummy.rules.match import Match
from ginrummy.rules.moves import IllegalMove, MalformedMove, Move
from ginrummy.rules.scoresheet import Scoresheet
from ginrummy.rules.shuffle import Deal, shuffle
from ginrummy.rules.variants import OKLAHOMA, RARER_TERMS, STANDARD, Rules, RulesError, house_rules

T = TypeVar("T")

_SEED = re.compile("[0-9a-f]{64}")
_KINDS: dict[type, str] = {dict: "an object", list: "a list", str: "text"}
_SOURCES = {
    "commitment": "the seed hashes to",
    "deck": "the seed and nonce give",
    "number": "its place in the file makes it",
}
# Version 1 held only these presets, against the computer.
_VERSION_1_RULES = {rules.name: rules for rules in (STANDARD, OKLAHOMA)}
_NOT_IN_VERSION_1 = {"house", "games", "settlement"}


class NotAnExportError(ValueError):
    """A document that this version cannot check at all."""


class VerifyError(ValueError):
    """An export that is not true. The message names the first thing that is wrong."""


class Verified(NamedTuple):
    rules: Rules
    match: Match | None  # as its last finished hand left it
    moves: int
    names: Names
    sheet: Scoresheet
    offline: bool  # then its decks were taken as given


def verify_match(document: object) -> Verified:
    """Check every deal, move and score of a parsed export, in the order in which they happened."""
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise NotAnExportError(f'it is not an exported match: those have "format": "{FORMAT}"')
    version = _version(document, VERSION)
    rules, names, match, moves = _rules(document, version), _names(document, version), None, 0
    _compare(document, {"target": rules.target})

    offline = version > 2 and names == SEATS and document.get("offline") is True
    seeds: set[str] = set()
    for number, record in enumerate(_field(document, "hands", list), 1):
        with _within(f"hand {number}"):
            deck, dealer = _given(record) if offline else _shuffled(record, seeds)
            match = match.deal(deck) if match else Match.start(rules, deck, dealer)
            match = _check_hand(match, record, names, version)
            moves += len(match.hand.history)
    sheet = match.sheet if match else Scoresheet.blank(rules)
    if names in FRIENDS and sheet.winner is None and document.get("resigned") is not None:
        sheet = sheet._replace(resigned=_seat(document, "resigned", names))
    described = describe_match(sheet, names, offline) | {"version": version}
    if version > 1:
        described["house"] = _terms_due(rules, document["house"])
    _compare(document, _in_version(version, described), rest={"hands"})
    return Verified(rules, match, moves, names, sheet, offline)


def verify_download(document: Document) -> Iterator[Verified | None]:
    """Check each match of a visitor's data in turn. Practice has no deal to check: None."""
    _version(document, DOWNLOAD_VERSION)
    if document.get("complete") is False:
        raise NotAnExportError("it is incomplete: the data was deleted during the download")
    for number, entry in enumerate(_field(document, "matches", list), 1):
        with _within(f"match {number}"):
            is_practice = _field(entry, "view", dict).get("practice")
            yield None if is_practice else verify_match(_field(entry, "export", dict))


def _version(document: Document, latest: int) -> int:
    if "version" not in document:
        raise NotAnExportError("its format version is missing")
    version = _whole(document["version"])
    if isinstance(version, str):
        cause = f"the text {_shown(version)}, not a number"
    elif type(version) is not int or version < 1:
        cause = f"{_shown(version)}, not a whole number from 1 up"
    elif version > latest:
        cause = f"{_shown(version)}, and this ginrummy reads up to version {latest}"
    else:
        return version
    raise NotAnExportError(f"its format version is {cause}")


def _whole(value: object) -> object:
    """JSON has one kind of number, so another tool may save 60 as 60.0."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _in_version(version: int, described: Document) -> Document:
    absent = _NOT_IN_VERSION_1 if version == 1 else set()
    return {key: value for key, value in described.items() if key not in absent}


def _terms_due(rules: Rules, house: Document) -> Document:
    """Those that an export must list: it may leave out a rarer term, which is then 0."""
    left_out = set(RARER_TERMS) - house.keys()
    return {term: value for term, value in rules.terms.items() if term not in left_out}


def _rules(document: Document, version: int) -> Rules:
    name = _field(document, "rules", str)
    if version > 1:
        house = {term: _whole(value) for term, value in _field(document, "house", dict).items()}
        with _within("house"):
            if version == 2:
                _check_version_2(house)
            return house_rules(STANDARD.name, **house)
    if name not in _VERSION_1_RULES:
        raise VerifyError(f"rules is {_shown(name)}, which is not {' or '.join(_VERSION_1_RULES)}")
    return _VERSION_1_RULES[name]


def _check_version_2(house: Document) -> None:
    for term in RARER_TERMS:
        if term in house:
            raise VerifyError(f"version 2 has no term {term!r}")
    if house.get("shutout") == "points":
        raise VerifyError('version 2 has no shutout "points"')


def _names(document: Document, version: int) -> Names:
    if version == 1 or document.get("opponent") != "friend":
        return SEATS
    return FRIENDS[_seat(document, "host", FRIENDS[0])]


def _seat(document: Document, key: str, names: Names) -> int:
    if (name := _field(document, key, str)) not in names:
        other = names[1 - names.index("you")]
        raise VerifyError(f'{key} is {_shown(name)}, not "you" or "{other}"')
    return names.index(name)


def _given(record: Any) -> Deal:
    """The deck of a hand that was dealt on the player's device."""
    deck = _field(record, "deck", list)
    if not all(type(code) is str for code in deck) or sorted(deck) != sorted(codes(DECK)):
        raise VerifyError(f"deck is not the {len(DECK)} cards, once each")
    for key, none in (("seed", None), ("commitment", None), ("nonce", "")):
        if record.get(key, ...) != none:
            raise VerifyError(f"{key} must be {_shown(none)} in a match that was played offline")
    return Deal(tuple(map(Card.from_code, deck)), _seat(record, "dealer", SEATS))


def _shuffled(record: Any, seeds: set[str]) -> Deal:
    seed, nonce = _field(record, "seed", str), _field(record, "nonce", str)
    if not _SEED.fullmatch(seed):
        raise VerifyError(f"seed is {_shown(seed)}, not 64 lower-case hex digits")
    if seed in seeds:
        raise VerifyError("seed was revealed in an earlier hand, so it was no secret")
    seeds.add(seed)
    if re.search("[\ud800-\udfff]", nonce):
        raise VerifyError("nonce is not valid Unicode")
    return shuffle(seed, nonce)


def _check_hand(match: Match, record: Document, names: Names, version: int) -> Match:
    """Play a hand that has just been dealt, comparing its record on the way."""
    deal = describe_deal(match.hand, match.number, record["seed"], record["nonce"], names)
    _compare(record, deal)
    for number, step in enumerate(_field(record, "moves", list), 1):
        with _within(f"move {number}"):
            move = _move(step)
            with _within(f"{move} is illegal"):
                match = match.play(move)
            _compare(step, describe_action(match.hand.history[-1], names), rest=set())
    if match.hand.result is None:
        raise VerifyError("its moves stop before the hand is over")
    result = describe_result(match.hand, match.hand.result, names)
    scores = _in_version(version, describe_scores(match.sheet, names))
    _compare(record, {"result": result, **scores}, rest={*deal, "moves"})
    return match


def _move(step: Any) -> Move:
    move = Move.parse(_field(step, "move", str))
    if "melds" not in step:
        return move
    melds = _field(step, "melds", list)
    if not all(type(meld) is list and all(type(code) is str for code in meld) for meld in melds):
        raise VerifyError("melds is not a list of lists of cards")
    return move._replace(melds=tuple(tuple(map(Card.from_code, meld)) for meld in melds))


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except NotAnExportError as error:
        raise NotAnExportError(f"{place}: {error}") from None
    except (VerifyError, IllegalMove, MalformedMove, CardError, RulesError) as error:
        raise VerifyError(f"{place}: {error}") from None


def _field(record: object, key: str, kind: type[T]) -> T:
    if not isinstance(record, dict):
        raise VerifyError(f"it is {_shown(record)}, not an object")
    if key not in record:
        raise VerifyError(f"{key} is missing")
    value = record[key]
    if type(value) is not kind:
        raise VerifyError(f"{key} is {_shown(value)}, not {_KINDS[kind]}")
    return value


def _compare(found: Document, true: Document, rest: set[str] | None = None, path: str = "") -> None:
    """Check the fields of `true`. Given `rest`, those are the only others that may be there."""
    for key, value in true.items():
        if key not in found:
            raise VerifyError(f"{path}{key} is missing")
        _compare_value(found[key], value, path + key)
    if rest is None:
        return
    for key in found:
        if key not in true and key not in rest:
            raise VerifyError(f"{_shown(path + key)} is not a field of an export")


def _compare_value(found: Any, true: Any, name: str) -> None:
    if isinstance(true, dict) and isinstance(found, dict):
        _compare(found, true, set(), f"{name}.")
    elif isinstance(true, list) and isinstance(found, list):
        if len(found) != len(true):
            raise VerifyError(f"{name} has {len(found)} entries, not {len(true)}")
        for place, pair in enumerate(zip(found, true, strict=True), 1):
            _compare_value(*pair, f"{name} entry {place}")
    elif found != true or isinstance(found, bool) != isinstance(true, bool):  # in Python, True == 1
        source = _SOURCES.get(name.split()[0], "the replay gives")
        raise VerifyError(f"{name} is {_shown(found)}, but {source} {_shown(true)}")


def _shown(value: object) -> str:
    if isinstance(value, dict | list):
        return _KINDS[type(value)]
    text = json.dumps(value)
    return text if len(text) <= 70 else f"{text[:70]}…"
