"""Choosing the facts that explain a move, the most telling first."""

from collections.abc import Iterator
from itertools import islice

from ginrummy.coach import facts
from ginrummy.coach.counting import Count, in_order, meld_with
from ginrummy.coach.discards import for_discard, hopes
from ginrummy.coach.facts import Fact
from ginrummy.coach.judge import Judge
from ginrummy.rules.cards import Card, cards_of
from ginrummy.rules.hand import Phase
from ginrummy.rules.melds import deadwood_after_discards, least_deadwood, meldable
from ginrummy.rules.moves import Kind, Move

MOST_REASONS = 3
_EARLY_TURNS = 4
_LATE_TURNS = 8
_NOTABLE_UNDERCUT = 0.1
_AMBUSH_DEADWOOD = 5
_FEW_GIN_OUTS = 2
_FEW_DRAWS = 0.3  # of the unseen cards
_NEAR_TARGET = 15  # points


def explain(judge: Judge, move: Move, instead_of: Move | None = None) -> list[Fact]:
    """Why a move is good, or why it is better than another."""
    count, rival = Count(judge.view), instead_of.card if instead_of else None
    found: Iterator[Fact]
    if judge.view.phase is Phase.FORCED:
        found = iter([facts.Forced()])
    elif move.card is None:
        found = _for_taking(judge, count) if move.kind is Kind.TAKE else _for_leaving(count)
    elif move.kind is Kind.KNOCK:
        found = _for_knocking(judge, count, move.card, instead_of)
    elif judge.view.stock <= judge.view.rules.wall:
        found = _for_the_wall(judge, count, instead_of)
    elif knock := _knock_passed_up(judge, instead_of):
        found = _for_playing_on(judge, count, move.card, knock)
    else:
        found = for_discard(count, move.card, rival)
    return list(islice(found, MOST_REASONS))


def _least_after_taking(count: Count, top: Card) -> int:
    return min(deadwood_after_discards(cards_of(count.held | 1 << top), top).values())


def _better_draws(count: Count, top: Card) -> facts.BetterDraws:
    better = count.draws_within(count.held, _least_after_taking(count, top) - 1).bit_count()
    unseen = count.unseen.bit_count()
    return facts.BetterDraws(top, better, unseen, few=better < _FEW_DRAWS * unseen)


def _for_taking(judge: Judge, count: Count) -> Iterator[Fact]:
    top, discard = count.view.pile[-1], judge.discard_after_taking()
    kept = count.held ^ 1 << discard | 1 << top
    after = least_deadwood(kept)
    meld = meld_with(kept, top)
    if meld:
        yield facts.Joins(top, meld)
    if after == 0:
        yield facts.GinFromPile(top, discard)
        return
    swap = facts.Swap(top, discard, count.left(None), after, after <= count.view.knock_limit)
    if after < swap.before:
        yield swap
    if gin := count.draws_within(kept, 0) & ~count.draws_within(count.held, 0):
        yield facts.NewOuts(top, discard, in_order(gin), gin=True)
    elif added := count.outs(kept) & ~count.outs(count.held):
        yield facts.NewOuts(top, discard, in_order(added), gin=False)
    if after >= swap.before:
        yield swap
    elif not meld and (draws := _better_draws(count, top)).few:
        yield draws


def _for_leaving(count: Count) -> Iterator[Fact]:
    top = count.view.pile[-1]
    before, after = count.left(None), _least_after_taking(count, top)
    if meldable(count.held | 1 << top) >> top & 1:
        yield facts.SlightGain(top, before, after)
    else:
        yield facts.NoFit(top, useless=after >= before)
    yield from islice(hopes(count, None, knocking=after > count.view.knock_limit), 1)
    if after < before and not (draws := _better_draws(count, top)).few:
        yield draws


def _undercut(judge: Judge, count: Count, card: Card) -> facts.Undercut:
    return facts.Undercut(card, count.left(card), judge.undercut(card))


def _for_knocking(judge: Judge, count: Count, card: Card, other: Move | None) -> Iterator[Fact]:
    view, left = count.view, count.left(card)
    if left == 0:
        yield facts.Gin(card, view.rules.gin_bonus * view.multiplier)
        return
    if other and other.kind is Kind.KNOCK and other.card and count.left(other.card) > left:
        yield facts.Leaves(card, left, other.card, count.left(other.card))
    else:
        yield facts.Knock(card, left, view.knock_limit)
    yield _undercut(judge, count, card)
    if view.stock <= view.rules.wall:
        yield facts.LastTurn(can_knock=True)
        return
    if (needed := view.rules.target - view.score) <= _NEAR_TARGET:
        yield facts.Needs(needed, yours=True)
    if (turns := len(count.their_discards())) <= _EARLY_TURNS:
        yield facts.Turns(turns, early=True)
    kept = [count.kept(held) for held in view.hand if held != view.taken]
    if (most := max(count.draws_within(ten, 0).bit_count() for ten in kept)) <= _FEW_GIN_OUTS:
        yield facts.FarFromGin(most)


def _knock_passed_up(judge: Judge, other: Move | None) -> Card | None:
    """The card of the knock that playing on is to be compared with, if any."""
    if other is None:
        return judge.best_knock()
    return other.card if other.kind is Kind.KNOCK else None


def _for_playing_on(judge: Judge, count: Count, card: Card, knock: Card) -> Iterator[Fact]:
    view, left = count.view, count.left(card)
    undercut = _undercut(judge, count, knock)
    if undercut.chance >= _NOTABLE_UNDERCUT:
        yield undercut
    yield from islice(hopes(count, card, knocking=False), 1)
    if 0 < left <= min(_AMBUSH_DEADWOOD, view.knock_limit):
        yield facts.Ambush(card, left)
    if (turns := len(count.their_discards())) >= _LATE_TURNS:
        yield facts.Turns(turns, early=False)
    if (needed := view.rules.target - view.opponent_score) <= _NEAR_TARGET:
        yield facts.Needs(needed, yours=False)
    if improving := count.draws_within(count.kept(card), left - 1).bit_count():
        yield facts.Improving(card, improving, count.unseen.bit_count())
    if not count.their_pairs(card):
        yield facts.Safe(card)
    elif not improving and undercut.chance < _NOTABLE_UNDERCUT:
        yield undercut  # for want of anything better


def _for_the_wall(judge: Judge, count: Count, other: Move | None) -> Iterator[Fact]:
    knock = _knock_passed_up(judge, other)
    if knock is not None:
        yield _undercut(judge, count, knock)
    yield facts.LastTurn(can_knock=judge.best_knock() is not None)
