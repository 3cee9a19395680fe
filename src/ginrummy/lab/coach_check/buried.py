"""How the quoted chance of an undercut changes when buried discards are left out of a position."""

from collections.abc import Iterator, Sequence
from itertools import count, product
from typing import Any, NamedTuple

from ginrummy.coach.analysis import read_position
from ginrummy.coach.review import positions_of
from ginrummy.coach.verdicts import Judge
from ginrummy.lab.arena import play_match
from ginrummy.lab.coach_check.figures import Estimate, estimate
from ginrummy.players.levels import LEVELS, player
from ginrummy.rules.cards import Card, codes
from ginrummy.rules.melds import deadwood_after_discards
from ginrummy.rules.variants import OKLAHOMA, STANDARD
from ginrummy.rules.view import View

SHOWN = (1, 3)  # how many cards of the pile are given, from the top
STAGES = {"early": range(22, 32), "middle": range(13, 22), "late": range(13)}  # by the stock


class Knock(NamedTuple):
    """A real chance to knock short of gin, and the chance of an undercut that is quoted for it."""

    level: str  # of the opponent
    stock: int
    ordered: float  # with the events
    whole: float  # with the whole pile
    partial: dict[int, float]  # with each number of cards in `SHOWN`


def chances_to_knock(levels: Sequence[str], number: int, seed: int) -> Iterator[tuple[View, str]]:
    """Those of both seats in one match, each with its opponent. One match in four is Oklahoma."""
    rules = OKLAHOMA if number % 4 == 3 else STANDARD
    name = f"buried/{seed}/{'/'.join(levels)}/{number}"
    for finished in play_match(rules, [player(level) for level in levels], name):
        for position in positions_of(finished)[:-1]:
            seat = position.hand.turn
            view = position.view(seat)
            if len(view.pile) > max(SHOWN) and _knock_card(view):
                yield view, levels[1 - seat]


def _knock_card(view: View) -> Card | None:
    if not any(move.card for move in view.legal):
        return None
    left = deadwood_after_discards(view.hand, view.taken)
    card = min(left, key=left.__getitem__)
    return card if 0 < left[card] <= view.knock_limit else None


def quoted(view: View, level: str) -> Knock:
    card = _knock_card(view)
    assert card
    request: dict[str, Any] = {
        "house": view.rules.terms,
        "scores": {"you": view.score, "computer": view.opponent_score},
        "habits": view.opponent_habits._asdict(),
        "hand": codes(view.hand),
        "pickups": codes(view.pickups),
        "stock": view.stock,
        "taken": view.taken and str(view.taken),
        "upcard": str(view.upcard) if view.rules.fixed_limit is None else None,
    }

    def with_top(cards: int) -> float:
        described, ordered = read_position(request | {"pile": codes(view.pile[-cards:])})
        return Judge(described, level, ordered=ordered).undercut(card)

    partial = {cards: with_top(cards) for cards in SHOWN}
    whole = with_top(len(view.pile))
    return Knock(level, view.stock, Judge(view, level).undercut(card), whole, partial)


def measure(seed: int) -> Iterator[list[Knock]]:
    """Match after match, between each two levels in turn."""
    for number in count():
        for levels in product(LEVELS, repeat=2):
            yield [quoted(*chance) for chance in chances_to_knock(levels, number, seed)]


def gap(matches: Sequence[Sequence[Knock]], shown: int) -> Estimate:
    """From the quote with the whole pile, in percentage points."""
    return estimate([100 * (k.partial[shown] - k.whole) for k in match] for match in matches)
