"""The belief net: what the opponent holds, and what each card would do for that hand.

One small net is shared by all cards. It sees the states of a card's neighbours (its suit to three
ranks away, all suits to two), how it compares with the opponent's last discards, and the context.
"""

from ginrummy.kernels.arrays import BLOCK, Floats
from ginrummy.kernels.bitboards import DECK, EACH_SUIT
from ginrummy.kernels.inputs import BELIEF_AT, RECENT, BeliefInputs, write
from ginrummy.kernels.machine import add, at_least, count, dot, kernel, layer, load, lowest, store
from ginrummy.kernels.net import (
    BELIEF_BIAS,
    BELIEF_HEADS,
    BELIEF_HEADS_BIAS,
    BELIEF_ORDER,
    BELIEF_RANK,
    BELIEF_RANKS,
    BELIEF_SECOND,
    BELIEF_SECOND_BIAS,
    BELIEF_SITUATION,
    BELIEF_SUIT,
    GAPS,
    sigmoid,
)
from ginrummy.kernels.recall import STATES
from ginrummy.kernels.state import (
    BELIEFS,
    GINS,
    HELD,
    KNOCKS,
    LOOSE,
    MELDS,
    SAVES,
    SeatState,
)

NO_FLOOR = -1e30


@kernel
def believe(net: Floats, state: SeatState, wanted: int) -> None:
    """Fill in the beliefs about the `wanted` cards, which must include the unseen and pickups."""
    states, shared, first = state.card_states, state.shared[:BLOCK], state.first[:BLOCK]
    second = state.second[:BLOCK]
    layer(state.context[:BELIEF_AT], net[BELIEF_SITUATION:], net[BELIEF_BIAS:], NO_FLOOR, shared)
    for rank in range(1, 14):
        cards = wanted & EACH_SUIT << rank
        common = add(load(shared, 0), load(net, BELIEF_RANK + (rank - 1) * BLOCK))
        for step in range(5):
            for lane in range(0, 64, 16):
                near = states[(lane + rank + step - 2) & 63]
                common = add(common, load(net, BELIEF_RANKS + (step * STATES + near) * BLOCK))
        for age in range(RECENT):
            thrown = state.recent[age]
            gap = 4 + max(-4, min(4, min(rank, 10) - thrown)) if thrown else GAPS - 1
            common = add(common, load(net, BELIEF_ORDER + (age * GAPS + gap) * BLOCK))
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            total = common
            for step in range(7):
                near = states[(card + step - 3) & 63]
                total = add(total, load(net, BELIEF_SUIT + (step * STATES + near) * BLOCK))
            store(first, 0, at_least(total, 0.0))
            layer(first, net[BELIEF_SECOND:], net[BELIEF_SECOND_BIAS:], 0.0, second)
            hidden = load(second, 0)
            for head in range(BELIEFS):
                state.belief[head][card] = dot(hidden, load(net, BELIEF_HEADS + head * BLOCK))
    for head in range(BELIEFS):
        row, bias = state.belief[head], float(net[BELIEF_HEADS_BIAS + head])
        for card in range(64):
            row[card] = sigmoid(row[card] + bias)
    _weigh_draws(state)
    _summarise(state)


@kernel
def _weigh_draws(state: SeatState) -> None:
    """The chance of drawing each card next, and of drawing both partners of a lone card."""
    chance = state.draw_chance
    total = 1e-9
    for card in range(64):
        chance[card] = (1 - state.belief[HELD][card]) * (state.unseen >> card & 1)
        total += chance[card]
    for points in range(11):
        state.chance_of_points[points] = 0
    for card in range(64):
        chance[card] /= total
        state.chance_of_points[min(card & 15, 10)] += chance[card]
    cards = state.hand
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        a, b, c = chance[card ^ 16], chance[card ^ 32], chance[card ^ 48]
        below, above = chance[card - 1], chance[card + 1]
        runs = below * (above + chance[(card - 2) & 63]) + above * chance[card + 2]
        state.potential[card] = 100 * (a * b + a * c + b * c + runs)


@kernel
def _summarise(state: SeatState) -> None:
    """What the beliefs add up to: how far along the opponent is, and how rich the stock."""
    belief = state.belief
    deadwood = loose = high = held = melds = gins = knocks = saves = drawn = 0.0
    cards = (state.unseen | state.pickups) & DECK
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        points, chance = min(card & 15, 10), state.draw_chance[card]
        deadwood += belief[LOOSE][card] * points
        loose += belief[LOOSE][card]
        high += belief[LOOSE][card] * (points > 7)
        held += belief[HELD][card] * points * (state.unseen >> card & 1)
        melds += chance * belief[MELDS][card]
        gins += chance * belief[GINS][card]
        knocks += chance * belief[KNOCKS][card]
        saves += chance * belief[SAVES][card]
        drawn += chance * points
    inputs = BeliefInputs(
        deadwood=deadwood / 20,
        deadwood_under_20=max(0.0, 20 - deadwood) / 8,
        deadwood_under_10=max(0.0, 10 - deadwood) / 4,
        loose_cards=loose / 4,
        high_loose_cards=high,
        hidden_points=held / 40,
        draw_melds=5 * melds,
        draw_gives_gin=15 * gins,
        draw_allows_knock=5 * knocks,
        draw_saves=5 * saves,
        mean_stock_card=drawn - 6.5,
        unseen=count(state.unseen) / 20,
    )
    write(state.context, BELIEF_AT, inputs)
