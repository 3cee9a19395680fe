"""Finding puzzles in Expert's play against itself."""

from collections import Counter
from collections.abc import Callable, Iterator
from random import Random
from statistics import fmean
from typing import NamedTuple

from ginrummy.coach.leaks import Leak, kind_of
from ginrummy.coach.puzzles.fairness import CLEAR_LOSS, is_explained, judge_of
from ginrummy.coach.puzzles.library import Difficulty, Entry
from ginrummy.coach.puzzles.position import write_position
from ginrummy.coach.verdicts import Judge
from ginrummy.lab.puzzles.plain import plain_moves
from ginrummy.lab.puzzles.rollouts import Lead, Rollouts
from ginrummy.players.levels import player
from ginrummy.rules.cards import DECK, Cards, mask_of
from ginrummy.rules.hand import Hand
from ginrummy.rules.match import Match
from ginrummy.rules.melds import deadwood
from ginrummy.rules.moves import Kind, Move
from ginrummy.rules.variants import OKLAHOMA, STANDARD

# For each theme, how many are wanted that plain play solves never, sometimes and always. Some
# themes are nearly always solved by it, and so have few.
WANTED = {
    Leak.KNOCKS_TOO_SOON: (125, 0, 0),
    Leak.KNOCKS_TOO_LATE: (0, 0, 50),
    Leak.MISSES_PICKUPS: (0, 40, 15),
    Leak.TAKES_TOO_MUCH: (60, 10, 0),
    Leak.FEEDS_THE_OPPONENT: (110, 0, 0),
    Leak.CLINGS_TO_DEAD_CARDS: (22, 10, 8),
    Leak.CLINGS_TO_HIGH_CARDS: (0, 0, 40),
    Leak.BREAKS_COMBINATIONS: (110, 0, 0),
}
MOST_HANDS = 30_000
_LEAST_LEAD = CLEAR_LOSS + 0.05  # rounding differs between machines
_OBVIOUS_LEAD = 15
_MOST_THROWN = 29  # a longer list of discards pushes the moves off a small phone
_RULES = (STANDARD, STANDARD, STANDARD, OKLAHOMA)
_FIRST_HANDS = 0.4  # the share played at 0–0; the others are at random scores
_LEVELS = ("intermediate", "advanced") * 3  # they waver, so each tries three times
_REAL_SHUFFLES = 20

Share = tuple[Leak, int]  # a place in WANTED


class Candidate(NamedTuple):
    match: Match
    share: Share
    tempting: Move


class Found(NamedTuple):
    entry: Entry
    missed: float  # the share of the levels' tries
    plain: bool  # plain play may solve it
    real: float  # the lead over the next move on the real hidden cards, which chose nothing


class Search(NamedTuple):
    found: list[Found]
    hands: int
    played_out: int  # candidates


def wanted(size: float) -> Counter[Share]:
    shares = {(theme, n): row[n] for theme, row in WANTED.items() for n in range(len(row))}
    return +Counter({share: int(number * size) for share, number in shares.items()})


def search(seed: int, size: float, progress: Callable[[int], None]) -> Search:
    """At most one puzzle from a hand, until every theme has its share."""
    room, found, hands, played_out = wanted(size), list[Found](), 0, 0
    while room.total() and hands < MOST_HANDS:
        rng, hands = Random(f"{seed}/{hands}"), hands + 1
        open_ones = [candidate for candidate in _candidates(_deal(rng)) if room[candidate.share]]
        if not open_ones:
            continue
        candidate = rng.choice(open_ones)
        position = write_position(candidate.match.view(candidate.match.hand.turn))
        judge = judge_of(position)
        best, following = judge.ranked()[:2]
        rivals = list(dict.fromkeys([following, candidate.tempting]))
        if judge.loss(following) < _LEAST_LEAD:
            continue
        if not all(is_explained(judge, move) for move in (best, *rivals)):
            continue
        played_out += 1
        rollouts = Rollouts(judge, rng)
        if lead := rollouts.confirm(rivals):
            room[candidate.share] -= 1
            found.append(_found(candidate, position, judge, rollouts, lead, rng))
            progress(len(found))
    return Search(_graded(found, Random(seed)), hands, played_out)


def _deal(rng: Random) -> Match:
    """Never a doubled hand, in which a lead of four points would be one of two."""
    rules = rng.choice(_RULES)
    while (hand := Hand.deal(rules, rng.sample(DECK, len(DECK)), rng.randrange(2))).multiplier > 1:
        pass
    scores = rng.randrange(rules.target), rng.randrange(rules.target)
    return Match.at(hand, (0, 0) if rng.random() < _FIRST_HANDS else scores)


def _candidates(match: Match) -> Iterator[Candidate]:
    while match.hand.result is None:
        judge = Judge(match.view(match.hand.turn), "expert")
        best, view = judge.best.move, judge.view
        if sum(action.kind is Kind.DISCARD for action in view.history) > _MOST_THROWN:
            return
        if len(judge.plausible) > 1 and not _is_gin(view.hand, best):
            following = judge.plausible[1].move
            if _LEAST_LEAD <= judge.loss(following) < _OBVIOUS_LEAD:
                plain = plain_moves(view)
                tempting = next((move for move in plain if move != best), following)
                solves = (best in plain) + (plain == [best])
                yield Candidate(match, (kind_of(judge, tempting), solves), tempting)
        match = match.play(best)


def _is_gin(hand: Cards, move: Move) -> bool:
    return move.kind is Kind.KNOCK and deadwood([card for card in hand if card != move.card]) == 0


def _found(
    candidate: Candidate, position: str, judge: Judge, rollouts: Rollouts, lead: Lead, rng: Random
) -> Found:
    (best, following), (theme, solves) = judge.ranked()[:2], candidate.share
    gap, points, error = (round(figure, 2) for figure in (judge.loss(following), *lead))
    entry = Entry(theme, Difficulty.EASY, str(best), gap, points, error, position)
    missed = fmean(player(level)(judge.view, rng)._replace(melds=None) != best for level in _LEVELS)
    hand = candidate.match.hand
    real = rollouts.gaps([following], [mask_of(hand.hands[1 - hand.turn])] * _REAL_SHUFFLES)
    return Found(entry, missed, solves > 0, fmean(real[following]))


def _graded(found: list[Found], rng: Random) -> list[Found]:
    """Shuffled, with each theme in thirds: by how often the levels miss, and then by the lead."""
    graded, levels = [], list(Difficulty)
    for theme in Leak:
        own = [one for one in found if one.entry.theme is theme]
        for place, one in enumerate(sorted(own, key=lambda one: (one.missed, -one.entry.lead))):
            difficulty = levels[len(levels) * place // len(own)]
            graded.append(one._replace(entry=one.entry._replace(difficulty=difficulty)))
    rng.shuffle(graded)
    return graded
