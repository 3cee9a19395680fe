"""The facts that speak for one discard, and against another."""

from collections.abc import Iterator
from functools import reduce
from itertools import islice
from operator import or_

from ginrummy.coach import facts
from ginrummy.coach.counting import Count, in_order
from ginrummy.coach.facts import Fact
from ginrummy.players.engine import beliefs
from ginrummy.players.outs import PARTNERS
from ginrummy.rules.cards import Card, cards_of, mask_of
from ginrummy.rules.melds import best_arrangement, deadwood_after_discards

# A count is given as a reason only where the engine's beliefs agree that it matters: these are
# chances that a card melds for the opponent.
_SAFER_BY = 0.04
_FAIRLY_SAFE = 0.12
_CLEARLY_LESS = 3  # points of deadwood


def for_discard(
    count: Count, card: Card, rival: Card | None, *, with_hopes: bool = True
) -> Iterator[Fact]:
    """Without a `rival`, the card is compared with any that would leave less deadwood."""
    view = count.view
    danger = {held: belief.melds for held, belief in beliefs(view).items()}
    left = deadwood_after_discards(view.hand, view.taken)
    obvious = min(left, key=lambda held: (left[held], -danger[held]))
    if rival is None and left[obvious] < left[card]:
        rival = obvious
    contrasts = [] if rival is None else list(_contrasts(count, card, rival, danger))
    yield from contrasts[:2]

    told = {type(fact) for fact in contrasts[:2]}
    if waste := _waste(count, card):
        yield waste
    elif left[card] == left[obvious] and not told & {facts.Leaves, facts.Breaks}:
        yield facts.Least(card, left[card])
    if with_hopes and facts.LostOuts not in told:
        yield from islice(hopes(count, card), 1)
    if not count.their_pairs(card):
        yield facts.Safe(card)
    elif danger[card] <= _FAIRLY_SAFE and (thrown := _shunned(count, card)):
        yield facts.Shunned(card, in_order(thrown))
    if rival is None:
        # A player will wonder about the other cards that leave as little.
        peers = [held for held in left if left[held] == left[card]]
        peer = max(peers, key=danger.__getitem__)
        yield from _riskier(count, card, peer, danger)
    if not contrasts and not waste and left[card] > left[obvious]:
        yield facts.Leaves(card, left[card], obvious, left[obvious])


def hopes(count: Count, discard: Card | None) -> Iterator[Fact]:
    """What the next draw could bring, the greatest prize first."""
    kept, limit = count.kept(discard), count.view.knock_limit
    if gin := count.draws_within(kept, 0):
        yield facts.GinOuts(discard, in_order(gin))
    outs = count.outs(kept)
    knocks = count.draws_within(kept, limit) if count.left(discard) > limit else 0
    if knocks.bit_count() > outs.bit_count():
        yield facts.KnockOuts(discard, knocks.bit_count(), count.unseen.bit_count())
    if outs:
        yield facts.Outs(discard, in_order(outs))


def _contrasts(count: Count, card: Card, rival: Card, danger: dict[Card, float]) -> Iterator[Fact]:
    left, rival_left = count.left(card), count.left(rival)
    more = rival_left - left
    meld = count.meld_with(rival)
    if meld and more > 0 and not count.meld_with(card):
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
    yield from _riskier(count, card, rival, danger)
    if 0 < more < _CLEARLY_LESS:
        yield leaves
    melds, rival_melds = len(count.own_pairs(card)), len(count.own_pairs(rival))
    if melds < rival_melds and outs.bit_count() == rival_outs.bit_count():
        yield facts.Prospects(card, melds, rival, rival_melds)


def _riskier(count: Count, card: Card, rival: Card, danger: dict[Card, float]) -> Iterator[Fact]:
    if danger[rival] < danger[card] + _SAFER_BY:
        return
    pairs, rival_pairs = count.their_pairs(card), count.their_pairs(rival)
    if pickups := reduce(or_, rival_pairs, 0) & count.pickups:
        yield facts.Risky(rival, in_order(pickups))
    elif 0 < len(pairs) < len(rival_pairs):
        yield facts.Ways(card, len(pairs), rival, len(rival_pairs))


def _waste(count: Count, card: Card) -> Fact | None:
    """That the card has no partner, or that those it has are losing hope."""
    loose = best_arrangement(count.view.hand).unmelded
    if card not in loose:
        return None
    pairs = [pair for pair in PARTNERS[card] if pair & mask_of(loose)]
    if not pairs:
        return facts.Lone(card, highest=card.points == loose[-1].points)
    near = reduce(or_, pairs)
    needed = near & ~count.held
    if not needed & count.gone:
        return None
    partners = cards_of(near & mask_of(loose))
    gone, live = in_order(needed & count.gone), in_order(needed & count.unseen)
    return facts.Fading(card, partners, gone, live) if len(live) <= len(gone) else None


def _shunned(count: Count, card: Card) -> int:
    neighbours = [c for c in count.their_discards() if c.rank == card.rank or abs(c - card) == 1]
    return mask_of(neighbours) & mask_of(count.view.pile)
