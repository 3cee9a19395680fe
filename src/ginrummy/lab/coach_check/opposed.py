"""Claims tried against each level, in whole matches and on the real hidden cards.

Seat 0 follows the hints up to the move that is tried. After it, Expert plays that seat.
"""

from collections.abc import Callable, Iterator
from itertools import cycle
from random import Random
from statistics import fmean
from typing import NamedTuple

from ginrummy.coach.counting import is_near
from ginrummy.coach.review import gained
from ginrummy.coach.verdicts import Judge
from ginrummy.coach.winning import play_left
from ginrummy.kernels.stakes import UNIT, worth
from ginrummy.lab.arena import play_hand
from ginrummy.lab.coach_check.rollouts import Trial, candidates, kind_of
from ginrummy.players.engine import read_view, shipped
from ginrummy.players.levels import player
from ginrummy.rules.cards import DECK
from ginrummy.rules.match import Match
from ginrummy.rules.moves import Move
from ginrummy.rules.variants import OKLAHOMA, STANDARD, Rules
from ginrummy.rules.view import View

_TERMS = (STANDARD, STANDARD, OKLAHOMA)
_OTHER_SHARE = 0.3  # of the draws and discards, which are far commoner than chances to knock
_NEAR_SHARE = 0.03  # the same, where the whole match is played out
_SHUFFLES = 2


class Ending(NamedTuple):
    """A move near the target, and whether the match was then won."""

    engines: float  # its chance, before `with_good_play`
    play_left: float
    quoted: float
    won: bool


class Fork(NamedTuple):
    kind: str
    best: Ending
    other: Ending


def weighed(view: View, finished: Match) -> float:
    """A hand's result for the seat, in the points of a loss at the view's score, undoubled."""
    weights, scored = shipped(), gained(finished, view.seat) // view.multiplier
    return UNIT * worth(read_view(view, weights), weights.model.chances(view.rules), scored)


def hands_in_matches(
    terms: tuple[Rules, ...], rng: Random, play: Callable[[Match], Match]
) -> Iterator[Match]:
    """Match after match, without end. `play` takes each hand from its deal to its result."""
    for rules in cycle(terms):
        yield (match := play(Match.start(rules, rng.sample(DECK, len(DECK)), rng.randrange(2))))
        while match.winner is None:
            yield (match := play(match.deal(rng.sample(DECK, len(DECK)))))


def _coached(level: str, rng: Random) -> Iterator[list[tuple[Match, Judge]]]:
    """Seat 0's decisions, hand by hand."""
    opponent, decisions = player(level), list[tuple[Match, Judge]]()

    def play(position: Match) -> Match:
        decisions.clear()
        while position.hand.result is None:
            if (view := position.view(position.hand.turn)).seat:
                position = position.play(opponent(view, rng))
            else:
                decisions.append((position, judge := Judge(view, level)))
                position = position.play(judge.best.move)
        return position

    return (decisions.copy() for _ in hands_in_matches(_TERMS, rng, play))


def _rivals(judge: Judge, share: float, rng: Random) -> Iterator[tuple[str, Move]]:
    for move in candidates(judge, rng):
        kind = kind_of(judge.best.move, move)
        if kind == "knock or not" or rng.random() < share:
            yield kind, move


def _after(position: Match, move: Move, level: str, seed: float, *, to_the_end: bool) -> Match:
    """Nobody has seen the stock's order, so any order is as real as the one dealt."""
    rng, hand, players = Random(seed), position.hand, (player("expert"), player(level))
    decks, stock = Random(rng.random()), tuple(rng.sample(hand.stock, len(hand.stock)))
    match = play_hand(position._replace(hand=hand._replace(stock=stock)).play(move), players, rng)
    while to_the_end and match.winner is None:
        match = play_hand(match.deal(decks.sample(DECK, len(DECK))), players, decks)
    return match


def try_losses(level: str, rng: Random) -> Iterator[list[Trial]]:
    """Hand by hand, in undoubled points."""

    def scored(position: Match, view: View, move: Move, seeds: list[float]) -> float:
        return fmean(
            weighed(view, _after(position, move, level, seed, to_the_end=False)) for seed in seeds
        )

    for decisions in _coached(level, rng):
        trials = []
        for position, judge in decisions:
            for kind, move in _rivals(judge, _OTHER_SHARE, rng):
                view, seeds = judge.view, [rng.random() for _ in range(_SHUFFLES)]
                best, other = (scored(position, view, m, seeds) for m in (judge.best.move, move))
                trials.append(Trial(kind, judge.loss(move) / view.multiplier, best - other))
        yield trials


def try_match_chances(level: str, rng: Random) -> Iterator[list[Fork]]:
    """Hand by hand, of those near the target."""

    def ending(position: Match, judge: Judge, move: Move, seed: float) -> Ending:
        won = _after(position, move, level, seed, to_the_end=True).winner == 0
        left = play_left(judge.view.sheet)
        return Ending(judge.option(move).chance, left, judge.match_chance(move), won)

    for decisions in _coached(level, rng):
        if decisions and is_near(decisions[0][1].view):
            yield [
                Fork(kind, *(ending(position, judge, m, seed) for m in (judge.best.move, move)))
                for position, judge in decisions
                for kind, move in _rivals(judge, _NEAR_SHARE, rng)
                for seed in [rng.random()]
            ]
