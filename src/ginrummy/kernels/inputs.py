"""The nets' inputs, by name, in the order of their weights. Each is scaled to be about 1.

The context is common to all of a seat's options; a candidate is one of them. A name that ends
`under_N` says how far below N the quantity is, and is 0 above it.
"""

from itertools import accumulate
from typing import NamedTuple

from ginrummy.kernels.arrays import Floats
from ginrummy.kernels.machine import kernel


class TermInputs(NamedTuple):
    """How the terms depart from Standard's. A `worth` is what that does to the match."""

    gin_bonus: float
    undercut_bonus: float
    big_gin_extra: float
    gin_worth: float
    their_gin_worth: float
    undercut_worth: float
    their_undercut_worth: float
    winner_deals: float  # -1 if the loser does


class PlayInputs(NamedTuple):
    """The hand so far. Turns, pickups and discards are the opponent's."""

    stock: float
    stock_at_most_3: float
    stock_at_most_4: float
    stock_under_8: float
    stock_under_16: float
    late_and_odd_stock: float
    turns: float
    no_turns: float
    turns_at_most_1: float
    turns_at_most_2: float
    turns_at_most_3: float
    turns_at_most_5: float
    limit: float
    gin_only: float
    limit_at_most_3: float
    limit_at_most_6: float
    pickups: float
    any_pickup: float
    several_pickups: float
    took_last_turn: float
    took_turn_before: float
    pickup_points: float
    low_pickups: float
    pickups_pair_up: float
    own_pickups: float
    mean_discard: float
    low_discards: float
    before_draw: float
    upcard_offered: float
    upcard_passed: float
    dealt: float


class HabitInputs(NamedTuple):
    """The counts of `rules.habits.Habits`, and as rates, which shrink while hands are few."""

    confidence: float
    hands: float
    gin_rate: float
    gins: float
    early_knock_rate: float
    late_knock_rate: float
    late_knocks: float
    mean_knock_deadwood: float
    held_back_rate: float
    held_back: float
    take_rate: float
    idle_take_rate: float
    patient_rate: float
    patient_discards: float
    mean_opening_discard: float
    mean_turns: float


class BeliefInputs(NamedTuple):
    """The opponent's hand as believed, and what the next card of the stock would do for it."""

    deadwood: float
    deadwood_under_20: float
    deadwood_under_10: float
    loose_cards: float
    high_loose_cards: float
    hidden_points: float
    draw_melds: float
    draw_gives_gin: float
    draw_allows_knock: float
    draw_saves: float
    mean_stock_card: float
    unseen: float


class MeldInputs(NamedTuple):
    """The ten kept cards as they stand, and what the opponent could lay off on them."""

    deadwood: float
    deadwood_under_30: float
    deadwood_under_18: float
    deadwood_under_11: float
    deadwood_under_6: float
    deadwood_under_3: float
    can_knock: float
    over_limit: float
    loose_cards: float
    cards_in_runs: float
    layoff_points: float
    layoff_cards: float
    layoff_cards_held: float
    exposed: float
    exposed_loose: float


class DrawInputs(NamedTuple):
    """What one more card would do: drawn, `fed` from the opponent's deadwood, or `passed_on`."""

    gin: float
    gin_outs: float
    saving: float
    knock: float
    any_knock: float
    deadwood_under_11: float
    deadwood_under_5: float
    near_limit: float
    deadwood_under_25: float
    new_meld: float
    extension: float
    fed_meld: float
    fed_gin: float
    fed_knock: float
    fed_saving: float
    passed_on_saving: float
    passed_on_gin: float
    outs_after_out: float
    gin_after_out: float
    deadwood_under_20_after_out: float


class LooseCardInputs(NamedTuple):
    """One loose card: its prospects, and the risk of throwing it later."""

    points: float
    outs: float
    outs_with_melded_cards: float
    two_card_outs: float
    feeds_meld: float
    feeds_gin: float
    outs_by_points: float


class LooseInputs(NamedTuple):
    """All the loose cards. A lone one has no outs."""

    lone_cards: float
    lone_points: float
    lone_feeds_saving: float
    lone_two_card_outs: float
    outs_by_points: float
    feeds_meld_by_points: float
    feeds_meld: float
    feeds_gin: float
    safest: float
    live_outs: float


class DiscardInputs(NamedTuple):
    """The card thrown. It baits the outs next to it, which now look safe to throw."""

    points: float
    points_under_5: float
    feeds_meld: float
    feeds_gin: float
    feeds_knock: float
    feeds_saving: float
    exposed: float
    baited_in_stock: float
    baited_in_deadwood: float


RECENT = 5  # the opponent's latest discards, whose points are shown
STAKES_SHOWN = (2, 10, 22, 35, 55)  # the worth of winning and of losing each of these is shown
LOOSE_COUNTS = 8  # the number of loose cards, one-hot
LOOSE_SHOWN = 7  # the highest loose cards, each on its own
PER_LOOSE_CARD = len(LooseCardInputs._fields)

# The belief net reads the context as far as its own summary.
PLAY_AT, RECENT_AT, STAKES_AT, NEEDS_AT, HABITS_AT, BELIEF_AT, CONTEXT = accumulate(
    (
        len(TermInputs._fields),
        len(PlayInputs._fields),
        RECENT,
        2 * len(STAKES_SHOWN),
        2,  # how near each side is to the target
        len(HabitInputs._fields),
        len(BeliefInputs._fields),
    )
)
MELDS_AT, DRAWS_AT, LOOSE_CARDS_AT, LOOSE_AT, DISCARD_AT, BIG_GIN_AT, CANDIDATE = accumulate(
    (
        LOOSE_COUNTS,
        len(MeldInputs._fields),
        len(DrawInputs._fields),
        LOOSE_SHOWN * PER_LOOSE_CARD,
        len(LooseInputs._fields),
        len(DiscardInputs._fields),
        1,  # the chance of drawing big gin, by what it adds to gin
    )
)


@kernel
def write(row: Floats, start: int, inputs: tuple[float, ...]) -> None:
    for index in range(len(inputs)):
        row[start + index] = inputs[index]
