"""Views as observations, and moves as action numbers."""

from collections.abc import Iterable
from typing import Any, SupportsIndex

import numpy as np
import numpy.typing as npt
from gymnasium import spaces

from ginrummy.rules.cards import DECK, Card
from ginrummy.rules.hand import Phase
from ginrummy.rules.moves import BIG_GIN, PASS, STOCK, TAKE, IllegalMove, Kind, Move
from ginrummy.rules.variants import Rules, house_rules
from ginrummy.rules.view import View

Observation = dict[str, npt.NDArray[Any]]

MOVES = (
    *(Move(kind, card) for kind in (Kind.DISCARD, Kind.KNOCK) for card in DECK),
    *(TAKE, PASS, STOCK, BIG_GIN),
)
_ACTIONS = {move: action for action, move in enumerate(MOVES)}
_ACTION_SPACE = spaces.Discrete(len(MOVES))
_PLACES = {card: place for place, card in enumerate(DECK)}
_PLANES = 8
_GAMES = 3
_NUMBERS = len(Phase) + 4 + 2 * _GAMES
_FULL_STOCK = 31


def as_rules(rules: str | Rules) -> Rules:
    return rules if isinstance(rules, Rules) else house_rules(rules)


def action_of(move: Move) -> int:
    return _ACTIONS[move._replace(melds=None)]


def move_of(action: SupportsIndex | None) -> Move:
    if action is None or action not in _ACTION_SPACE:
        raise IllegalMove(
            f"An action is one whole number from 0 to {len(MOVES) - 1}, "
            f"of a type that fits int64, not {action!r}."
        )
    return MOVES[action]


def observation_space() -> spaces.Dict:
    size = _PLANES * len(DECK) + _NUMBERS
    return spaces.Dict(
        observation=spaces.Box(0, 1, (size,), np.float32),
        action_mask=spaces.Box(0, 1, (len(MOVES),), np.int8),
    )


def observation(view: View) -> Observation:
    mask = np.zeros(len(MOVES), np.int8)
    mask[[_ACTIONS[move] for move in view.legal]] = 1
    parts = [*map(_plane, _card_sets(view)), np.array(_numbers(view), np.float32)]
    return {"observation": np.concatenate(parts), "action_mask": mask}


def _card_sets(view: View) -> list[Iterable[Card]]:
    def thrown_by(seat: int) -> list[Card]:
        return [
            a.card for a in view.history if a.card and a.seat == seat and a.kind is Kind.DISCARD
        ]

    return [
        view.hand,
        view.pile[-1:],
        view.pile[:-1],
        view.pickups,
        view.exposed,
        thrown_by(1 - view.seat),
        thrown_by(view.seat),
        [view.upcard],
    ]


def _plane(cards: Iterable[Card]) -> npt.NDArray[np.float32]:
    plane = np.zeros(len(DECK), np.float32)
    plane[[_PLACES[card] for card in cards]] = 1
    return plane


def _numbers(view: View) -> list[float]:
    seats, target = (view.seat, 1 - view.seat), view.rules.target
    scores = [min(1, game.points[seat] / target) for game in view.sheet.games for seat in seats]
    return [
        *(view.phase is phase for phase in Phase),
        view.stock / _FULL_STOCK,
        view.knock_limit / 10,
        view.multiplier > 1,
        view.dealer == view.seat,
        *scores,
        *[0] * (2 * _GAMES - len(scores)),
    ]
