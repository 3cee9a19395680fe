"""Choosing the facts that explain a move, the most telling first."""

from collections.abc import Iterator
from itertools import islice

from ginrummy.coach import facts
from ginrummy.coach.counting import Count, in_order
from ginrummy.coach.discards import for_discard, hopes
from ginrummy.coach.facts import Fact
from ginrummy.coach.judge import Judge
from ginrummy.rules.cards import Card, cards_of
from ginrummy.rules.hand import Phase
from ginrummy.rules.melds import deadwood_after_discards, meldable
from ginrummy.rules.moves import Kind, Move

MOST_REASONS = 3
_EARLY_TURNS = 4
_LATE_TURNS = 8
_NOTABLE_UNDERCUT = 0.1
_AMBUSH_DEADWOOD = 5
_FEW_GIN_OUTS = 2
_NEAR_TARGET = 15  # points


def explain(judge: Judge, move: Move, instead_of: Move | None = None) -> list[Fact]:
    """Why a move is good, or why it is better than another."""
    count, rival = Count(judge.view), instead_of.card if instead_of else None
    found: Iterator[Fact]
    if judge.view.phase is Phase.FORCED:
        found = iter([facts.Forced()])
    elif move.card is None:
        found = _for_taking(count) if move.kind is Kind.TAKE else _for_leaving(count)
    elif move.kind is Kind.KNOCK:
        found = _for_knocking(judge, count, move.card, instead_of)
    elif judge.view.stock <= judge.view.rules.wall:
        found = _for_the_wall(judge, count, instead_of)
    elif knock := _knock_passed_up(judge, count, instead_of):
        found = _for_playing_on(judge, count, move.card, knock)
    else:
        found = for_discard(count, move.card, rival)
    return list(islice(found, MOST_REASONS))


def _best_swap(count: Count, top: Card) -> tuple[Card, int]:
    left = deadwood_after_discards(cards_of(count.held | 1 << top), top)
    discard = min(left, key=left.__getitem__)
    return discard, left[discard]


def _better_draws(count: Count, top: Card, after: int) -> facts.BetterDraws:
    better = count.draws_within(count.held, after - 1).bit_count()
    return facts.BetterDraws(top, better, count.unseen.bit_count())


def _for_taking(count: Count) -> Iterator[Fact]:
    top = count.view.pile[-1]
    before, (discard, after) = count.left(None), _best_swap(count, top)
    if meld := count.meld_with(top):
        yield facts.Joins(top, meld)
    if after == 0:
        yield facts.GinFromPile(top, discard)
        return
    yield facts.Swap(top, discard, before, after, after <= count.view.knock_limit)
    if meld:
        return
    if added := count.outs(count.held ^ 1 << discard | 1 << top) & ~count.outs(count.held):
        yield facts.NewOuts(top, in_order(added))
    draws = _better_draws(count, top, after)
    if 3 * draws.better <= draws.unseen:
        yield draws


def _for_leaving(count: Count) -> Iterator[Fact]:
    top = count.view.pile[-1]
    before, (_, after) = count.left(None), _best_swap(count, top)
    fits = meldable(count.held | 1 << top) >> top & 1
    if not fits:
        yield facts.NoFit(top)
    if fits or after >= before:
        yield facts.SlightGain(top, before, after)
    yield from islice(hopes(count, None), 1)
    if after < before and (draws := _better_draws(count, top, after)).better:
        yield draws


def _undercut(judge: Judge, count: Count, card: Card) -> facts.Undercut:
    return facts.Undercut(card, count.left(card), judge.option(Move(Kind.KNOCK, card)).undercut)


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
    if (gin_outs := count.draws_within(count.kept(card), 0)).bit_count() <= _FEW_GIN_OUTS:
        yield facts.GinOuts(card, in_order(gin_outs))


def _knock_passed_up(judge: Judge, count: Count, other: Move | None) -> Card | None:
    """The card of the knock that playing on is to be compared with, if any."""
    if other is not None:
        return other.card if other.kind is Kind.KNOCK else None
    knocks = [move.card for move in judge.view.legal if move.kind is Kind.KNOCK and move.card]
    return min(knocks, key=count.left, default=None)


def _for_playing_on(judge: Judge, count: Count, card: Card, knock: Card) -> Iterator[Fact]:
    view, left = count.view, count.left(card)
    undercut = _undercut(judge, count, knock)
    if undercut.chance >= _NOTABLE_UNDERCUT:
        yield undercut
    yield from islice(hopes(count, card), 1)
    if 0 < left <= min(_AMBUSH_DEADWOOD, view.knock_limit):
        yield facts.Ambush(card, left)
    if (turns := len(count.their_discards())) >= _LATE_TURNS:
        yield facts.Turns(turns, early=False)
    if (needed := view.rules.target - view.opponent_score) <= _NEAR_TARGET:
        yield facts.Needs(needed, yours=False)
    yield from for_discard(count, card, None, with_hopes=False)


def _for_the_wall(judge: Judge, count: Count, other: Move | None) -> Iterator[Fact]:
    knock = _knock_passed_up(judge, count, other)
    if knock is not None:
        yield _undercut(judge, count, knock)
    yield facts.LastTurn(any(move.kind is Kind.KNOCK for move in judge.view.legal))
