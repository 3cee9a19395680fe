"""Expert with one bad habit. No habit is defined by the way that losses are sorted into kinds."""

from collections.abc import Callable
from functools import partial
from random import Random

from ginrummy.coach.counting import Count
from ginrummy.coach.leaks import Leak
from ginrummy.players import expert
from ginrummy.players.engine import appraise
from ginrummy.players.heuristic import sensible_discards
from ginrummy.players.levels import Player
from ginrummy.rules.cards import Card, mask_of
from ginrummy.rules.melds import deadwood_after_discards
from ginrummy.rules.moves import TAKE, Kind, Move
from ginrummy.rules.outs import loose, outs
from ginrummy.rules.view import View

_COURT = 10  # points
_LOW = 4

# Given Expert's move, the moves that the habit allows. With none, Expert's move stands.
Habit = Callable[[View, Move], list[Move]]


def _knocks_at_once(view: View, move: Move) -> list[Move]:
    return [other for other in view.legal if other.kind is Kind.KNOCK]


def _waits_for_gin(view: View, move: Move) -> list[Move]:
    if move.kind is not Kind.KNOCK or 0 in deadwood_after_discards(view.hand, view.taken).values():
        return []
    return [other for other in view.legal if other.kind is Kind.DISCARD]


def _sees_only_sets(view: View, move: Move) -> list[Move]:
    if move != TAKE or sum(card.rank == view.pile[-1].rank for card in view.hand) >= 2:
        return []
    return [other for other in view.legal if other != TAKE]


def _takes_low_cards(view: View, move: Move) -> list[Move]:
    return [TAKE] if TAKE in view.legal and view.pile[-1].points <= _LOW else []


def _discarding(allowed: Callable[[Count, list[Card]], list[Card]]) -> Habit:
    """A habit that narrows down the discards that spare the melds."""

    def habit(view: View, move: Move) -> list[Move]:
        if move.kind is not Kind.DISCARD:
            return []
        cards = list(sensible_discards(mask_of(view.hand), view.taken))
        return [Move(Kind.DISCARD, card) for card in allowed(Count(view), cards)]

    return habit


def _waits_for(card: Card, count: Count) -> int:
    """The cards that would meld a loose card with another."""
    others = loose(count.held) & ~(1 << card)
    return outs(others | 1 << card) & ~outs(others) & ~count.held


def _throws_what_they_want(count: Count, cards: list[Card]) -> list[Card]:
    """Of the cards that it has no use for, those that go with a pickup."""
    unwanted = [card for card in cards if not _waits_for(card, count) & count.unseen]
    return [c for c in unwanted if any(pair & count.pickups for pair in count.their_pairs(c))]


def _forgets_the_pile(count: Count, cards: list[Card]) -> list[Card]:
    return [card for card in cards if not _waits_for(card, count) & count.gone]


def _keeps_courts(count: Count, cards: list[Card]) -> list[Card]:
    return [card for card in cards if card.points < _COURT]


def _throws_the_highest(count: Count, cards: list[Card]) -> list[Card]:
    """Even out of a combination. A lone card it throws or keeps as Expert would."""
    highest = [card for card in cards if card.points == max(other.points for other in cards)]
    return [card for card in highest if _waits_for(card, count) & count.unseen]


def _choose(habit: Habit, view: View, rng: Random) -> Move:
    move = expert.choose(view, rng)
    allowed = habit(view, move)
    if not allowed or move in allowed:
        return move
    return next((option.move for option in appraise(view) if option.move in allowed), move)


_HABITS: dict[Leak, tuple[str, Habit]] = {
    Leak.KNOCKS_TOO_SOON: ("knocks as soon as it can", _knocks_at_once),
    Leak.KNOCKS_TOO_LATE: ("waits for gin", _waits_for_gin),
    Leak.MISSES_PICKUPS: ("takes from the pile only for a set", _sees_only_sets),
    Leak.TAKES_TOO_MUCH: ("takes every ace to four", _takes_low_cards),
    Leak.FEEDS_THE_OPPONENT: (
        "throws spare cards that go with a pickup",
        _discarding(_throws_what_they_want),
    ),
    Leak.CLINGS_TO_DEAD_CARDS: (
        "keeps cards of which an out is gone",
        _discarding(_forgets_the_pile),
    ),
    Leak.CLINGS_TO_HIGH_CARDS: ("keeps tens and court cards", _discarding(_keeps_courts)),
    Leak.BREAKS_COMBINATIONS: (
        "throws its highest card out of a combination",
        _discarding(_throws_the_highest),
    ),
}
PLANTED: dict[Leak, tuple[str, Player]] = {
    leak: (words, partial(_choose, habit)) for leak, (words, habit) in _HABITS.items()
}
