"""What the value net is told about ten kept cards and the card thrown to keep them."""

from ginrummy.kernels.arrays import Floats
from ginrummy.kernels.bitboards import (
    EACH_SUIT,
    completions,
    in_runs,
    in_sets,
    loose_cards,
    points,
    ranks_of,
    top_points,
)
from ginrummy.kernels.inputs import (
    BIG_GIN_AT,
    CANDIDATE,
    DISCARD_AT,
    DRAWS_AT,
    LOOSE_AT,
    LOOSE_CARDS_AT,
    LOOSE_COUNTS,
    LOOSE_SHOWN,
    MELDS_AT,
    PER_LOOSE_CARD,
    DiscardInputs,
    DrawInputs,
    LooseCardInputs,
    LooseInputs,
    MeldInputs,
    write,
)
from ginrummy.kernels.machine import count, kernel, leading_zeros, lowest
from ginrummy.kernels.shape import read_shape
from ginrummy.kernels.showdown import layoff_cards
from ginrummy.kernels.state import GINS, HELD, KNOCKS, LOOSE, MELDS, SAVES, SeatState


@kernel
def _total(weights: Floats, cards: int) -> float:
    total = 0.0
    while cards:
        total += weights[lowest(cards)]
        cards &= cards - 1
    return total


@kernel
def describe(state: SeatState, kept: int, thrown: int, number: int) -> None:
    """Fill in the row and the shape of that number. `thrown` is a card, or 0 before a draw."""
    row = state.rows[number]
    for index in range(CANDIDATE):
        row[index] = 0
    loose = loose_cards(kept, 0)
    read_shape(kept, loose, state.unseen, state.shapes[number])
    _describe_melds(state, kept, loose, row)
    _describe_draws(state, kept, loose, row)
    _describe_loose(state, kept, loose, row)
    if thrown:
        belief, value = state.belief, min(thrown & 15, 10)
        near = EACH_SUIT << (thrown & 15) | 5 << (thrown - 1)
        baited = completions(loose) & state.unseen & near
        inputs = DiscardInputs(
            points=value / 10,
            points_under_5=max(0, 5 - value) / 2,
            feeds_meld=4.0 * belief[MELDS][thrown],
            feeds_gin=10.0 * belief[GINS][thrown],
            feeds_knock=4.0 * belief[KNOCKS][thrown],
            feeds_saving=4.0 * belief[SAVES][thrown],
            exposed=1.0 * (state.exposed >> thrown & 1),
            baited_in_stock=10 * _total(state.draw_chance, baited),
            baited_in_deadwood=5 * _total(belief[LOOSE], baited),
        )
        write(row, DISCARD_AT, inputs)


@kernel
def _describe_melds(state: SeatState, kept: int, loose: int, row: Floats) -> None:
    """The hand as it stands, and what the opponent could lay off on it."""
    deadwood, number, melded = points(loose), count(loose), kept ^ loose
    runs, sets = in_runs(melded), in_sets(melded)
    live = state.unseen | state.pickups
    ends = cards = layoff_cards(runs, sets, live & completions(melded))
    laid_off = 0.0
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        laid_off += state.belief[LOOSE][card] * min(card & 15, 10)
    row[min(number, LOOSE_COUNTS - 1)] = 1
    inputs = MeldInputs(
        deadwood=deadwood / 25,
        deadwood_under_30=max(0, 30 - deadwood) / 15,
        deadwood_under_18=max(0, 18 - deadwood) / 9,
        deadwood_under_11=max(0, 11 - deadwood) / 5,
        deadwood_under_6=max(0, 6 - deadwood) / 3,
        deadwood_under_3=max(0, 3 - deadwood) / 1.5,
        can_knock=1.0 * (deadwood <= state.limit),
        over_limit=min(12, max(0, deadwood - state.limit)) / 6,
        loose_cards=number / 4,
        cards_in_runs=count(runs) / 4,
        layoff_points=laid_off / 2,
        layoff_cards=count(ends) / 3,
        layoff_cards_held=_total(state.belief[HELD], ends & state.unseen),
        exposed=count(state.exposed & kept) / 2,
        exposed_loose=1.0 * count(state.exposed & loose),
    )
    write(row, MELDS_AT, inputs)


