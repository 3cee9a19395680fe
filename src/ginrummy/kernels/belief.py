"""The belief net: what the opponent holds, and what each card would do for that hand.

One small net is shared by all cards. It sees the states of a card's neighbours (its suit to three
ranks away, all suits to two), how it compares with the opponent's last discards, and the table.
"""

from ginrummy.kernels.bitboards import DECK, EACH_SUIT
from ginrummy.kernels.jit import kernel
from ginrummy.kernels.machine import BLOCK, Floats, add, at_least, count, dot, load, lowest, store
from ginrummy.kernels.mind import (
    BELIEFS,
    GINS,
    HELD,
    KNOCKS,
    LOOSE,
    MELDS,
    RECENT,
    SAVES,
    SITUATION,
    Mind,
    write,
)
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
    layer,
    sigmoid,
)
from ginrummy.kernels.recall import STATES

NO_FLOOR = -1e30


@kernel
def believe(net: Floats, mind: Mind, wanted: int) -> None:
    """Fill in the beliefs about the `wanted` cards, which must include the unseen and pickups."""
    states, shared, first = mind.states, mind.shared[:BLOCK], mind.first[:BLOCK]
    second = mind.second[:BLOCK]
    layer(mind.context[:SITUATION], net[BELIEF_SITUATION:], net[BELIEF_BIAS:], NO_FLOOR, shared)
    for rank in range(1, 14):
        cards = wanted & EACH_SUIT << rank
        common = add(load(shared, 0), load(net, BELIEF_RANK + (rank - 1) * BLOCK))
        for step in range(5):
            for lane in range(0, 64, 16):
                state = states[(lane + rank + step - 2) & 63]
                common = add(common, load(net, BELIEF_RANKS + (step * STATES + state) * BLOCK))
        for age in range(RECENT):
            thrown = mind.recent[age]
            gap = 4 + max(-4, min(4, min(rank, 10) - thrown)) if thrown else GAPS - 1
            common = add(common, load(net, BELIEF_ORDER + (age * GAPS + gap) * BLOCK))
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            total = common
            for step in range(7):
                state = states[(card + step - 3) & 63]
                total = add(total, load(net, BELIEF_SUIT + (step * STATES + state) * BLOCK))
            store(first, 0, at_least(total, 0.0))
            layer(first, net[BELIEF_SECOND:], net[BELIEF_SECOND_BIAS:], 0.0, second)
            hidden = load(second, 0)
            for head in range(BELIEFS):
                mind.belief[head, card] = dot(hidden, load(net, BELIEF_HEADS + head * BLOCK))
    for head in range(BELIEFS):
        row, bias = mind.belief[head], net[BELIEF_HEADS_BIAS + head]
        for card in range(64):
            row[card] = sigmoid(row[card] + bias)
    _weigh_draws(mind)
    _summarise(mind)


@kernel
def _weigh_draws(mind: Mind) -> None:
    """The chance of drawing each card next, and of drawing both partners of a lone card."""
    chance = mind.draw_chance
    total = 1e-9
    for card in range(64):
        chance[card] = (1 - mind.belief[HELD, card]) * (mind.unseen >> card & 1)
        total += chance[card]
    for points in range(11):
        mind.chance_of_points[points] = 0
    for card in range(64):
        chance[card] /= total
        mind.chance_of_points[min(card & 15, 10)] += chance[card]
    cards = mind.hand
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        a, b, c = chance[card ^ 16], chance[card ^ 32], chance[card ^ 48]
        below, above = chance[card - 1], chance[card + 1]
        runs = below * (above + chance[(card - 2) & 63]) + above * chance[card + 2]
        mind.potential[card] = 100 * (a * b + a * c + b * c + runs)


@kernel
def _summarise(mind: Mind) -> None:
    """What the beliefs add up to: how far along the opponent is, and how rich the stock."""
    belief = mind.belief
    deadwood = loose = high = held = melds = gins = knocks = saves = drawn = 0.0
    cards = (mind.unseen | mind.pickups) & DECK
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        points, chance = min(card & 15, 10), mind.draw_chance[card]
        deadwood += belief[LOOSE, card] * points
        loose += belief[LOOSE, card]
        high += belief[LOOSE, card] * (points > 7)
        held += belief[HELD, card] * points * (mind.unseen >> card & 1)
        melds += chance * belief[MELDS, card]
        gins += chance * belief[GINS, card]
        knocks += chance * belief[KNOCKS, card]
        saves += chance * belief[SAVES, card]
        drawn += chance * points
    # fmt: off
    write(mind.context, SITUATION, (
        deadwood / 20, max(0.0, 20 - deadwood) / 8, max(0.0, 10 - deadwood) / 4, loose / 4, high,
        held / 40, 5 * melds, 15 * gins, 5 * knocks, 5 * saves, drawn - 6.5,
        count(mind.unseen) / 20,
    ))
    # fmt: on
