"""Explanations. Each compares two moves, leads with what decides, and admits the price."""

from collections.abc import Iterator
from typing import cast

from ginrummy.coach import discards, knocks
from ginrummy.coach.counting import next_game
from ginrummy.coach.draws import Draw
from ginrummy.coach.facts import endings
from ginrummy.coach.facts.base import AsGood, Fact, Unexplained
from ginrummy.coach.facts.draws import Forced
from ginrummy.coach.verdicts import Judge
from ginrummy.rules.cards import Card
from ginrummy.rules.hand import Phase
from ginrummy.rules.moves import Kind, Move

MOST_REASONS = 5
AS_GOOD = 0.5  # a loss, in points of an undoubled hand
_USUAL_REASONS = 4  # of a choice that is not about knocking
_CLEAR_GAP = 1.0
_SCORE_SHARE = 0.5  # of the gap, which must vanish at 0–0 for the score to be the reason
_NEAR_TARGET = 25  # points
_CLEAR_LEAD = 20
_CLEARLY_LESS = 3  # points of deadwood
_FEARED_UNDERCUT = 0.05


def reasons_for(judge: Judge, move: Move) -> list[Fact]:
    """Why a move is the best; or why it is worse than the best, or that it is as good."""
    best = judge.best.move
    if judge.view.phase is Phase.FORCED:
        return [Forced()]
    if move == best:
        return explain(judge, best, _rival(judge))
    if _is_gin(judge, move) and best.kind is not Kind.BIG_GIN:
        return [AsGood(best)]
    if judge.loss(move) >= AS_GOOD * judge.view.multiplier or _is_gin(judge, best):
        return explain(judge, best, move)
    return [AsGood(best), *_knock_numbers(judge, best, move)]


def explain(judge: Judge, better: Move, worse: Move) -> list[Fact]:
    """What speaks for one legal move against another, and what it gives up."""
    view, rules = judge.view, judge.view.rules
    if better.kind is Kind.BIG_GIN:
        bonuses = cast(int, rules.big_gin_bonus), rules.gin_bonus
        return [endings.BigGin(*(bonus * view.multiplier for bonus in bonuses))]
    if better.card and _is_gin(judge, better):
        return [endings.Gin(better.card, rules.gin_bonus * view.multiplier)]
    if view.stock <= rules.wall and better.kind is worse.kind is Kind.DISCARD:
        return [endings.LastTurn(can_knock=judge.best_of(Kind.KNOCK) is not None)]

    merits, price = _sides(judge, better, worse)
    merits = [*_score(judge, better, worse), *merits] if merits else [Unexplained(better, worse)]
    numbers = _knock_numbers(judge, better, worse)
    room = (MOST_REASONS if numbers else _USUAL_REASONS) - len(price)
    # The numbers of a knock are always told, in their own place if they have one.
    spare = [fact for fact in merits if fact not in numbers][room - len(numbers) :]
    return list(dict.fromkeys([*(f for f in merits if f not in spare), *price, *numbers]))


def _sides(judge: Judge, better: Move, worse: Move) -> tuple[list[Fact], list[Fact]]:
    card, rival = better.card, worse.card
    if card is None or rival is None:
        draw = Draw(judge)
        return draw.for_taking() if better.kind is Kind.TAKE else draw.for_leaving()
    gap = judge.loss(worse) - judge.loss(better)
    if better.kind is worse.kind is Kind.KNOCK:
        return list(knocks.between_knocks(judge, card, rival)), []
    if better.kind is worse.kind:
        return discards.compare(judge, card, rival, gap)
    if worse.kind is Kind.KNOCK:
        return list(knocks.for_playing_on(judge, card, rival)), []
    merits = list(knocks.for_knocking(judge, card, rival))
    # Playing on with a poor discard is two faults, and the discard may be the greater.
    waiting = judge.best_of(Kind.DISCARD)
    own = judge.loss(worse) - judge.loss(waiting or worse)
    if waiting and waiting.card and rival != card and own > gap / 2:
        merits = [*discards.compare(judge, waiting.card, rival, own)[0][:2], *merits]
    return merits, []


