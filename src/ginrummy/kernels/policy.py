"""The value net, and the weighing of a seat's options with it."""

from ginrummy.kernels.belief import NO_FLOOR, believe
from ginrummy.kernels.bitboards import completions, deadwood, deadwood_after_discard, loose_cards
from ginrummy.kernels.features import describe
from ginrummy.kernels.jit import kernel
from ginrummy.kernels.machine import BLOCK, Floats, dot, load, lowest
from ginrummy.kernels.mind import (
    CANDIDATE,
    CONTEXT,
    DISCARD,
    DISCARDING,
    FORCED,
    KNOCK,
    OFFERED,
    PASS,
    STOCK,
    TAKE,
    WALL,
    Mind,
    barred,
    note,
    on_offer,
)
from ginrummy.kernels.net import (
    DRAW,
    KNOCK_NOW,
    PLAY_ON,
    UNDERCUT,
    VALUE_FIRST_BIAS,
    VALUE_HEADS,
    VALUE_HEADS_BIAS,
    VALUE_SECOND_BIAS,
    VALUE_THIRD,
    VALUE_THIRD_BIAS,
    layer,
    sigmoid,
    width_of,
)
from ginrummy.kernels.recall import recall

# Until the stock is this low, play skips moves that plainly wreck the hand.
_ENDGAME = 8
_SLACK = 3


@kernel
def _survey(net: Floats, mind: Mind, cards: int) -> None:
    """Work out all that the options share. `cards` are those that they may hold loose or throw."""
    recall(mind)
    believe(net, mind, mind.unseen | mind.pickups | cards)
    width = width_of(net)
    weights, bias = net[VALUE_FIRST_BIAS + width :], net[VALUE_FIRST_BIAS:]
    layer(mind.context[:CONTEXT], weights, bias, NO_FLOOR, mind.shared[:width])


@kernel
def _evaluate(net: Floats, mind: Mind, kept: int, thrown: int, row: int) -> None:
    """Run the value net as far as its heads."""
    describe(mind, kept, thrown, mind.rows[row])
    width = width_of(net)
    first, second, third = mind.first[:width], mind.second[:BLOCK], mind.third[:BLOCK]
    at = VALUE_FIRST_BIAS + width * (1 + CONTEXT)
    layer(mind.rows[row], net[at:], mind.shared[:width], 0.0, first)
    layer(first, net[at + width * CANDIDATE :], net[VALUE_SECOND_BIAS:], 0.0, second)
    layer(second, net[VALUE_THIRD:], net[VALUE_THIRD_BIAS:], 0.0, third)


@kernel
def _head(net: Floats, mind: Mind, head: int) -> float:
    weights = load(net, VALUE_HEADS + head * BLOCK)
    value: float = dot(load(mind.third, 0), weights) + net[VALUE_HEADS_BIAS + head]
    return value


@kernel
def _offer(mind: Mind, kind: int, card: int, row: int, value: float) -> None:
    option = mind.options
    mind.kind[option], mind.card[option], mind.row[option] = kind, card, row
    mind.value[option], mind.undercut[option] = value, 0.0
    mind.options += 1


@kernel
def best_value(mind: Mind) -> float:
    best = NO_FLOOR
    for option in range(mind.options):
        best = max(best, mind.value[option])
    return best


@kernel
def least_left(hand: int, bar: int) -> tuple[int, int]:
    """The least deadwood that a legal discard leaves, and a discard that does."""
    least, best = 1000, 0
    cards = hand & ~bar
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        left = deadwood(hand ^ 1 << card)
        if left < least:
            least, best = left, card
    return least, best


@kernel
def _weigh_discards(net: Floats, mind: Mind, everything: bool) -> bool:
    """Returns whether there is gin."""
    _survey(net, mind, mind.hand)
    hand = mind.hand
    least, _ = least_left(hand, barred(mind))
    most = max(least, deadwood(hand)) + _SLACK if mind.stock > _ENDGAME else 1000
    mind.options = row = 0
    cards = hand & ~barred(mind)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        left = deadwood(hand ^ 1 << card)
        if not everything and left > (most if least else 0):
            continue
        _evaluate(net, mind, hand ^ 1 << card, card, row)
        if everything or least:
            value = _head(net, mind, PLAY_ON) if mind.stock > WALL else 0.0
            _offer(mind, DISCARD, card, row, value)
        if left <= mind.limit and (everything or left == least):
            _offer(mind, KNOCK, card, row, _head(net, mind, KNOCK_NOW))
            mind.undercut[mind.options - 1] = sigmoid(_head(net, mind, UNDERCUT)) * (left > 0)
        row += 1
    return least == 0


@kernel
def _tempting(mind: Mind) -> bool:
    """Whether the top of the pile is worth weighing."""
    hand, bit = mind.hand, 1 << on_offer(mind)
    if completions(hand) & bit or mind.stock <= _ENDGAME:
        return True
    return deadwood_after_discard(hand | bit) < deadwood(hand)


@kernel
def weigh_if_needed(net: Floats, mind: Mind) -> None:
    """The plausible options, as from `weigh`, but a lone one is left without its value."""
    if mind.phase == DISCARDING or (mind.phase != FORCED and _tempting(mind)):
        weigh(net, mind, False)
    else:
        mind.options = 0
        _offer(mind, PASS if mind.phase == OFFERED else STOCK, 0, 0, 0.0)


@kernel
def weigh(net: Floats, mind: Mind, everything: bool) -> None:
    """List the seat's options with their values: all legal moves, or only the plausible ones."""
    phase, hand = mind.phase, mind.hand
    if phase == DISCARDING:
        _weigh_discards(net, mind, everything)
        return

    top = on_offer(mind)
    bit = 1 << top
    take, gin = NO_FLOOR, False
    if phase != FORCED and (everything or _tempting(mind)):
        # Taking is worth the best discard that would follow.
        note(mind, top | TAKE << 6)
        mind.hand, mind.phase = hand | bit, DISCARDING
        gin = _weigh_discards(net, mind, everything)
        take = best_value(mind)
        mind.hand, mind.phase = hand, phase
        mind.events -= 1

    mind.options = 0
    if take > NO_FLOOR:
        _offer(mind, TAKE, top, 0, take)
    if everything or not gin:
        # Passing first leaves the upcard to the dealer, much like a discard.
        left_over = top if phase == OFFERED and not mind.dealt else 0
        _survey(net, mind, bit | (hand if everything else loose_cards(hand, 0)))
        _evaluate(net, mind, hand, left_over, 0)
        _offer(mind, PASS if phase == OFFERED else STOCK, 0, 0, _head(net, mind, DRAW))
