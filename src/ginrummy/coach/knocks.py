"""Why to knock, or to play on."""

from collections.abc import Iterator
from statistics import fmean

from ginrummy.coach.counting import in_order
from ginrummy.coach.discards import Pair
from ginrummy.coach.facts import defence, endings
from ginrummy.coach.facts.base import Fact
from ginrummy.coach.fitted import fitted
from ginrummy.coach.verdicts import Judge
from ginrummy.rules.cards import Card
from ginrummy.rules.moves import Kind, Move

_DECIDING_UNDERCUT = 0.25
_NOTABLE_UNDERCUT = 0.1
_AMBUSH_DEADWOOD = 5
_MANY_LAYOFFS = 3
_THREAT = 0.07
_UNHURRIED, _HURRIED = 0.2, 0.3
_UNUSUAL_SHIFT = -0.6  # in the log-odds of an undercut


def undercut(judge: Judge, knock: Card, *, for_knocking: bool) -> endings.Undercut:
    view, left = judge.view, judge.outlook(knock).deadwood
    bonus, gain = view.rules.undercut_bonus * view.multiplier, round(judge.knock_gain(knock))
    level = judge.opponent if _is_unusual(judge.opponent) else None
    return endings.Undercut(knock, left, bonus, judge.undercut(knock), gain, for_knocking, level)


def _is_unusual(opponent: str) -> bool:
    return fitted().level(opponent).undercut_shift <= _UNUSUAL_SHIFT


def worth(judge: Judge, knock: Card, discard: Card) -> Fact:
    moves = Move(Kind.KNOCK, knock), Move(Kind.DISCARD, discard)
    now, later = (judge.option(move).points for move in moves)
    strong = judge.option(moves[0]).undercut if _is_unusual(judge.opponent) else None
    return endings.Worth(now, later, strong)


def _their_next_draw(judge: Judge, outcome: str) -> float:
    """The chance of one of a `Belief`'s outcomes, over the cards that may be in the stock."""
    believed = [judge.beliefs[card] for card in judge.count.unseen_cards]
    return fmean([getattr(b, outcome) for b in believed], [1 - b.held for b in believed])


def for_knocking(judge: Judge, knock: Card, discard: Card) -> Iterator[Fact]:
    odds = undercut(judge, knock, for_knocking=True)
    if judge.view.stock <= judge.view.rules.wall:
        yield from (endings.LastTurn(can_knock=True), odds)
        return
    yield from Pair(judge, knock, discard).regrouping()
    if (threat := _their_next_draw(judge, "gives_gin")) >= _THREAT:
        yield endings.Threat(threat)
    elif (danger := _their_next_draw(judge, "allows_knock")) > _HURRIED:
        yield endings.Hurry(danger)
    yield odds
    yield endings.Waiting(discard, in_order(judge.outlook(discard).gin_outs))
    if not judge.outlook(knock).layoffs:
        yield defence.Layoffs(knock, ())


def for_playing_on(judge: Judge, discard: Card, knock: Card) -> Iterator[Fact]:
    view, odds = judge.view, undercut(judge, knock, for_knocking=False)
    risks: list[Fact] = [worth(judge, knock, discard), odds] if odds.level else [odds]
    if view.stock <= view.rules.wall:
        yield from (*risks, endings.LastTurn(can_knock=True))
        return
    hopes, layoffs = list(_hopes(judge, discard, knock)), judge.outlook(knock).layoffs
    if odds.chance >= _NOTABLE_UNDERCUT and layoffs.bit_count() >= _MANY_LAYOFFS:
        risks.append(defence.Layoffs(knock, in_order(layoffs)))
    if discard != knock:
        yield from Pair(judge, discard, knock).regrouping()
    if max(odds.chance, judge.option(Move(Kind.KNOCK, knock)).undercut) >= _DECIDING_UNDERCUT:
        yield from (*risks, *hopes)
        return
    yield from hopes[:1]
    if view.stock > view.rules.wall + 1:
        keeps = judge.outlook(discard).deadwood <= view.knock_limit
        if (danger := _their_next_draw(judge, "allows_knock")) <= _UNHURRIED:
            yield endings.HasTime(discard, danger, keeps)
        elif keeps:
            yield endings.KeepsKnock(discard)
    yield from (*hopes[1:], *risks)


def _hopes(judge: Judge, discard: Card, knock: Card) -> Iterator[Fact]:
    view, kept = judge.view, judge.outlook(discard)
    if kept.gin_outs:
        bonus = view.rules.gin_bonus * view.multiplier
        yield endings.GinHope(discard, in_order(kept.gin_outs), len(kept.after), bonus)
    if 0 < kept.deadwood <= min(_AMBUSH_DEADWOOD, view.knock_limit):
        yield endings.Ambush(discard, kept.deadwood, view.rules.undercut_bonus * view.multiplier)
    improving = kept.within(judge.outlook(knock).deadwood - 1).bit_count()
    if improving and (judge.undercut(knock) >= _NOTABLE_UNDERCUT or not kept.gin_outs):
        yield endings.Improving(discard, knock, improving, len(kept.after))


def between_knocks(judge: Judge, knock: Card, rival: Card) -> Iterator[Fact]:
    pair = Pair(judge, knock, rival)
    if pair.ours.deadwood < pair.other.deadwood:
        yield pair.leaves()
    yield from pair.layoffs()