def _knock_numbers(judge: Judge, better: Move, worse: Move) -> list[Fact]:
    """The chance of an undercut, and what each is worth, if just one of two moves is a knock."""
    cards = {move.kind: cast(Card, move.card) for move in (better, worse)}
    if set(cards) != {Kind.KNOCK, Kind.DISCARD}:
        return []
    knock, for_knocking = cards[Kind.KNOCK], better.kind is Kind.KNOCK
    odds = knocks.undercut(judge, knock, for_knocking=for_knocking)
    worth = knocks.worth(judge, knock, cards[Kind.DISCARD])
    return [worth, odds] if odds.level and not for_knocking else [odds, worth]


def _score(judge: Judge, better: Move, worse: Move) -> Iterator[Fact]:
    view = judge.view
    yours, theirs = (view.rules.target - score for score in (view.score, view.opponent_score))
    if not (moral := _moral(judge, better, worse, yours, theirs)):
        return
    gap, level_gap = (j.loss(worse) - j.loss(better) for j in (judge, judge.at_level_score))
    if gap - level_gap >= max(_CLEAR_GAP * view.multiplier, _SCORE_SHARE * gap):
        yield endings.Score(yours, theirs, next_game(view.sheet), moral)


def _moral(
    judge: Judge, better: Move, worse: Move, yours: int, theirs: int
) -> endings.Moral | None:
    """What the score asks for, where the better move is plainly the one that does it."""
    view, near = judge.view, _NEAR_TARGET * judge.view.multiplier
    if better.card and worse.card:
        ours, other = judge.outlook(better.card), judge.outlook(worse.card)
    else:
        ours, other = judge.after_taking, judge.outlook(None)
        ours, other = (ours, other) if better.kind is Kind.TAKE else (other, ours)
    holds_back = worse.kind is Kind.KNOCK and better.kind is Kind.DISCARD
    feared = holds_back and judge.undercut(cast(Card, worse.card)) >= _FEARED_UNDERCUT
    if feared and theirs <= view.rules.undercut_bonus * view.multiplier:
        return "undercut"
    sheds = ours.deadwood + _CLEARLY_LESS <= other.deadwood
    if not holds_back and (better.kind is Kind.KNOCK or sheds):
        if min(yours, theirs) <= near:
            behind: endings.Moral = "first" if better.kind is Kind.KNOCK else "damage"
            return "enough" if yours <= theirs else behind
        return "ahead" if yours + _CLEAR_LEAD <= theirs else None
    if not holds_back and ours.outs.bit_count() <= other.outs.bit_count():
        return None
    if theirs <= near / 2 and not holds_back:
        return "desperate"
    return "behind" if theirs + _CLEAR_LEAD <= yours else None


def _is_gin(judge: Judge, move: Move) -> bool:
    if move.kind is Kind.KNOCK:
        return judge.outlook(move.card).deadwood == 0
    return move.kind is Kind.BIG_GIN


def _rival(judge: Judge) -> Move:
    """The move that a player is likeliest to weigh against the best."""
    best = judge.best.move
    if best.kind not in (Kind.DISCARD, Kind.KNOCK) or _is_gin(judge, best):
        return judge.ranked()[1]
    if other_kind := judge.best_of(Kind.KNOCK if best.kind is Kind.DISCARD else Kind.DISCARD):
        return other_kind
    ours, least_gap = judge.outlook(best.card), _CLEAR_GAP * judge.view.multiplier
    sound = [option.move for option in judge.plausible[1:]]
    clear = [move for move in sound if judge.loss(move) >= least_gap] or sound[::-1]
    clear = clear or judge.ranked()[1:]

    def has_a_merit(move: Move) -> bool:
        other = judge.outlook(move.card)
        # Breaking a meld makes outs too, but nobody is tempted by those.
        keeps_melds = other.loose.bit_count() <= ours.loose.bit_count()
        return other.deadwood < ours.deadwood or (keeps_melds and bool(other.outs & ~ours.outs))

    return next(filter(has_a_merit, clear), clear[0])
