"""Matches between levels, with what the coach said of seat 0 and what then happened."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ginrummy.coach.judge import Grade, Verdict
from ginrummy.coach.review import Decision, Review, gained
from ginrummy.lab.arena import play_match
from ginrummy.lab.coach_check.hidden_hands import Sighting, sighting
from ginrummy.players.levels import player
from ginrummy.rules.match import Match
from ginrummy.rules.moves import Kind, Move
from ginrummy.rules.showdown import Outcome
from ginrummy.rules.variants import Rules


class Quote(NamedTuple):
    chance: float
    happened: bool


class Fault(NamedTuple):
    """A decision that was not the best."""

    position: Match
    opponent: str
    verdict: Verdict
    points_per_chance: float  # at this score; it turns a change in the chance of winning to points


class HandLuck(NamedTuple):
    deal: float
    own_draws: float
    their_draws: float
    points: int  # what seat 0 won, or lost


@dataclass
class Record:
    level: str
    opponent: str
    verdicts: list[Verdict] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    luck: list[HandLuck] = field(default_factory=list)
    winning: list[Quote] = field(default_factory=list)
    undercuts: list[Quote] = field(default_factory=list)
    sightings: list[Sighting] = field(default_factory=list)


def record_match(rules: Rules, level: str, opponent: str, seed: str, *, thorough: bool) -> Record:
    """Only the quoted chances, unless `thorough`."""
    record = Record(level, opponent)
    hands = list(play_match(rules, (player(level), player(opponent)), seed))
    won = hands[-1].winner == 0
    for finished in hands:
        review = Review(finished, 0, opponent)
        record.winning += [Quote(chance, won) for chance in review.chances[:-1]]
        record.undercuts += _undercuts(review)
        if thorough:
            record.verdicts += [decision.verdict for decision in review.decisions]
            record.faults += _faults(review, opponent)
            record.luck.append(_luck(review))
            record.sightings += [sighting(review.positions[d.step]) for d in review.decisions]
    return record


def _undercuts(review: Review) -> Iterator[Quote]:
    """Every best knock short of gin, made or not, is tried against the real hand."""
    for step, _, judge in review.decisions:
        if card := judge.best_knock():
            result = review.positions[step].play(Move(Kind.KNOCK, card)).hand.result
            if result and result.outcome is not Outcome.GIN:
                yield Quote(judge.undercut(card), result.outcome is Outcome.UNDERCUT)


def _faults(review: Review, opponent: str) -> Iterator[Fault]:
    for decision in review.decisions:
        if rate := _points_per_chance(decision):
            yield Fault(review.positions[decision.step], opponent, decision.verdict, rate)


def _points_per_chance(decision: Decision) -> float | None:
    """None for a best move, or where a chance was cut off at 0 or 1."""
    _, verdict, judge = decision
    best, played = judge.best, judge.option(verdict.played)
    if verdict.grade is Grade.BEST or not 0 < played.chance < best.chance < 1:
        return None
    return (best.points - played.points) / (best.chance - played.chance)


def _luck(review: Review) -> HandLuck:
    finished, (deal, *draws) = review.positions[-1], review.lucks
    by_seat = [0.0, 0.0]
    for action, luck in zip(finished.hand.history, draws, strict=True):
        if action.kind is Kind.STOCK:
            by_seat[action.seat] += luck
    return HandLuck(deal, by_seat[0], by_seat[1], gained(finished, 0))
