"""The learned engine, asked about a view: what each move is worth, and what it believes."""

import threading
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from filelock import FileLock

from ginrummy.kernels.jit import cache_folder
from ginrummy.kernels.mind import BELIEFS, DISCARDING, STOCK, THEIRS, Mind, new_minds, note
from ginrummy.kernels.policy import best_value, weigh
from ginrummy.kernels.recall import read_habits
from ginrummy.kernels.stakes import LONGEST_MATCH, UNIT, Chances, read_stakes, swing
from ginrummy.players.weights import Weights, load_weights
from ginrummy.rules.cards import DECK, Card, mask_of
from ginrummy.rules.hand import Phase
from ginrummy.rules.match import Match
from ginrummy.rules.moves import Kind, Move
from ginrummy.rules.variants import STANDARD, Rules
from ginrummy.rules.view import View

_KINDS = list(Kind)
_KIND_CODES = {kind: code << 6 for code, kind in enumerate(Kind)}
_PHASES = {phase: code for code, phase in enumerate(Phase)}
_threads = threading.local()


class Option(NamedTuple):
    move: Move
    points: float  # expected from the hand, each result weighed by what it does for the match
    chance: float  # of winning the match, between equal players
    undercut: float  # the chance of it, if the move is a knock


class Belief(NamedTuple):
    """Chances about one card. The last four suppose that the opponent were given it."""

    held: float
    held_as_deadwood: float
    melds: float
    gives_gin: float
    allows_knock: float
    saves: float  # points of deadwood, over 30


@cache
def shipped() -> Weights:
    """The shipped weights, with the kernels ready: one process compiles while the others wait."""
    weights = load_weights()
    view = Match.start(STANDARD, DECK, dealer=1).view(0)
    with FileLock(cache_folder() / "compiling.lock"):
        appraise(view, weights=weights)
        _draw_values(view, view.unseen[:1], weights)
    return weights


def _standing(rules: Rules, score: int, theirs: int, weights: Weights) -> tuple[Chances, int, int]:
    need, their_need = (min(max(0, rules.target - s), LONGEST_MATCH) for s in (score, theirs))
    return weights.chances[int(rules.fixed_limit is None)], need, their_need


def match_chance(rules: Rules, score: int, opponent_score: int) -> float:
    """The chance of winning from a score, before the deal, between equal players."""
    chances, need, their_need = _standing(rules, score, opponent_score, shipped())
    return float(chances[need, their_need])


def read_view(view: View, weights: Weights) -> Mind:
    """This thread's mind, filled with a view and nothing else."""
    if not hasattr(_threads, "mind"):
        _threads.mind = new_minds(1)[0]
    mind: Any = _threads.mind
    mind["hand"], mind["upcard"], mind["limit"] = mask_of(view.hand), view.upcard, view.knock_limit
    mind["stock"], mind["dealt"] = view.stock, view.dealer == view.seat
    mind["phase"], mind["events"] = _PHASES[view.phase], len(view.history)
    mind["log"][: len(view.history)] = [
        _KIND_CODES[kind] | (0 if kind is Kind.STOCK else card or 0) | THEIRS * (seat != view.seat)
        for seat, kind, card, _ in view.history
    ]
    standing = _standing(view.rules, view.score, view.opponent_score, weights)
    read_stakes(mind, *standing, view.multiplier)
    read_habits(mind, np.array(view.opponent_habits, np.int64))
    return mind


def _weighed(view: View, everything: bool, weights: Weights) -> Mind:
    if not view.legal:
        raise ValueError("the engine was asked about a view in which there is no move")
    mind = read_view(view, weights)
    weigh(weights.net, mind, everything)
    return mind


def appraise(view: View, everything: bool = True, weights: Weights | None = None) -> list[Option]:
    """The legal moves, best first: all of them, or only those that Expert would consider."""
    weights = weights or shipped()
    mind = _weighed(view, everything, weights)
    chances, need, their_need = _standing(view.rules, view.score, view.opponent_score, weights)
    now, unit = float(chances[need, their_need]), swing(chances, need, their_need, view.multiplier)
    number, points = mind["options"], UNIT * view.multiplier
    columns = [mind[name][:number].tolist() for name in ("kind", "card", "value", "undercut")]
    options = [
        Option(
            Move(_KINDS[kind], Card(card) if kind > STOCK else None),
            value * points,
            min(1.0, max(0.0, now + value * unit)),
            undercut,
        )
        for kind, card, value, undercut in zip(*columns, strict=True)
    ]
    return sorted(options, key=lambda option: -option.points)


def beliefs(view: View) -> dict[Card, Belief]:
    """What the engine makes of the seat's own cards, the unseen ones and the pickups."""
    table = _weighed(view, True, shipped())["belief"][:BELIEFS].T.tolist()
    return {card: Belief(*table[card]) for card in (*view.hand, *view.unseen, *view.pickups)}


def draw_values(view: View, cards: Iterable[Card]) -> list[float]:
    """Before a draw from the stock: the best move's points after drawing each of `cards`."""
    return _draw_values(view, cards, shipped())


def _draw_values(view: View, cards: Iterable[Card], weights: Weights) -> list[float]:
    mind = read_view(view, weights)
    note(mind, STOCK << 6)
    mind["stock"], mind["phase"] = view.stock - 1, DISCARDING
    hand, values = mask_of(view.hand), []
    for card in cards:
        mind["hand"] = hand | 1 << card
        weigh(weights.net, mind, False)
        values.append(best_value(mind) * UNIT * view.multiplier)
    return values
