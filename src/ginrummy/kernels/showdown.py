"""Knocks and layoffs on masks. A knocker's melds are two masks: runs and sets."""

from ginrummy.kernels.bitboards import (
    DECK,
    EACH_SUIT,
    deadwood,
    in_runs,
    in_sets,
    points,
    ranks_of,
    set_choice,
    set_choices,
)
from ginrummy.kernels.machine import kernel


@kernel
def layoff_cards(runs: int, sets: int, cards: int) -> int:
    """Those of `cards` that could be laid off, chains included."""
    reach = grown = runs
    while grown:
        grown = (reach << 1 | reach >> 1) & cards & ~reach
        reach |= grown
    return reach ^ runs | cards & ranks_of(sets) * EACH_SUIT


@kernel
def declare(kept: int, gone: int) -> tuple[int, int]:
    """The default arrangement, as in `rules.showdown.knock_options`."""
    candidates, out_there = in_sets(kept), DECK & ~(kept | gone)
    best, least = (0, 0), 1 << 30
    for index in range(set_choices(candidates)):
        sets = set_choice(candidates, index)
        runs = in_runs(kept ^ sets)
        cost = 1000 * points(kept ^ sets ^ runs) + points(layoff_cards(runs, sets, out_there))
        if cost < least:
            best, least = (runs, sets), cost
    return best


@kernel
def defend(runs: int, sets: int, hand: int) -> int:
    """The defender's least deadwood over melds and layoffs together."""
    least = deadwood(hand)
    fitting = laid = layoff_cards(runs, sets, hand)
    while laid:
        if layoff_cards(runs, sets, laid) == laid:
            least = min(least, deadwood(hand ^ laid))
        laid = (laid - 1) & fitting
    return least


@kernel
def knock_points(kept: int, gone: int, defender: int, gin_bonus: int, undercut_bonus: int) -> int:
    """What the default knock scores before any doubling; negative if it is undercut."""
    runs, sets = declare(kept, gone)
    own = points(kept ^ runs ^ sets)
    if own == 0:
        return gin_bonus + deadwood(defender)
    lead = defend(runs, sets, defender) - own
    return lead if lead > 0 else lead - undercut_bonus
