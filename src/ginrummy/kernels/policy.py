"""The value net, and the weighing of a seat's options with it."""

from ginrummy.kernels.arrays import BLOCK, Doubles, Floats, Ints
from ginrummy.kernels.belief import NO_FLOOR, believe
from ginrummy.kernels.bitboards import completions, deadwood, deadwood_after_discard, loose_cards
from ginrummy.kernels.features import describe
from ginrummy.kernels.inputs import CANDIDATE, CONTEXT
from ginrummy.kernels.machine import dot, kernel, layer, load, lowest
from ginrummy.kernels.net import (
    DRAW,
    KNOCK_NOW,
    PLAY_ON,
    UNDERCUT,
    VALUE_FIRST_BIAS,
    VALUE_HEADS,
    VALUE_HEADS_BIAS,
    VALUE_SECOND_BIAS,
    VALUE_SHAPE,
    VALUE_THIRD,
    VALUE_THIRD_BIAS,
    sigmoid,
    width_of,
)
from ginrummy.kernels.recall import recall
from ginrummy.kernels.shape import embed_shape
from ginrummy.kernels.state import (
    BIG_GIN,
    DISCARD,
    DISCARDING,
    FORCED,
    KNOCK,
    OFFERED,
    PASS,
    STOCK,
    TAKE,
    WALL,
    SeatState,
    barred,
    log_event,
    on_offer,
)

# Until the stock is this low, play skips moves that plainly wreck the hand.
_ENDGAME = 8
_SLACK = 3
_TIE_BREAK = 1e-6  # puts big gin first even where it adds nothing


@kernel
def survey(net: Floats, state: SeatState, cards: int) -> None:
    """Work out all that the options share. `cards` are those that they may hold loose or throw."""
    recall(state)
    believe(net, state, state.unseen | state.pickups | cards)
    width = width_of(net)
    weights, bias = net[VALUE_FIRST_BIAS + width :], net[VALUE_FIRST_BIAS:]
    layer(state.context[:CONTEXT], weights, bias, NO_FLOOR, state.shared[:width])


@kernel
def evaluate(net: Floats, state: SeatState, kept: int, thrown: int, row: int) -> None:
    """Run the value net as far as its heads."""
    describe(state, kept, thrown, row)
    width = width_of(net)
    first, second, third = state.first[: width + BLOCK], state.second[:BLOCK], state.third[:BLOCK]
    at = VALUE_FIRST_BIAS + width * (1 + CONTEXT)
    layer(state.rows[row], net[at:], state.shared[:width], 0.0, first[:width])
    embed_shape(net[VALUE_SHAPE:], state.shapes[row], first[width:])
    layer(first, net[at + width * CANDIDATE :], net[VALUE_SECOND_BIAS:], 0.0, second)
    layer(second, net[VALUE_THIRD:], net[VALUE_THIRD_BIAS:], 0.0, third)


@kernel
def _head(net: Floats, state: SeatState, head: int) -> float:
    weights = load(net, VALUE_HEADS + head * BLOCK)
    value: float = dot(load(state.third, 0), weights) + float(net[VALUE_HEADS_BIAS + head])
    return value


@kernel
def _offer(state: SeatState, kind: int, card: int, row: int, value: float) -> None:
    option = state.options
    state.kind[option], state.card[option], state.row[option] = kind, card, row
    state.value[option], state.undercut[option] = value, 0.0
    state.options += 1


@kernel
def best_value(state: SeatState) -> float:
    best = NO_FLOOR
    for option in range(state.options):
        best = max(best, state.value[option])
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
def can_big_gin(state: SeatState) -> bool:
    """After a draw."""
    return bool(state.terms.big_gin_bonus) and deadwood(state.hand) == 0


@kernel
def _weigh_discards(net: Floats, state: SeatState, everything: bool) -> bool:
    """Returns whether there is gin."""
    survey(net, state, state.hand)
    hand = state.hand
    least, _ = least_left(hand, barred(state))
    most = max(least, deadwood(hand)) + _SLACK if state.stock > _ENDGAME else 1000
    state.options = row = 0
    cards = hand & ~barred(state)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        left = deadwood(hand ^ 1 << card)
        if not everything and left > (most if least else 0):
            continue
        evaluate(net, state, hand ^ 1 << card, card, row)
        if everything or least:
            value = _head(net, state, PLAY_ON) if state.stock > WALL else 0.0
            _offer(state, DISCARD, card, row, value)
        if left <= state.limit and (everything or left == least):
            _offer(state, KNOCK, card, row, _head(net, state, KNOCK_NOW))
            state.undercut[state.options - 1] = sigmoid(_head(net, state, UNDERCUT)) * (left > 0)
        row += 1
    if can_big_gin(state):
        value = best_value(state) + max(state.big_gin_gain, _TIE_BREAK)
        if not everything:
            state.options = 0
        _offer(state, BIG_GIN, 0, 0, value)
    return least == 0


@kernel
def _tempting(state: SeatState) -> bool:
    """Whether the top of the pile is worth weighing."""
    hand, bit = state.hand, 1 << on_offer(state)
    if completions(hand) & bit or state.stock <= _ENDGAME:
        return True
    return deadwood_after_discard(hand | bit) < deadwood(hand)


@kernel
def weigh_if_needed(net: Floats, state: SeatState) -> None:
    """The plausible options, as from `weigh`, but a lone one is left without its value."""
    if state.phase == DISCARDING or (state.phase != FORCED and _tempting(state)):
        weigh(net, state, False)
    else:
        state.options = 0
        _offer(state, PASS if state.phase == OFFERED else STOCK, 0, 0, 0.0)


@kernel
def weigh(net: Floats, state: SeatState, everything: bool) -> None:
    """List the seat's options with their values: all legal moves, or only the plausible ones."""
    phase, hand = state.phase, state.hand
    if phase == DISCARDING:
        _weigh_discards(net, state, everything)
        return

    top = on_offer(state)
    bit = 1 << top
    take, gin = NO_FLOOR, False
    if phase != FORCED and (everything or _tempting(state)):
        # Taking is worth the best discard that would follow.
        log_event(state, TAKE, top, False)
        state.hand, state.phase = hand | bit, DISCARDING
        gin = _weigh_discards(net, state, everything)
        take = best_value(state)
        state.hand, state.phase = hand, phase
        state.events -= 1

    state.options = 0
    if take > NO_FLOOR:
        _offer(state, TAKE, top, 0, take)
    if everything or not gin:
        # Passing first leaves the upcard to the dealer, much like a discard.
        left_over = top if phase == OFFERED and not state.dealt else 0
        survey(net, state, bit | (hand if everything else loose_cards(hand, 0)))
        evaluate(net, state, hand, left_over, 0)
        _offer(state, PASS if phase == OFFERED else STOCK, 0, 0, _head(net, state, DRAW))


@kernel
def weigh_draws(net: Floats, state: SeatState, cards: Ints, values: Doubles) -> None:
    """Before a draw from the stock: the value of the best move after drawing each card."""
    hand = state.hand
    log_event(state, STOCK, 0, False)
    state.stock, state.phase = state.stock - 1, DISCARDING
    for at in range(len(cards)):
        state.hand = hand | 1 << int(cards[at])
        _weigh_discards(net, state, False)
        values[at] = best_value(state)
