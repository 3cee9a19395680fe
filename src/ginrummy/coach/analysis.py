"""A position from a real game, as someone describes it, made into a view for the coach."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypedDict

from ginrummy.coach.replaying import YOU, PositionError, replayed
from ginrummy.coach.unordered import depend_on_upcard, filled, guessed
from ginrummy.language import N_, _, ngettext, one_of
from ginrummy.rules.card_parser import parse_cards
from ginrummy.rules.cards import DECK, Card, CardError, Cards, codes
from ginrummy.rules.habits import OPENING_TURNS, Habits
from ginrummy.rules.hand import Hand
from ginrummy.rules.match import Match
from ginrummy.rules.melds import HAND_SIZE
from ginrummy.rules.moves import Action, Kind
from ginrummy.rules.scoresheet import Game, Scoresheet
from ginrummy.rules.variants import CUSTOM, MAX_TARGET, STANDARD, Rules, RulesError, house_rules
from ginrummy.rules.view import View

__all__ = ["Assumed", "Position", "PositionError", "assumed", "read_position"]

_HIGHEST_SCORE = 2 * MAX_TARGET  # no hand is worth as much as the highest target
_MOST_COUNTED = 10**6
_MOST_POINTS = 10  # of one card, and of a knock
_SEATS = {"you": YOU, "computer": 1 - YOU, "friend": 1 - YOU}
_UNREADABLE = {
    "hand": N_("The hand cannot be read."),
    "pile": N_("The pile cannot be read."),
    "pickups": N_("The pickups cannot be read."),
    "upcard": N_("The upcard cannot be read."),
    "taken": N_("The card just taken cannot be read."),
    "card": N_("Its card cannot be read."),
}
_NOT_ONE_CARD = {
    "upcard": N_("The upcard is one card, not {given}."),
    "taken": N_("The card just taken is one card, not {given}."),
    "card": N_("An event has one card, not {given}."),
}


class Position(NamedTuple):
    view: View
    ordered: bool  # False if the order of play is a guess: pass it on to `advise`


class Assumed(TypedDict):
    """What advice rests on, whether the request said it or left it to be worked out."""

    upcard: str | None  # None unless the terms depend on it
    knock_limit: int
    multiplier: int
    stock: int


def assumed(view: View) -> Assumed:
    return {
        "upcard": str(view.upcard) if depend_on_upcard(view.rules) else None,
        "knock_limit": view.knock_limit,
        "multiplier": view.multiplier,
        "stock": view.stock,
    }


def read_position(request: Mapping[str, Any]) -> Position:
    """The position in an analysis request, whose keys are those of a view; others are ignored.

    A key that is null is missing. Cards are typed in any way that `parse_cards` reads, in a list
    or in one text. PositionError names what is wrong.
    """
    given = {key: value for key, value in request.items() if value is not None}
    rules, held = _rules(given), _cards(given, "hand")
    pile, pickups = _cards(given, "pile"), _cards(given, "pickups")
    upcard, taken = _card(given, "upcard"), _card(given, "taken")
    dealer = _seat(given["dealer"], "dealer") if "dealer" in given else None
    if len(held) not in (HAND_SIZE, HAND_SIZE + 1):
        raise PositionError(
            _("A hand has 10 cards before a draw and 11 after, not {given}.", given=len(held))
        )
    _check_apart(held, pile, pickups)

    if ordered := "events" in given:
        if upcard is None or dealer is None:
            raise PositionError(_("With events, give the upcard and the dealer too."))
        hand = replayed(rules, held, upcard, dealer, _events(given["events"]))
        _check_agreement(hand, given)
        pile = hand.pile
    else:
        # Some tables set the upcard aside as the knock card. It is then as dead as a buried one.
        aside = upcard is not None and upcard not in held + pile + pickups
        missing = _forgotten(given, rules, held, pile, taken, aside)
        whole = filled(rules, held, pile, pickups, upcard, missing)
        hand = guessed(rules, held, whole, pickups, upcard=upcard, dealer=dealer, taken=taken)
        pile = tuple(card for card in whole if card in pile or card == upcard)
    view = Match(hand, _sheet(rules, given)).view(YOU)
    return Position(view._replace(pile=pile, opponent_habits=_habits(given)), ordered)


def _rules(given: Mapping[str, Any]) -> Rules:
    name, house = given.get("rules", STANDARD.name), given.get("house", {})
    if not isinstance(name, str) or not isinstance(house, Mapping):
        raise PositionError(
            _("The field 'rules' is the name of a preset, and 'house' an object of terms.")
        )
    try:
        # A view of a match under custom rules lists all of its terms.
        return house_rules(STANDARD.name if name == CUSTOM and house else name, **house)
    except RulesError as error:
        raise PositionError(str(error)) from None


def _cards(given: Mapping[str, Any], key: str) -> Cards:
    typed = given.get(key, "")
    if isinstance(typed, list | tuple) and all(isinstance(card, str) for card in typed):
        typed = ", ".join(typed)
    try:
        return parse_cards(typed)
    except CardError as error:
        raise PositionError(f"{_(_UNREADABLE[key])} {error}") from None


def _card(given: Mapping[str, Any], key: str) -> Card | None:
    cards = _cards(given, key)
    if len(cards) > 1:
        raise PositionError(_(_NOT_ONE_CARD[key], given=len(cards)))
    return cards[0] if cards else None


def _seat(who: object, key: str) -> int:
    if not isinstance(who, str) or who not in _SEATS:
        raise _not_among(key, _SEATS)
    return _SEATS[who]


def _not_among(key: str, choices: Iterable[str]) -> PositionError:
    names = one_of(f"'{choice}'" for choice in choices)
    # Translators: here and in the like, a name in quotes is the API's, and is never translated.
    return PositionError(_("The field '{key}' must be {names}.", key=key, names=names))


def _objects(value: object, key: str) -> list[dict[str, Any]]:
    if not isinstance(value, list) or not all(isinstance(item, Mapping) for item in value):
        raise PositionError(_("The field '{key}' must be a list of objects.", key=key))
    return [{k: v for k, v in item.items() if v is not None} for item in value]


def _events(events: object) -> list[Action]:
    actions = []
    for number, event in enumerate(_objects(events, "events"), 1):
        try:
            if event.get("action") not in list(Kind):
                raise _not_among("action", [Kind.TAKE, Kind.PASS, Kind.STOCK, Kind.DISCARD])
            seat = _seat(event.get("who"), "who")
            actions.append(Action(seat, Kind(event["action"]), _card(event, "card")))
        except PositionError as error:
            which = _("Event {number} is faulty.", number=number)
            raise PositionError(f"{which} {error}") from None
    return actions


def _check_apart(held: Cards, pile: Cards, pickups: Cards) -> None:
    for one, other, message in (
        (held, pile, N_("Duplicate card: {card} is in the hand and in the pile.")),
        (held, pickups, N_("Duplicate card: {card} is in the hand and in the pickups.")),
        (pile, pickups, N_("Duplicate card: {card} is in the pile and in the pickups.")),
    ):
        if both := [card for card in other if card in one]:
            raise PositionError(_(message, card=both[0]))


def _forgotten(
    given: Mapping[str, Any],
    rules: Rules,
    held: Cards,
    pile: Cards,
    taken: Card | None,
    aside: bool,
) -> int:
    """How many dead cards the pile leaves out, going by the stock and an upcard set `aside`."""
    most = max(0, len(DECK) - HAND_SIZE - len(held) - len(pile))
    stock = given.get("stock", most)
    if type(stock) is not int or not 0 <= stock <= most:
        raise PositionError(
            ngettext(
                "With {count} card in the hand and {pile} in the pile, "
                "the stock has at most {most}, not {given}.",
                "With {count} cards in the hand and {pile} in the pile, "
                "the stock has at most {most}, not {given}.",
                len(held),
                pile=len(pile),
                most=most,
                given=str(stock)[:20],
            )
        )
    stock = max(0, min(stock, most - aside))
    if stock < most and stock + (len(held) > HAND_SIZE and not taken) <= rules.wall:
        raise PositionError(
            _("With {stock} in the stock, the hand has ended at the wall.", stock=stock)
        )
    if stock < most and not pile and len(held) == HAND_SIZE:
        raise PositionError(_("Before a draw the pile has a card on top: give the pile."))
    return most - stock


def _check_agreement(hand: Hand, given: Mapping[str, Any]) -> None:
    if "pile" in given and _cards(given, "pile") != hand.pile:
        if cards := " ".join(codes(hand.pile)):
            raise PositionError(_("The events leave the pile as {cards}.", cards=cards))
        raise PositionError(_("The events leave the pile empty."))
    if "pickups" in given and set(_cards(given, "pickups")) != set(hand.pickups(1 - YOU)):
        if cards := " ".join(codes(hand.pickups(1 - YOU))):
            raise PositionError(_("The events leave the pickups as {cards}.", cards=cards))
        raise PositionError(_("The events leave no pickups."))
    if given.get("stock", len(hand.stock)) != len(hand.stock):
        raise PositionError(
            ngettext(
                "The events leave {count} card in the stock.",
                "The events leave {count} cards in the stock.",
                len(hand.stock),
            )
        )


def _habits(given: Mapping[str, Any]) -> Habits:
    counts = given.get("habits", {})
    if not isinstance(counts, Mapping):
        raise PositionError(_("The field 'habits' must be an object."))
    for name, count in counts.items():
        if name not in Habits._fields:
            typed, names = f"{name!r:.40}", one_of(Habits._fields)
            raise PositionError(
                _("Unknown habit {typed}: choose from {names}.", typed=typed, names=names)
            )
        if type(count) is not int or not 0 <= count <= _MOST_COUNTED:
            raise PositionError(
                _(
                    "The habit '{name}' must be a whole number from 0 to {most}.",
                    name=name,
                    most=_MOST_COUNTED,
                )
            )
    habits = Habits(**counts)
    for name, most in _ceilings(habits).items():
        if counts.get(name, 0) > most:
            raise PositionError(
                _(
                    "The habit '{name}' is {given}, but the other counts allow at most {most}.",
                    name=name,
                    given=counts[name],
                    most=most,
                )
            )
    return habits


def _ceilings(habits: Habits) -> dict[str, int]:
    """The engine reads habits as rates, and would make nonsense of one that no play can give."""
    hands, knocks = habits.hands, habits.early_knocks + habits.late_knocks
    return {
        "turns": _MOST_COUNTED if hands else 0,
        "gins": hands,
        "early_knocks": hands - habits.gins,
        "late_knocks": hands - habits.gins - habits.early_knocks,
        "held_back": hands - habits.gins - knocks,
        "knock_deadwood": _MOST_POINTS * knocks,
        "takes": habits.turns,
        "idle_takes": habits.takes,
        "patient_discards": hands,
        "opening_discards": min(habits.turns, OPENING_TURNS * hands),
        "opening_points": _MOST_POINTS * habits.opening_discards,
    }


def _points(scores: Mapping[str, Any]) -> tuple[int, int]:
    pair = scores.get("you", 0), scores.get("computer", scores.get("friend", 0))
    if scores.keys() - {*_SEATS, "winner"} or any(type(n) is not int or n < 0 for n in pair):
        raise PositionError(
            _("Scores are whole numbers from 0, for 'you' and for 'computer' or 'friend'.")
        )
    if max(pair) > _HIGHEST_SCORE:
        raise PositionError(_("No score can be above {most}.", most=_HIGHEST_SCORE))
    return pair


def _sheet(rules: Rules, given: Mapping[str, Any]) -> Scoresheet:
    if "games" in given:
        points = list(map(_points, _objects(given["games"], "games")))
        if len(points) != rules.games:
            raise PositionError(
                _(
                    "The field 'games' must list {games} under these rules, not {given}.",
                    games=rules.games,
                    given=len(points),
                )
            )
        # Only whether a side has an entry in a game matters to play.
        sheet = Scoresheet(rules, tuple(Game(p, (int(p[0] > 0), int(p[1] > 0))) for p in points))
    elif isinstance(scores := given.get("scores", {}), Mapping):
        sheet = Scoresheet.at(rules, _points(scores))
    else:
        raise PositionError(_("The field 'scores' must be an object."))
    if any(min(game.points) >= rules.target for game in sheet.games):
        raise PositionError(
            _("Both scores cannot have reached the target of {target}.", target=rules.target)
        )
    if sheet.winner is not None:
        raise PositionError(
            _("A score has reached the target of {target}: the match is over.", target=rules.target)
        )
    return sheet
