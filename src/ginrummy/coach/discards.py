"""The facts that speak for one discard, and against another."""

from collections.abc import Iterator
from functools import reduce
from itertools import islice
from operator import or_

from ginrummy.coach import facts
from ginrummy.coach.counting import Count, in_order, meld_with
from ginrummy.coach.facts import Fact
from ginrummy.players.engine import beliefs
from ginrummy.players.outs import PARTNERS
from ginrummy.rules.cards import Card, cards_of, mask_of
from ginrummy.rules.melds import best_arrangement, deadwood_after_discards, is_meld

# A count is given as a reason only where the engine's beliefs agree that it matters: these are
# chances that a card melds for the opponent.
_SAFER_BY = 0.02
_FAIRLY_SAFE = 0.12
_CLEARLY_LESS = 3  # points of deadwood
_CLEARLY_FEWER = 2  # ways to meld


def for_discard(count: Count, card: Card, rival: Card | None) -> Iterator[Fact]:
    """Without a `rival`, the card is compared with any that would leave less deadwood."""
    view = count.view
    danger = {held: belief.melds for held, belief in beliefs(view).items()}
    left = deadwood_after_discards(view.hand, view.taken)
    obvious = min(left, key=lambda held: (left[held], -danger[held]))
    if rival is None and left[obvious] < left[card]:
        rival = obvious

    found = [] if rival is None else list(_contrasts(count, card, rival, danger))[:2]
    told = {type(fact) for fact in found}
    if needless := _needless(count, card):
        found.append(needless)
    elif left[card] == left[obvious] and not told & {facts.Leaves, facts.Breaks}:
        found.append(facts.Least(card, left[card]))
    if facts.LostOuts not in told:
        found += islice(hopes(count, card), 1)
    if not count.their_pairs(card):
        found.append(facts.Safe(card))
    elif danger[card] <= _FAIRLY_SAFE and (thrown := _shunned(count, card)):
        found.append(facts.Shunned(card, in_order(thrown)))
    if rival is None:
        # A player will wonder about the other cards that leave as little.
        peer = max((held for held in left if left[held] == left[card]), key=danger.__getitem__)
        found += _riskier(count, card, peer, danger, _CLEARLY_FEWER)
    # Where no count favours the card, the player can at least be told its price.
    yield from found or [facts.Leaves(card, left[card], obvious, left[obvious])]


def hopes(count: Count, discard: Card | None, *, knocking: bool = True) -> Iterator[Fact]:
    """What the next draw could bring, the greatest prize first."""
    kept, limit = count.kept(discard), count.view.knock_limit
    if gin := count.draws_within(kept, 0):
        yield facts.GinOuts(discard, in_order(gin))
    outs = count.outs(kept)
    knocks = count.draws_within(kept, limit) if knocking and count.left(discard) > limit else 0
    if knocks.bit_count() > outs.bit_count():
        yield facts.KnockOuts(discard, knocks.bit_count(), count.unseen.bit_count())
    if outs:
        yield facts.Outs(discard, in_order(outs))


def _contrasts(count: Count, card: Card, rival: Card, danger: dict[Card, float]) -> Iterator[Fact]:
    left, rival_left = count.left(card), count.left(rival)
    more = rival_left - left
    meld = meld_with(count.held, rival)
    if meld and more > 0 and not meld_with(count.held, card):
        yield facts.Breaks(card, rival, meld, more)
        return
    leaves = facts.Leaves(card, left, rival, rival_left)
    if more >= _CLEARLY_LESS:
        yield leaves

    kept, rival_kept = count.kept(card), count.kept(rival)
    gin, rival_gin = count.draws_within(kept, 0), count.draws_within(rival_kept, 0)
    outs, rival_outs = count.outs(kept), count.outs(rival_kept)
    if gin.bit_count() > rival_gin.bit_count():
        yield facts.LostOuts(card, rival, in_order(gin & ~rival_gin), gin=True)
    elif outs.bit_count() > rival_outs.bit_count():
        yield facts.LostOuts(card, rival, in_order(outs & ~rival_outs), gin=False)
    riskier = list(_riskier(count, card, rival, danger, 1))
    yield from riskier
    if 0 < more < _CLEARLY_LESS:
        yield leaves
    melds, rival_melds = len(count.own_pairs(card)), len(count.own_pairs(rival))
    if melds < rival_melds and outs.bit_count() == rival_outs.bit_count() and not riskier:
        yield facts.Prospects(card, melds, rival, rival_melds)


def _riskier(
    count: Count, card: Card, rival: Card, danger: dict[Card, float], margin: int
) -> Iterator[Fact]:
    if danger[rival] < danger[card] + _SAFER_BY:
        return
    pairs, rival_pairs = count.their_pairs(card), count.their_pairs(rival)
    if pickups := reduce(or_, rival_pairs, 0) & count.pickups:
        yield facts.Risky(rival, in_order(pickups))
    elif 0 < len(pairs) <= len(rival_pairs) - margin:
        yield facts.Ways(card, len(pairs), rival, len(rival_pairs))


def _needless(count: Count, card: Card) -> Fact | None:
    """That a meld can spare the card; or that it has no partner, or one with little hope."""
    if meld := meld_with(count.held, card):
        rest = tuple(other for other in meld if other != card)
        return facts.Spare(card, rest) if is_meld(rest) else None
    loose = mask_of(best_arrangement(cards_of(count.held)).unmelded)
    near = reduce(or_, [pair for pair in PARTNERS[card] if pair & loose], 0)
    if not near:
        return facts.Lone(card)
    partners, gone, live = (in_order(near & among) for among in (loose, count.gone, count.unseen))
    if len(partners) == 1 and gone and not near & count.held & ~loose:
        return facts.Fading(card, partners[0], gone, live)
    return None


def _shunned(count: Count, card: Card) -> int:
    neighbours = [c for c in count.their_discards() if c.rank == card.rank or abs(c - card) == 1]
    return mask_of(neighbours) & mask_of(count.view.pile)
