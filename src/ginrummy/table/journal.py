"""A match that is played on a device, as it is stored there. Old journals are read for ever."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypedDict

from ginrummy.language import _
from ginrummy.rules.cards import DECK, CardError, Cards
from ginrummy.rules.match import Match
from ginrummy.rules.moves import DEAL, IllegalMove, Move
from ginrummy.rules.variants import Rules, RulesError, house_rules
from ginrummy.table import log, notation, play
from ginrummy.table.dealer import Dealer
from ginrummy.table.errors import Invalid, Refusal
from ginrummy.table.records import MATCH_ID, NO_SECRETS, MatchKind, Pov, Table

FORMAT = 1
SEAT = 0  # the person's


class JournalHand(TypedDict):
    deck: str
    log: list[str]
    hints: list[int]  # the steps at which one was shown


class Journal(TypedDict):
    format: int
    id: str
    level: str
    terms: dict[str, object]
    dealer: int  # of the first hand
    started_at: float  # both by the device's clock
    played_at: float
    hands: list[JournalHand]


def begin(table: Table, now: float) -> Journal:
    return {
        "format": FORMAT,
        "id": table.id,
        "level": str(table.levels[1 - SEAT]),
        "terms": table.match.rules.stored_terms,
        "dealer": table.match.hand.dealer,
        "started_at": now,
        "played_at": now,
        "hands": [_new_hand(table)],
    }


def extended(journal: Journal, before: Table, after: Table, now: float) -> Journal:
    """With the move, deal or takeback that led from `before` to `after`."""
    *earlier, last = journal["hands"]
    if after.match.number != before.match.number:
        earlier, last = journal["hands"], _new_hand(after)
    elif (entry := log.entry(before, after)) is not None:
        last = {**last, "log": [*last["log"], entry]}
    return {**journal, "played_at": now, "hands": [*earlier, last]}


def with_hint(journal: Journal, table: Table) -> Journal:
    """With a hint for the decision that is now due. Between hands there is none."""
    *earlier, last = journal["hands"]
    step = len(table.match.hand.history)
    if table.match.hand.result or step in last["hints"]:
        return journal
    return {**journal, "hands": [*earlier, {**last, "hints": [*last["hints"], step]}]}


def _new_hand(table: Table) -> JournalHand:
    deck = notation.write_cards(table.match.hand.deck)
    return {"deck": deck, "log": [log.entry(None, table) or ""], "hints": []}


def replay(journal: Journal) -> Iterator[Table]:
    """The table after each entry. It trusts nothing: `Invalid` names the first fault."""
    _check_heading(journal)
    rules, table = _rules(journal["terms"]), None
    for number, hand in enumerate(journal["hands"], 1):
        _check_hand(hand, number)
        deck, hints = _deck(hand["deck"], number), set(hand["hints"])
        decisions: dict[int, Match] = {}  # by step, the latest that the person had there
        for place, text in enumerate(hand["log"], 1):
            try:
                if table is None:
                    table = _answered(None, _first(journal, rules, deck), _moves(text), text)
                elif place == 1:
                    dealt = play.counted(table._replace(match=table.match.deal(deck), steps=()))
                    table = _answered(table, dealt, _moves(text), text)
                else:
                    table = _after(table, text, decisions)
            except (IllegalMove, Refusal) as fault:
                raise Invalid(
                    # Translators: {cause} is a whole sentence, like "This hand is over."
                    _(
                        "Entry {entry} of hand {hand} cannot be played. {cause}",
                        entry=place,
                        hand=number,
                        cause=fault,
                    )
                ) from None
            if table.match.hand.result is None:
                step = len(table.match.hand.history)
                decisions[step] = table.match
                table = table._replace(hinted=True) if step in hints else table
            yield table
        if stray := hints - decisions.keys():
            raise Invalid(
                _(
                    "Hand {hand} has a hint at step {step}, where you had no decision to make.",
                    hand=number,
                    step=str(min(stray))[:20],
                )
            )


def _first(journal: Journal, rules: Rules, deck: Cards) -> Table:
    match, levels = Match.start(rules, deck, journal["dealer"]), (None, journal["level"])
    return Table(journal["id"], MatchKind.COMPUTER, levels, match, NO_SECRETS, offline=True)


def _after(table: Table, text: str, decisions: dict[int, Match]) -> Table:
    pov = Pov(table, SEAT)
    if text == log.TAKEBACK:
        return play.take_back(pov, table.seq, decisions).after
    moves = _moves(text)
    if not moves or moves[0] == DEAL:
        raise Invalid(_("It does not begin with a move of yours in this hand."))
    moved = play.counted(play.unanswered(pov, moves[0], "", Dealer()))
    return _answered(table, moved, moves[1:], text)


def _answered(before: Table | None, table: Table, answer: Sequence[Move], text: str) -> Table:
    """The computer's moves are read, not thought out again: a later release may play otherwise."""
    match = table.match
    for move in answer:
        if match.hand.turn == SEAT and match.hand.result is None:
            raise Invalid(_("It goes on after the computer's turn has ended."))
        match = match.play(move)
    table = table._replace(match=match)
    if match.hand.result is None and Pov(table, SEAT).waiting:
        raise Invalid(_("It stops before the computer's turn has ended."))
    if log.entry(before, table) != text:
        raise _unreadable(text)
    return table