@kernel
def _describe_draws(state: SeatState, kept: int, loose: int, row: Floats) -> None:
    """Where one more card, from the stock or from the opponent, could take the hand."""
    belief, chance, after = state.belief, state.draw_chance, state.chance_of_deadwood
    deadwood, number, top = points(loose), count(loose), top_points(loose)
    for left in range(deadwood + 1):
        after[left] = 0
    # A card that melds with nothing can only replace the highest loose card.
    for value in range(1, 11):
        after[deadwood - max(0, top - value)] += state.chance_of_points[value]

    outs = completions(kept) & state.unseen
    new_melds = extensions = gin_outs = fed = fed_gin = fed_knock = fed_saving = 0.0
    passed_on = passed_on_gin = next_outs = next_gin = next_deadwood = 0.0
    while outs:
        card = lowest(outs)
        outs &= outs - 1
        hand, p, value = kept | 1 << card, chance[card], min(card & 15, 10)
        still = loose_cards(hand, 1)
        left = points(still) - top_points(still)
        after[deadwood - max(0, top - value)] -= p
        after[left] += p
        if still >> card & 1:
            continue
        freed = number - count(still)
        new_melds += p * (freed >= 2)
        extensions += p * (freed < 2)
        gin_outs += left == 0
        row[BIG_GIN_AT] += 8 * p * state.big_gin_gain * (still == 0)
        spare, unwanted = belief[LOOSE][card], p * (1 - belief[MELDS][card]) * value / 10
        fed += spare * (freed >= 2)
        fed_gin += spare * (left == 0)
        fed_knock += spare * (left <= state.limit)
        fed_saving += spare * (deadwood - left)
        passed_on += unwanted * (deadwood - left)
        passed_on_gin += unwanted * (left == 0)
        if left:
            pairs = completions(still) & state.unseen & ~hand
            second = _total(chance, pairs)
            next_outs += p * second
            next_deadwood += p * max(0, 20 - left)
            if count(still) <= 2:
                next_gin += p * _total(chance, (pairs | completions(hand ^ still) & ~hand))
            elif count(still) <= 4:
                next_gin += p * second

    saved = knock = low = lower = near = close = 0.0
    for left in range(deadwood + 1):
        p = after[left]
        saved += p * (deadwood - left)
        knock += p * (left <= state.limit)
        low += p * max(0, 11 - left)
        lower += p * max(0, 5 - left)
        near += p * (left <= state.limit + 7)
        close += p * max(0, 25 - left)
    inputs = DrawInputs(
        gin=8.0 * after[0],
        gin_outs=gin_outs / 3,
        saving=saved / 4,
        knock=2 * knock,
        any_knock=min(1.0, 6 * knock),
        deadwood_under_11=low / 3,
        deadwood_under_5=lower,
        near_limit=1.5 * near,
        deadwood_under_25=close / 10,
        new_meld=8 * new_melds,
        extension=8 * extensions,
        fed_meld=2 * fed,
        fed_gin=4 * fed_gin,
        fed_knock=2 * fed_knock,
        fed_saving=fed_saving / 8,
        passed_on_saving=passed_on,
        passed_on_gin=15 * passed_on_gin,
        outs_after_out=50 * next_outs,
        gin_after_out=60 * next_gin,
        deadwood_under_20_after_out=next_deadwood / 2,
    )
    write(row, DRAWS_AT, inputs)


@kernel
def _describe_loose(state: SeatState, kept: int, loose: int, row: Floats) -> None:
    """Each loose card, highest first: its prospects, and the risk of throwing it later."""
    belief, chance = state.belief, state.draw_chance
    pair_outs, all_outs = completions(loose), completions(kept)
    lone = lone_points = lone_risk = potential = prospects = layoffs = risk = gin_risk = 0.0
    safest = 1.0
    cards, place = loose, 0
    while cards:
        card = lowest(cards & EACH_SUIT << 63 - leading_zeros(ranks_of(cards)))
        bit, value, danger = 1 << card, min(card & 15, 10), belief[MELDS][card]
        cards ^= bit
        outs = _total(chance, pair_outs & ~completions(loose ^ bit))
        wider = _total(chance, all_outs & ~completions(kept ^ bit))
        if place < LOOSE_SHOWN:
            this_card = LooseCardInputs(
                points=value / 8,
                outs=12 * outs,
                outs_with_melded_cards=12 * wider,
                two_card_outs=1.5 * state.potential[card],
                feeds_meld=3.0 * danger,
                feeds_gin=8.0 * belief[GINS][card],
                outs_by_points=1.5 * outs * value,
            )
            write(row, LOOSE_CARDS_AT + place * PER_LOOSE_CARD, this_card)
        place += 1
        if outs == 0:
            lone, lone_points = lone + 1, lone_points + value
            lone_risk += belief[SAVES][card]
            potential += state.potential[card]
        prospects += outs * value
        layoffs += danger * value
        risk += danger
        gin_risk += belief[GINS][card]
        safest = min(safest, danger)
    inputs = LooseInputs(
        lone_cards=lone / 3,
        lone_points=lone_points / 15,
        lone_feeds_saving=2 * lone_risk,
        lone_two_card_outs=potential / 2,
        outs_by_points=prospects / 2,
        feeds_meld_by_points=layoffs / 4,
        feeds_meld=risk,
        feeds_gin=4 * gin_risk,
        safest=4 * safest * (place > 0),
        live_outs=count(pair_outs & state.unseen) / 4,
    )
    write(row, LOOSE_AT, inputs)
