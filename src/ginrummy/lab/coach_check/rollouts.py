"""Claims tried on the real hidden cards: Expert plays itself at 0–0 under the Standard rules."""

from collections.abc import Iterator
from random import Random
from statistics import fmean
from typing import NamedTuple

from ginrummy.coach import luck
from ginrummy.coach.verdicts import Judge
from ginrummy.lab.coach_check.playouts import Playouts
from ginrummy.rules.cards import DECK, Cards
from ginrummy.rules.match import Match
from ginrummy.rules.melds import deadwood
from ginrummy.rules.moves import Kind, Move
from ginrummy.rules.variants import STANDARD

BANDS = ((0.5, 1), (1, 2), (2, 3), (3, 4), (4, 8), (8, 20))  # of claimed loss, in points
KINDS = ("draws", "discards", "knock or not")
# Large losses from draws and discards are common and easily measured, so few of them are tried.
_LARGE, _LARGE_SHARE = 4, 0.15
SHUFFLES = 3  # of the stock, for each move tried
CONTRARY_GAP = 20  # points of deadwood


class Trial(NamedTuple):
    kind: str
    claimed: float
    measured: float


def deal(rng: Random) -> Match:
    return Match.start(STANDARD, rng.sample(DECK, len(DECK)), rng.randrange(2))


def self_play(position: Match) -> Iterator[tuple[Match, Judge]]:
    """Each position of a hand in which both seats make the best move."""
    while position.hand.result is None:
        judge = Judge(position.view(position.hand.turn), "expert")
        yield position, judge
        position = position.play(judge.best.move)


def kind_of(best: Move, other: Move) -> str:
    if best.card is None:
        return "draws"
    return "discards" if best.kind is other.kind else "knock or not"


def try_hand(rng: Random) -> list[Trial]:
    """One hand, with the best move and another played out at some of its decisions."""
    trials = []
    for position, judge in self_play(deal(rng)):
        best, others = judge.best.move, list(candidates(judge, rng))
        if not others:
            continue
        playouts, stocks = Playouts(position), _shuffles(position, rng)
        scored = {
            move: fmean(playouts.points_after(move, stock) for stock in stocks)
            for move in (best, *others)
        }
        trials += [Trial(kind_of(best, m), judge.loss(m), scored[best] - scored[m]) for m in others]
    return trials


def _shuffles(position: Match, rng: Random) -> list[Cards]:
    """Nobody has seen the stock's order, so any order is as real as the one dealt."""
    stock = position.hand.stock
    return [tuple(rng.sample(stock, len(stock))) for _ in range(SHUFFLES)]


def candidates(judge: Judge, rng: Random) -> Iterator[Move]:
    """At most one move of each kind, picked without a look at the hidden cards."""
    best = judge.best.move
    moves = judge.view.legal if best.card is None else [o.move for o in judge.plausible]
    least, most = (bound * judge.view.multiplier for bound in (BANDS[0][0], BANDS[-1][1]))
    priced = [move for move in moves if least <= judge.loss(move) < most]
    # A knock pairs up with many discards: the closest call is the one that people make.
    yield from [move for move in priced if kind_of(best, move) == "knock or not"][:1]
    plain = [move for move in priced if Kind.KNOCK not in (best.kind, move.kind)]
    if plain and (judge.loss(move := rng.choice(plain)) < _LARGE or rng.random() < _LARGE_SHARE):
        yield move


def try_contrary_deal(rng: Random) -> Trial:
    """A deal that is called unlucky although it has far less deadwood, and what it then scores."""
    while True:
        dealt = deal(rng)
        first, second = map(deadwood, dealt.hand.hands)
        lighter = int(second < first)
        if abs(first - second) >= CONTRARY_GAP and (claimed := luck.of_deal(dealt, lighter)) < 0:
            playouts, move = Playouts(dealt), next(self_play(dealt))[1].best.move
            scored = fmean(playouts.points_after(move, stock) for stock in _shuffles(dealt, rng))
            return Trial("deal", claimed, scored if dealt.hand.turn == lighter else -scored)
