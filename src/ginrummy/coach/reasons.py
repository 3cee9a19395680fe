"""Explanations. Each compares two moves, leads with what decides, and admits the price."""

from typing import cast

from ginrummy.coach import discards, knocks, scores
from ginrummy.coach.counting import is_near, wins_match
from ginrummy.coach.draws import Draw
from ginrummy.coach.facts import endings
from ginrummy.coach.facts.base import AsGood, Fact, Topic, Unexplained
from ginrummy.coach.facts.draws import Forced
from ginrummy.coach.facts.score import Score
from ginrummy.coach.verdicts import Judge
from ginrummy.rules.cards import Card
from ginrummy.rules.hand import Phase
from ginrummy.rules.moves import Kind, Move

MOST_REASONS = 5
AS_GOOD = 0.5  # a loss, in points of an undoubled hand
_USUAL_REASONS = 4  # of a choice that is not about knocking or the match
_CLEAR_GAP = 1.0


def reasons_for(judge: Judge, move: Move) -> list[Fact]:
    """Why a move is the best; or why it is worse than the best, or that it is as good."""
    best = judge.best.move
    if judge.view.phase is Phase.FORCED:
        return [Forced()]
    if move == best:
        return explain(judge, best, rival_of(judge))
    if judge.is_gin(move) and best.kind is not Kind.BIG_GIN:
        return [AsGood(best)]
    if judge.loss(move) >= AS_GOOD * judge.view.multiplier or judge.is_gin(best):
        return explain(judge, best, move)
    numbers = _knock_numbers(judge, best, move)
    return [AsGood(best), *(scores.lead(judge, best, move) if numbers else ()), *numbers]


def explain(judge: Judge, better: Move, worse: Move) -> list[Fact]:
    """What speaks for one legal move against another, and what it gives up."""
    view, rules = judge.view, judge.view.rules
    if better.kind is Kind.BIG_GIN:
        bonuses = cast(int, rules.big_gin_bonus), rules.gin_bonus
        return [endings.BigGin(*(bonus * view.multiplier for bonus in bonuses))]
    if better.card and judge.is_gin(better):
        bonus = rules.gin_bonus * view.multiplier
        return [endings.Gin(better.card, bonus, wins_match(view, bonus))]
    if view.stock <= rules.wall and better.kind is worse.kind is Kind.DISCARD:
        return [endings.LastTurn(can_knock=judge.best_of(Kind.KNOCK) is not None)]

    merits, price = _sides(judge, better, worse)
    lead, numbers = scores.lead(judge, better, worse), _knock_numbers(judge, better, worse)
    if not merits and not any(isinstance(fact, Score) and fact.moral for fact in lead):
        merits, price = [Unexplained(better, worse)], []
    room = (MOST_REASONS if numbers or lead else _USUAL_REASONS) - len(lead) - len(price)
    # The numbers of a knock are always told, in their own place if they have one.
    return [*lead, *_fitting([*merits, *numbers], room, numbers), *price][:MOST_REASONS]


def _fitting(facts: list[Fact], room: int, always: list[Fact]) -> list[Fact]:
    """The first few. A sign is told or left out together with the estimate that it leads up to."""
    groups: list[list[Fact]] = []
    for fact in dict.fromkeys(facts):
        if groups and groups[-1][-1].topic is Topic.READ:
            groups[-1].append(fact)
        else:
            groups.append([fact])
    for group in reversed(groups[1:]):
        if sum(map(len, groups)) > room and group[-1] not in always:
            groups.remove(group)
    return [fact for group in groups for fact in group]


def _sides(judge: Judge, better: Move, worse: Move) -> tuple[list[Fact], list[Fact]]:
    card, rival = better.card, worse.card
    if card is None or rival is None:
        draw = Draw(judge, plainly=worse.kind is Kind.TAKE)
        return draw.for_taking() if better.kind is Kind.TAKE else draw.for_leaving()
    if better.kind is worse.kind is Kind.KNOCK:
        return list(knocks.between_knocks(judge, card, rival)), []
    if better.kind is worse.kind:
        return discards.compare(judge, card, rival)
    if better.kind is Kind.KNOCK:
        return list(knocks.for_knocking(judge, card, rival)), []
    return list(knocks.for_playing_on(judge, card, rival)), knocks.price_of_waiting(judge, card)


def _knock_numbers(judge: Judge, better: Move, worse: Move) -> list[Fact]:
    """The chance of an undercut, and what each is worth, if just one of two moves is a knock."""
    cards = {move.kind: cast(Card, move.card) for move in (better, worse)}
    if set(cards) != {Kind.KNOCK, Kind.DISCARD}:
        return []
    knock = cards[Kind.KNOCK]
    odds = knocks.undercut(judge, knock, for_knocking=better.kind is Kind.KNOCK)
    # Near the target a worth is no longer in points that would be scored.
    if is_near(judge.view):
        return [odds]
    return [odds, knocks.worth(judge, knock, cards[Kind.DISCARD])]


def rival_of(judge: Judge) -> Move:
    """The move that a player is likeliest to weigh against the best."""
    best = judge.best.move
    if best.kind not in (Kind.DISCARD, Kind.KNOCK) or judge.is_gin(best):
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
