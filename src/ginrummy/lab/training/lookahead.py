"""What the other cards of the stock would have done, to take the luck out of a draw."""

from ginrummy.kernels.arrays import Floats, Ints
from ginrummy.kernels.bitboards import EACH_SUIT, completions, deadwood, deadwood_after_discard
from ginrummy.kernels.machine import count, kernel, lowest
from ginrummy.kernels.policy import best_value, least_left, weigh
from ginrummy.kernels.stakes import Chances
from ginrummy.kernels.state import DISCARDING, STOCK, SeatState, log_event
from ginrummy.lab.training.fast_match import FastMatch, points_for_knock
from ginrummy.lab.training.rng import uniform
from ginrummy.lab.training.samples import reward


@kernel
def _total_value(net: Floats, state: SeatState, cards: int, tries: int, rng: Ints) -> float:
    """An unbiased estimate of the sum over `cards`, from a few evenly spread over their ranks."""
    hand, step = state.hand, max(1.0, count(cards) / tries)
    total, due = 0.0, step * uniform(rng)
    for rank in range(1, 14):
        same_rank = cards & EACH_SUIT << rank
        while same_rank:
            card = lowest(same_rank)
            same_rank &= same_rank - 1
            if due < 1:
                state.hand = hand | 1 << card
                weigh(net, state, False)
                total, due = total + step * best_value(state), due + step
            due -= 1
    state.hand = hand
    return total


@kernel
def other_draws(net: Floats, match: FastMatch, outs_tried: int, rng: Ints) -> tuple[float, float]:
    """What cards of the stock add to the mean value of a draw, and the share left to its top card.

    Most of the luck is in whether the card melds, so a few outs are tried. Of the cards that meld
    nothing one is enough, and if the top card is such, it stands for them at no cost.
    """
    state, stock = match.seats[match.turn], 0
    for card in match.deck[52 - state.stock :]:
        stock |= 1 << card
    outs, phase, top = completions(state.hand) & stock, state.phase, match.deck[52 - state.stock]
    log_event(state, STOCK, 0, False)
    state.stock, state.phase = state.stock - 1, DISCARDING
    total, left = _total_value(net, state, outs, outs_tried, rng), count(stock ^ outs)
    if outs >> top & 1:
        total, left = total + _total_value(net, state, stock ^ outs, 1, rng), 0
    state.stock, state.phase, state.events = state.stock + 1, phase, state.events - 1
    return total / state.stock, left / state.stock


@kernel
def luck_of_ending(match: FastMatch, chances: Chances, value: float) -> float:
    """The waiting seat's luck in whether this draw ends a hand that is worth `value` to it.

    Its mean over the stock is 0, so a poor guess at who knocks leaves more noise but no bias.
    """
    state = match.seats[match.turn]
    hand, top, luck = state.hand, match.deck[52 - state.stock], 0.0
    # Players knock early, and not if they have just passed a knock up.
    keen = min(1.0, max(0.0, (state.stock - 14) / 12)) * (deadwood(hand) > match.limit)
    for card in match.deck[52 - state.stock :]:
        state.hand = hand | 1 << card
        left = deadwood_after_discard(state.hand)
        ends = 1.0 if left == 0 else keen * (left <= match.limit)
        if ends:
            scored = points_for_knock(match, least_left(state.hand, 0)[1])
            change = reward(match, chances, 1 - match.turn, -scored) - value
            luck += ends * change * ((card == top) - 1 / state.stock)
    state.hand = hand
    return luck
