"""What the value net is told about ten kept cards and the card thrown to keep them."""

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
from ginrummy.kernels.jit import kernel
from ginrummy.kernels.machine import Floats, count, leading_zeros, lowest
from ginrummy.kernels.mind import CANDIDATE, GINS, HELD, KNOCKS, LOOSE, MELDS, SAVES, Mind, write
from ginrummy.kernels.showdown import layoff_cards

_LOOSE_SHOWN = 7
_PER_LOOSE = 7


@kernel
def _total(weights: Floats, cards: int) -> float:
    total = 0.0
    while cards:
        total += weights[lowest(cards)]
        cards &= cards - 1
    return total


@kernel
def describe(mind: Mind, kept: int, thrown: int, row: Floats) -> None:
    """`thrown` is a card, or 0 before a draw."""
    for index in range(CANDIDATE):
        row[index] = 0
    loose = loose_cards(kept, 0)
    at = _describe_melds(mind, kept, loose, row)
    at = _describe_draws(mind, kept, loose, row, at)
    at = _describe_loose(mind, kept, loose, row, at)
    if thrown:
        belief, value = mind.belief, min(thrown & 15, 10)
        # A discard makes its neighbours look safe to throw, which can fetch an out.
        near = EACH_SUIT << (thrown & 15) | 5 << (thrown - 1)
        baited = completions(loose) & mind.unseen & near
        # fmt: off
        write(row, at, (
            value / 10, max(0, 5 - value) / 2, 4.0 * belief[MELDS, thrown],
            10.0 * belief[GINS, thrown], 4.0 * belief[KNOCKS, thrown], 4.0 * belief[SAVES, thrown],
            1.0 * (mind.exposed >> thrown & 1), 10 * _total(mind.draw_chance, baited),
            5 * _total(belief[LOOSE], baited),
        ))
        # fmt: on


@kernel
def _describe_melds(mind: Mind, kept: int, loose: int, row: Floats) -> int:
    """The hand as it stands, and what the opponent could lay off on it."""
    deadwood, number, melded = points(loose), count(loose), kept ^ loose
    runs, sets = in_runs(melded), in_sets(melded)
    live = mind.unseen | mind.pickups
    ends = cards = layoff_cards(runs, sets, live & completions(melded))
    laid_off = 0.0
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        laid_off += mind.belief[LOOSE, card] * min(card & 15, 10)
    row[min(number, 7)] = 1
    # fmt: off
    return write(row, 8, (
        deadwood / 25, max(0, 30 - deadwood) / 15, max(0, 18 - deadwood) / 9,
        max(0, 11 - deadwood) / 5, max(0, 6 - deadwood) / 3, max(0, 3 - deadwood) / 1.5,
        1.0 * (deadwood <= mind.limit), min(12, max(0, deadwood - mind.limit)) / 6,
        number / 4, count(runs) / 4, laid_off / 2, count(ends) / 3,
        _total(mind.belief[HELD], ends & mind.unseen), count(mind.exposed & kept) / 2,
        1.0 * count(mind.exposed & loose),
    ))
    # fmt: on


@kernel
def _describe_draws(mind: Mind, kept: int, loose: int, row: Floats, at: int) -> int:
    """Where one more card, from the stock or from the opponent, could take the hand."""
    belief, chance, after = mind.belief, mind.draw_chance, mind.chance_of_deadwood
    deadwood, number, top = points(loose), count(loose), top_points(loose)
    for left in range(deadwood + 1):
        after[left] = 0
    # A card that melds with nothing can only replace the highest loose card.
    for value in range(1, 11):
        after[deadwood - max(0, top - value)] += mind.chance_of_points[value]

    outs = completions(kept) & mind.unseen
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
        spare, unwanted = belief[LOOSE, card], p * (1 - belief[MELDS, card]) * value / 10
        fed += spare * (freed >= 2)
        fed_gin += spare * (left == 0)
        fed_knock += spare * (left <= mind.limit)
        fed_saving += spare * (deadwood - left)
        passed_on += unwanted * (deadwood - left)
        passed_on_gin += unwanted * (left == 0)
        if left:
            pairs = completions(still) & mind.unseen & ~hand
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
        knock += p * (left <= mind.limit)
        low += p * max(0, 11 - left)
        lower += p * max(0, 5 - left)
        near += p * (left <= mind.limit + 7)
        close += p * max(0, 25 - left)
    # fmt: off
    return write(row, at, (
        8.0 * after[0], gin_outs / 3, saved / 4, 2 * knock, min(1.0, 6 * knock), low / 3, lower,
        1.5 * near, close / 10, 8 * new_melds, 8 * extensions, 2 * fed, 4 * fed_gin, 2 * fed_knock,
        fed_saving / 8, passed_on, 15 * passed_on_gin, 50 * next_outs, 60 * next_gin,
        next_deadwood / 2,
    ))
    # fmt: on


@kernel
def _describe_loose(mind: Mind, kept: int, loose: int, row: Floats, at: int) -> int:
    """Each loose card, highest first: its prospects, and the risk of throwing it later."""
    belief, chance = mind.belief, mind.draw_chance
    pair_outs, all_outs = completions(loose), completions(kept)
    lone = lone_points = lone_risk = potential = prospects = layoffs = risk = gin_risk = 0.0
    safest = 1.0
    cards, place = loose, 0
    while cards:
        card = lowest(cards & EACH_SUIT << 63 - leading_zeros(ranks_of(cards)))
        bit, value, danger = 1 << card, min(card & 15, 10), belief[MELDS, card]
        cards ^= bit
        outs = _total(chance, pair_outs & ~completions(loose ^ bit))
        wider = _total(chance, all_outs & ~completions(kept ^ bit))
        if place < _LOOSE_SHOWN:
            # fmt: off
            write(row, at + place * _PER_LOOSE, (
                value / 8, 12 * outs, 12 * wider, 1.5 * mind.potential[card], 3.0 * danger,
                8.0 * belief[GINS, card], 1.5 * outs * value,
            ))
            # fmt: on
        place += 1
        if outs == 0:
            lone, lone_points = lone + 1, lone_points + value
            lone_risk += belief[SAVES, card]
            potential += mind.potential[card]
        prospects += outs * value
        layoffs += danger * value
        risk += danger
        gin_risk += belief[GINS, card]
        safest = min(safest, danger)
    # fmt: off
    return write(row, at + _LOOSE_SHOWN * _PER_LOOSE, (
        lone / 3, lone_points / 15, 2 * lone_risk, potential / 2, prospects / 2, layoffs / 4, risk,
        4 * gin_risk, 4 * safest * (place > 0), count(pair_outs & mind.unseen) / 4,
    ))
    # fmt: on