def _moves(text: str) -> list[Move]:
    try:
        return notation.read_moves(text)
    except (TypeError, ValueError):
        raise _unreadable(text) from None


def _unreadable(text: str) -> Invalid:
    return Invalid(_("{typed} is not how moves are written.", typed=repr(text[:60])))


def _deck(text: str, number: int) -> Cards:
    try:
        if len(text) == 2 * len(DECK) and set(deck := notation.read_cards(text)) == set(DECK):
            return deck
    except CardError:
        pass
    raise Invalid(_("The deck of hand {hand} is not the 52 cards, once each.", hand=number))


def _rules(terms: dict[str, object]) -> Rules:
    try:
        rules = house_rules(**terms)
    except RulesError as fault:
        raise Invalid(_("The match's terms cannot be played. {cause}", cause=fault)) from None
    for term in rules.stored_terms:
        if term not in terms:
            raise Invalid(_("The match's terms lack {term}.", term=repr(term)))
    return rules


def _check_heading(journal: Any) -> None:
    if not isinstance(journal, dict):
        raise Invalid(_("That is not the record of a match."))
    get: Callable[[str], Any] = journal.get
    if type(get("format")) is int and get("format") > FORMAT:
        raise Invalid(_("This match was saved by a newer release of the game than this one."))
    sound = {
        "format": type(get("format")) is int and get("format") == FORMAT,
        "id": type(get("id")) is str and MATCH_ID.fullmatch(get("id")),
        "level": type(get("level")) is str and get("level"),
        "terms": type(get("terms")) is dict,
        "dealer": type(get("dealer")) is int and get("dealer") in (0, 1),
        "started_at": type(get("started_at")) in (int, float),
        "played_at": type(get("played_at")) in (int, float),
        "hands": _is_list(get("hands"), dict) and get("hands"),
    }
    for field in sound:
        if not sound[field]:
            raise Invalid(_("The match's {field} is missing or wrong.", field=repr(field)))


def _check_hand(hand: Any, number: int) -> None:
    sound = {
        "deck": type(hand.get("deck")) is str,
        "log": _is_list(hand.get("log"), str) and hand["log"],
        "hints": _is_list(hand.get("hints"), int),
    }
    for field in sound:
        if not sound[field]:
            raise Invalid(
                _("The {field} of hand {hand} is missing or wrong.", field=repr(field), hand=number)
            )


def _is_list(value: object, of: type) -> bool:
    # By exact type: in Python, True is an int.
    return type(value) is list and all(type(each) is of for each in value)
