"""Why to knock, or to play on."""

from collections.abc import Iterator

from ginrummy.coach.counting import in_order, wins_match
from ginrummy.coach.discards import Pair
from ginrummy.coach.facts import defence, endings
from ginrummy.coach.facts.base import Fact, Price
from ginrummy.coach.opponents import HEEDLESS
from ginrummy.coach.reading import next_draw, strongest
from ginrummy.coach.verdicts import Judge
from ginrummy.rules.cards import Card
from ginrummy.rules.moves import Kind, Move

_DECIDING_UNDERCUT = 0.25
_NOTABLE_UNDERCUT = 0.1
_AMBUSH_DEADWOOD = 5
_MANY_LAYOFFS = 3
_THREAT = 0.07
_UNHURRIED, _HURRIED = 0.2, 0.3
_FEEDS = 0.35  # the chance that a discard melds for the opponent
_LEEWAY = 2.0  # points


def undercut(judge: Judge, knock: Card, *, for_knocking: bool) -> endings.Undercut:
    view, left = judge.view, judge.outlook(knock).deadwood
    bonus, gain = view.rules.undercut_bonus * view.multiplier, round(judge.knock_gain(knock))
    decisive = wins_match(view, bonus, theirs=True)
    return endings.Undercut(knock, left, bonus, judge.undercut(knock), gain, for_knocking, decisive)


def _worths(judge: Judge, knock: Card, discard: Card) -> tuple[float, float]:
    now, later = judge.option(Move(Kind.KNOCK, knock)), judge.option(Move(Kind.DISCARD, discard))
    return now.points, later.points


def worth(judge: Judge, knock: Card, discard: Card) -> Fact:
    level = None if judge.against_expert is judge else judge.opponent
    return endings.Worth(*_worths(judge, knock, discard), level)


def _leeway(judge: Judge, knock: Card, discard: Card) -> Iterator[Fact]:
    """If the level accounts for much of what waiting gains."""
    (now, later), usual = (_worths(j, knock, discard) for j in (judge, judge.against_expert))
    extra = later - now - (usual[1] - usual[0])
    least = max(_LEEWAY * judge.view.multiplier, (later - now) / 3)
    if judge.opponent in HEEDLESS and extra >= least:
        yield endings.Leeway(judge.opponent)


def for_knocking(judge: Judge, knock: Card, discard: Card) -> Iterator[Fact]:
    view, odds = judge.view, undercut(judge, knock, for_knocking=True)
    if view.stock <= view.rules.wall:
        yield from (endings.LastTurn(can_knock=True), odds)
        return
    yield from Pair(judge, knock, discard).regrouping()
    yield from (urgent := list(_faults(judge, knock, discard)) or list(_threat(judge)))
    if not urgent and odds.chance < _NOTABLE_UNDERCUT:
        yield from strongest(judge.reader.of_undercut(knock, likely=False))
    yield odds
    if judge.count.draws_again:
        yield endings.Waiting(discard, in_order(judge.outlook(discard).gin_outs))
    else:
        yield endings.LastDraw()
    if not judge.outlook(knock).layoffs:
        yield defence.Layoffs(knock, ())


def _faults(judge: Judge, knock: Card, discard: Card) -> Iterator[Fact]:
    """Playing on with a poor discard is two faults, and the discard may be the greater."""
    played, waiting = Move(Kind.DISCARD, discard), judge.best_of(Kind.DISCARD)
    if waiting and judge.loss(waiting) < judge.loss(played) / 2:
        yield from _heavier(judge, knock, discard)
        if (chance := judge.beliefs[discard].melds) >= _FEEDS:
            yield from strongest(judge.reader.of_card(discard, "melds", likely=True))
            yield defence.Gives(discard, chance)


def _heavier(judge: Judge, knock: Card, rival: Card) -> Iterator[Fact]:
    pair = Pair(judge, knock, rival)
    if (left := pair.ours.deadwood) < pair.other.deadwood:
        yield next(pair.breaks(), endings.Lower(knock, rival, left, pair.other.deadwood))


def _threat(judge: Judge) -> Iterator[Fact]:
    if (threat := next_draw(judge.beliefs, judge.view, "gives_gin")) >= _THREAT:
        yield from strongest(judge.reader.of_next_draw("gives_gin", likely=True))
        yield endings.Threat(threat)
    elif judge.knock_danger > _HURRIED:
        yield from strongest(judge.reader.of_next_draw("allows_knock", likely=True))
        yield endings.Hurry(judge.knock_danger)


def for_playing_on(judge: Judge, discard: Card, knock: Card) -> Iterator[Fact]:
    view, odds = judge.view, undercut(judge, knock, for_knocking=False)
    layoffs, risks = judge.outlook(knock).layoffs, list[Fact]([odds])
    if odds.chance >= _NOTABLE_UNDERCUT:
        risks = [*strongest(judge.reader.of_undercut(knock, likely=True)), odds]
    if view.stock <= view.rules.wall:
        yield from (*risks, endings.LastTurn(can_knock=True))
        return
    hopes = [*_hopes(judge, discard, knock)]
    plainest = sum(isinstance(hope, endings.GinHope | endings.Ambush) for hope in hopes) or 1
    hopes[plainest:plainest] = _leeway(judge, knock, discard)
    if discard != knock:
        yield from Pair(judge, discard, knock).regrouping()
    if odds.chance >= _DECIDING_UNDERCUT or (odds.decisive and odds.chance >= _NOTABLE_UNDERCUT):
        yield from (*risks, *hopes)
    else:
        yield from (*hopes[:3], *risks, *_time(judge, discard, wary=len(risks) > 1), *hopes[3:])
    if odds.chance >= _NOTABLE_UNDERCUT and layoffs.bit_count() >= _MANY_LAYOFFS:
        yield defence.Layoffs(knock, in_order(layoffs))


def price_of_waiting(judge: Judge, discard: Card) -> list[Fact]:
    left = judge.outlook(discard).deadwood
    return [Price(endings.OverLimit(discard, left))] if left > judge.view.knock_limit else []


def _time(judge: Judge, discard: Card, *, wary: bool) -> Iterator[Fact]:
    """`wary` if a sign has been told that the opponent is well along."""
    view = judge.view
    if judge.count.draws_again:
        keeps = judge.outlook(discard).deadwood <= view.knock_limit
        if judge.knock_danger <= _UNHURRIED and not wary:
            yield endings.HasTime(discard, judge.knock_danger, keeps)
        elif keeps:
            yield endings.KeepsKnock(discard)


def _hopes(judge: Judge, discard: Card, knock: Card) -> Iterator[Fact]:
    view, kept = judge.view, judge.outlook(discard)
    draws_again = judge.count.draws_again
    if kept.gin_outs and draws_again:
        bonus, gins = view.rules.gin_bonus * view.multiplier, in_order(kept.gin_outs)
        yield endings.GinHope(discard, gins, len(kept.after), bonus, wins_match(view, bonus))
    if 0 < kept.deadwood <= min(_AMBUSH_DEADWOOD, view.knock_limit - 1):
        yield endings.Ambush(discard, kept.deadwood, view.rules.undercut_bonus * view.multiplier)
    improving = kept.within(judge.outlook(knock).deadwood - 1).bit_count() * draws_again
    if improving and (judge.undercut(knock) >= _NOTABLE_UNDERCUT or kept.gin_outs.bit_count() < 2):
        yield endings.Improving(discard, knock, improving, len(kept.after))


def between_knocks(judge: Judge, knock: Card, rival: Card) -> Iterator[Fact]:
    yield from (*_heavier(judge, knock, rival), *Pair(judge, knock, rival).layoffs())
