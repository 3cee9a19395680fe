"""Matches between levels, with what the coach said of each seat and what then happened."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, cast

from ginrummy.coach.counting import meld_with
from ginrummy.coach.facts.base import Unexplained
from ginrummy.coach.review import Review, gained
from ginrummy.coach.verdicts import Verdict
from ginrummy.coach.winning import Form
from ginrummy.kernels.bitboards import deadwood_after_discard
from ginrummy.lab.arena import play_match
from ginrummy.players.levels import player
from ginrummy.rules.cards import Card, mask_of
from ginrummy.rules.moves import Kind
from ginrummy.rules.scoresheet import Scoresheet
from ginrummy.rules.showdown import Outcome
from ginrummy.rules.variants import Rules

_EVERY = 4  # steps between the chances of winning that are kept: neighbours say the same


class Quote(NamedTuple):
    chance: float
    happened: bool


class Moment(NamedTuple):
    """A chance of winning between equals, and what it is to be adjusted by."""

    even_chance: float
    sheet: Scoresheet
    form: Form  # in this match, to the end of the hand under review


class Gain(NamedTuple):
    """What a knock that stood was said to win, and won, in undoubled points."""

    quoted: float
    won: float


class HandLuck(NamedTuple):
    deal: float
    own_draws: float
    their_draws: float
    points: int  # what the seat won, or lost


@dataclass
class Record:
    level: str
    opponent: str
    won: bool
    form: Form = field(default_factory=Form)
    moments: list[Moment] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)
    undercuts: list[Quote] = field(default_factory=list)
    melds: list[Quote] = field(default_factory=list)  # that a discard melds for the opponent
    gins: list[Quote] = field(default_factory=list)  # that it gives gin
    knocks: list[Quote] = field(default_factory=list)  # that it allows a knock
    gains: list[Gain] = field(default_factory=list)
    luck: list[HandLuck] = field(default_factory=list)
    unexplained: list[bool] = field(default_factory=list)  # for each flagged move


def record_match(
    rules: Rules, levels: tuple[str, str], seed: str, *, thorough: bool
) -> list[Record]:
    """A record for each seat. Luck and explanations are slow: only seat 0's, if `thorough`."""
    hands = list(play_match(rules, list(map(player, levels)), seed))
    records = [Record(levels[seat], levels[1 - seat], hands[-1].winner == seat) for seat in (0, 1)]
    for finished in hands:
        for seat, record in enumerate(records):
            review = Review(finished, seat, record.opponent)
            record.form = record.form.plus(review.form)
            chances = review.even_chances[:-1:_EVERY]
            record.moments += [Moment(c, finished.sheet_before, record.form) for c in chances]
            record.verdicts += [j.against_expert.verdict(v.played) for _, v, j in review.decisions]
            _try_knocks(review, record)
            _try_discards(review, record)
            if thorough and seat == 0:
                record.luck.append(_luck(review))
                record.unexplained += _unexplained(review)
    return records


def _try_knocks(review: Review, record: Record) -> None:
    """Every best knock short of gin, made or not, is tried against the real hand."""
    for step, _, judge in review.decisions:
        knock = judge.best_of(Kind.KNOCK)
        result = review.positions[step].play(knock).hand.result if knock else None
        if knock and knock.card and result and result.outcome is not Outcome.GIN:
            undercut, times = result.outcome is Outcome.UNDERCUT, judge.view.multiplier
            record.undercuts.append(Quote(judge.undercut(knock.card), undercut))
            if not undercut:
                record.gains.append(
                    Gain(judge.knock_gain(knock.card) / times, result.points / times)
                )


def _try_discards(review: Review, record: Record) -> None:
    """The best move's card is given to the real hand, at one turn in a few."""
    turns = [decision for decision in review.decisions if decision.verdict.best.card]
    for step, verdict, judge in turns[review.positions[0].number % _EVERY :: _EVERY]:
        card, view = cast(Card, verdict.best.card), judge.view
        theirs = mask_of(review.positions[step].hand.hands[1 - view.seat]) | 1 << card
        left = deadwood_after_discard(theirs)
        record.melds.append(Quote(judge.beliefs[card].melds, bool(meld_with(theirs, card))))
        record.gins.append(Quote(judge.beliefs[card].gives_gin, left == 0))
        if view.knock_limit:
            record.knocks.append(Quote(judge.beliefs[card].allows_knock, left <= view.knock_limit))


def _unexplained(review: Review) -> Iterator[bool]:
    for decision in review.decisions:
        if decision.verdict.flagged:
            yield Unexplained in map(type, decision.reasons())


def _luck(review: Review) -> HandLuck:
    finished, (deal, *draws) = review.positions[-1], review.lucks
    by_seat = [0.0, 0.0]
    for action, luck in zip(finished.hand.history, draws, strict=True):
        if action.kind is Kind.STOCK:
            by_seat[action.seat] += luck
    return HandLuck(deal, by_seat[0], by_seat[1], gained(finished, 0))
