"""Seeded positions under random terms, for holding the kernels' two back ends equal.

A browser runs this file too, so it imports nothing else of the lab.
"""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import Any, TypedDict

from ginrummy.players.engine import appraise
from ginrummy.players.levels import player
from ginrummy.rules.cards import DECK
from ginrummy.rules.habits import Habits
from ginrummy.rules.hand import Hand, Phase
from ginrummy.rules.match import Match
from ginrummy.rules.moves import Kind, Move
from ginrummy.rules.scoresheet import Scoresheet
from ginrummy.rules.variants import MAX_TARGET, TERM_VALUES, Rules, house_rules
from ginrummy.rules.view import View
from ginrummy.table import notation

_STYLES = ("beginner", "intermediate", "baseline")
_FROM_A_HAND = {Phase.OFFER: 1, Phase.FORCED: 1, Phase.DRAW: 3, Phase.DISCARD: 5}
_PATIENT_HANDS = 0.3  # in which nobody knocks, so that there is gin to find and a low stock


class Position(TypedDict):
    """A hand in play, in `table.notation`."""

    terms: str
    sheet: str
    deck: str
    dealer: int
    moves: str
    habits: list[int]  # of the seat that is not to move


def random_positions(number: int, seed: int, longest: int = MAX_TARGET) -> list[Position]:
    """About ten in a row share their terms and their hand. No target is above `longest`."""
    return list(islice(_positions(Random(seed), longest), number))


def view_at(position: Position) -> View:
    rules = notation.read_terms(position["terms"])
    hand = Hand.deal(rules, notation.read_cards(position["deck"]), position["dealer"])
    for move in notation.read_moves(position["moves"]):
        hand = hand.play(move)
    view = Match(hand, notation.read_sheet(rules, position["sheet"])).view(hand.turn)
    return view._replace(opponent_habits=Habits(*position["habits"]))


def options_at(position: Position, everything: bool = True) -> dict[str, float]:
    """Each move's points, the best first: of all moves, or those that Expert would consider."""
    return {str(option.move): option.points for option in appraise(view_at(position), everything)}


def _positions(rng: Random, longest: int) -> Iterator[Position]:
    habits = Habits()
    while True:
        rules = _random_rules(rng, longest)
        sheet, (*hands, finished) = _random_sheet(rules, rng), _played(rules, rng)
        for phase, most in _FROM_A_HAND.items():
            fitting = [hand for hand in hands if hand.phase is phase]
            # The last turn is where the knocks and the gins are.
            for hand in [
                *rng.sample(fitting[:-1], min(most, len(fitting) or 1) - 1),
                *fitting[-1:],
            ]:
                yield {
                    "terms": notation.write_terms(rules),
                    "sheet": notation.write_sheet(sheet),
                    "deck": notation.write_cards(hand.deck),
                    "dealer": hand.dealer,
                    "moves": notation.write_moves(hand.history),
                    "habits": list(habits),
                }
        habits = habits.after(finished, 0) if rng.random() < 0.8 else Habits()


def _random_rules(rng: Random, longest: int) -> Rules:
    terms: dict[str, Any] = {
        term: rng.choice([*values.numbers, *values.others]) for term, values in TERM_VALUES.items()
    }
    terms["target"] = rng.randint(1, longest)
    terms["knock_limit"] = rng.choice([terms["knock_limit"], 10, "upcard"])
    big_gin = max(terms["big_gin_bonus"] or 0, terms["gin_bonus"])
    terms["big_gin_bonus"] = rng.choice([big_gin, None])
    return house_rules(**terms)


def _random_sheet(rules: Rules, rng: Random) -> Scoresheet:
    """Any of the sheets that a match passes through."""
    sheets = [Scoresheet.blank(rules)]
    while sheets[-1].winner is None:
        sheets.append(sheets[-1].after(rng.randrange(2), rng.randint(1, 50)))
    return rng.choice(sheets[:-1])


def _played(rules: Rules, rng: Random) -> list[Hand]:
    """A hand at each of its steps, the finished one last."""
    hands = [Hand.deal(rules, rng.sample(DECK, len(DECK)), rng.randrange(2))]
    choose, patient = player(rng.choice(_STYLES)), rng.random() < _PATIENT_HANDS
    while (hand := hands[-1]).result is None:
        move = choose(Match.at(hand).view(hand.turn), rng)
        if patient and move.kind is Kind.KNOCK:
            move = Move(Kind.DISCARD, move.card)
        hands.append(hand.play(move))
    return hands
