"""A position from a real game, as someone describes it, made into a view for the coach."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ginrummy.coach.replaying import YOU, PositionError, replayed
from ginrummy.coach.unordered import filled, guessed
from ginrummy.rules.card_parser import parse_cards
from ginrummy.rules.cards import DECK, Card, CardError, Cards
from ginrummy.rules.hand import Hand
from ginrummy.rules.match import Match
from ginrummy.rules.melds import HAND_SIZE
from ginrummy.rules.moves import Action, Kind
from ginrummy.rules.scoresheet import Game, Scoresheet
from ginrummy.rules.variants import CUSTOM, STANDARD, Rules, RulesError, house_rules
from ginrummy.rules.view import View

__all__ = ["Position", "PositionError", "read_position"]

_SEATS = {"you": YOU, "computer": 1 - YOU, "friend": 1 - YOU}


class Position(NamedTuple):
    view: View
    ordered: bool  # False if the order of play is a guess: pass it on to `advise`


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
        raise PositionError(f"a hand has 10 cards before a draw and 11 after, not {len(held)}")
    _check_apart({"the hand": held, "the pile": pile, "the pickups": pickups})

    if ordered := "events" in given:
        if upcard is None or dealer is None:
            raise PositionError("with events, give the upcard and the dealer too")
        hand = replayed(rules, held, upcard, dealer, _events(given["events"]))
        _check_agreement(hand, given)
        pile = hand.pile
    else:
        missing = _forgotten(given, rules, held, pile, taken)
        whole = filled(rules, held, pile, pickups, upcard, missing)
        hand = guessed(rules, held, whole, pickups, upcard=upcard, dealer=dealer, taken=taken)
        pile = tuple(card for card in whole if card in pile or card == upcard)
    return Position(Match(hand, _sheet(rules, given)).view(YOU)._replace(pile=pile), ordered)


def _rules(given: Mapping[str, Any]) -> Rules:
    name, house = given.get("rules", STANDARD.name), given.get("house", {})
    if not isinstance(name, str) or not isinstance(house, Mapping):
        raise PositionError("rules is the name of a preset, and house an object of terms")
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
        raise PositionError(f"{key}: {error}") from None


def _card(given: Mapping[str, Any], key: str) -> Card | None:
    cards = _cards(given, key)
    if len(cards) > 1:
        raise PositionError(f"{key} is one card, not {len(cards)}")
    return cards[0] if cards else None


def _seat(who: object, key: str) -> int:
    if not isinstance(who, str) or who not in _SEATS:
        raise PositionError(f"{key} must be one of {', '.join(_SEATS)}")
    return _SEATS[who]


def _objects(value: object, key: str) -> list[dict[str, Any]]:
    if not isinstance(value, list) or not all(isinstance(item, Mapping) for item in value):
        raise PositionError(f"{key} must be a list of objects")
    return [{k: v for k, v in item.items() if v is not None} for item in value]


def _events(events: object) -> list[Action]:
    actions = []
    for number, event in enumerate(_objects(events, "events"), 1):
        try:
            if event.get("action") not in list(Kind):
                raise PositionError("action must be take, pass, stock or discard")
            seat = _seat(event.get("who"), "who")
            actions.append(Action(seat, Kind(event["action"]), _card(event, "card")))
        except PositionError as error:
            raise PositionError(f"event {number}: {error}") from None
    return actions


def _check_apart(places: Mapping[str, Cards]) -> None:
    found: dict[Card, str] = {}
    for place, cards in places.items():
        for card in cards:
            if found.setdefault(card, place) != place:
                raise PositionError(f"duplicate card: {card} is in {found[card]} and in {place}")


def _forgotten(
    given: Mapping[str, Any], rules: Rules, held: Cards, pile: Cards, taken: Card | None
) -> int:
    """How many buried discards the pile leaves out, going by the stock."""
    most = max(0, len(DECK) - HAND_SIZE - len(held) - len(pile))
    stock = given.get("stock", most)
    if type(stock) is not int or not 0 <= stock <= most:
        raise PositionError(
            f"with {len(held)} cards in the hand and {len(pile)} in the pile, the stock has "
            f"at most {most}, not {str(stock)[:20]}"
        )
    if stock < most and stock + (len(held) > HAND_SIZE and not taken) <= rules.wall:
        raise PositionError(f"with {stock} in the stock, the hand has ended at the wall")
    if stock < most and not pile and len(held) == HAND_SIZE:
        raise PositionError("before a draw the pile has a card on top: give the pile")
    return most - stock


def _check_agreement(hand: Hand, given: Mapping[str, Any]) -> None:
    if "pile" in given and _cards(given, "pile") != hand.pile:
        raise PositionError(f"the events leave the pile as {_spelled(hand.pile)}")
    if "pickups" in given and set(_cards(given, "pickups")) != set(hand.pickups(1 - YOU)):
        raise PositionError(f"the events leave the pickups as {_spelled(hand.pickups(1 - YOU))}")
    if given.get("stock", len(hand.stock)) != len(hand.stock):
        raise PositionError(f"the events leave {len(hand.stock)} cards in the stock")


def _spelled(cards: Sequence[Card]) -> str:
    return " ".join(map(str, cards)) or "empty"


def _points(scores: Mapping[str, Any]) -> tuple[int, int]:
    pair = scores.get("you", 0), scores.get("computer", scores.get("friend", 0))
    if scores.keys() - {*_SEATS, "winner"} or any(type(n) is not int or n < 0 for n in pair):
        raise PositionError("scores are whole numbers from 0, for you and for computer or friend")
    return pair


def _sheet(rules: Rules, given: Mapping[str, Any]) -> Scoresheet:
    if "games" in given:
        points = list(map(_points, _objects(given["games"], "games")))
        if len(points) != rules.games:
            raise PositionError(
                f"games must list {rules.games} under these rules, not {len(points)}"
            )
        # Only whether a side has an entry in a game matters to play.
        sheet = Scoresheet(rules, tuple(Game(p, (int(p[0] > 0), int(p[1] > 0))) for p in points))
    elif isinstance(scores := given.get("scores", {}), Mapping):
        sheet = Scoresheet.at(rules, _points(scores))
    else:
        raise PositionError("scores must be an object")
    if any(min(game.points) >= rules.target for game in sheet.games):
        raise PositionError(f"both scores cannot have reached the target of {rules.target}")
    if sheet.winner is not None:
        raise PositionError(f"a score has reached the target of {rules.target}: the match is over")
    return sheet
