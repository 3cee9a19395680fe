"""Declaring a knock, laying off, and scoring."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import chain, product
from typing import Literal, NamedTuple

from ginrummy.language import _, ngettext
from ginrummy.rules.cards import (
    FULL_DECK,
    Card,
    CardError,
    Cards,
    cards_of,
    distinct_mask,
    mask_of,
)
from ginrummy.rules.melds import (
    HAND_SIZE,
    Arrangement,
    arrangements,
    best_arrangement,
    by_rank,
    is_meld,
    least_deadwood,
    points,
)
from ginrummy.rules.moves import IllegalMove
from ginrummy.rules.variants import Rules


class Outcome(StrEnum):
    GIN = "gin"
    BIG_GIN = "big_gin"
    KNOCK = "knock"
    UNDERCUT = "undercut"
    WALL = "wall"


class Layoff(NamedTuple):
    card: Card
    meld: int  # which of the knocker's melds it extends


class Showdown(NamedTuple):
    """A scored knock: `points` is (`bonus` + the difference in deadwood) * `multiplier`."""

    outcome: Outcome
    winner: Literal["knocker", "defender"]
    points: int
    bonus: int
    multiplier: int
    knocker: Arrangement
    defender: Arrangement  # without the cards laid off
    layoffs: tuple[Layoff, ...]  # in an order in which each fits

    @property
    def knocker_deadwood(self) -> int:
        return self.knocker.deadwood

    @property
    def defender_deadwood(self) -> int:
        """After layoffs."""
        return self.defender.deadwood


def _chains(melds: Sequence[Cards], cards: int) -> list[list[Layoff]]:
    """For each open end of the melds, the cards of a mask that extend it, nearest first."""
    runs, sets = [], []
    for index, meld in enumerate(melds):
        if meld[0].rank == meld[1].rank:
            fourth = cards & mask_of(Card.of(meld[0].rank, suit) for suit in range(4))
            sets.append([Layoff(card, index) for card in cards_of(fourth)])
            continue
        for end, step in ((min(meld), -1), (max(meld), 1)):
            links: list[Layoff] = []
            while cards >> (number := end + step * (len(links) + 1)) & 1:
                links.append(Layoff(Card(number), index))
            runs.append(links)
    # Runs first: a card that fits both may open the way for another only on the run.
    return [links for links in runs + sets if links]


def layoff_cards(melds: Sequence[Cards], cards: int) -> int:
    """The cards of a mask that could be laid off on the melds, chains included."""
    return mask_of(layoff.card for layoff in chain(*_chains(melds, cards)))


def defend(melds: Sequence[Cards], hand: Iterable[Card]) -> tuple[Arrangement, tuple[Layoff, ...]]:
    """The defender's melds and layoffs that together leave the least deadwood."""
    held = mask_of(hand)
    prefixes = [[links[:n] for n in range(len(links) + 1)] for links in _chains(melds, held)]

    def cost(choice: tuple[list[Layoff], ...]) -> tuple[int, int]:
        laid = mask_of(layoff.card for layoff in chain(*choice))
        return least_deadwood(held ^ laid), laid.bit_count()

    layoffs: dict[Card, Layoff] = {}
    for layoff in chain(*min(product(*prefixes), key=cost)):
        layoffs.setdefault(layoff.card, layoff)
    return best_arrangement(cards_of(held ^ mask_of(layoffs))), tuple(layoffs.values())


def knock_options(kept: Iterable[Card], limit: int, gone: Iterable[Card] = ()) -> list[Arrangement]:
    """The sensible ways to declare ten cards, the default first; none if over the limit.

    The default has the least deadwood and then the fewest points that could be laid off on it.
    `gone` are cards that the defender cannot hold: the pile and the knock card.
    """
    kept = tuple(kept)
    out_there = FULL_DECK & ~mask_of(kept) & ~mask_of(gone)
    options = sorted(
        arrangements(kept, limit),
        key=lambda option: (option.deadwood, points(layoff_cards(option.melds, out_there))),
    )
    return options[:1] if options and options[0].deadwood == 0 else options


def over_limit(deadwood: int, limit: int) -> IllegalMove:
    if not limit:
        return IllegalMove(
            _("That leaves {deadwood} deadwood, and this hand is gin only.", deadwood=deadwood)
        )
    return IllegalMove(
        _(
            "That leaves {deadwood} deadwood, and a knock needs {limit} or less.",
            deadwood=deadwood,
            limit=limit,
        )
    )


def settle(
    rules: Rules,
    upcard: Card,
    melds: Iterable[Iterable[Card]],
    unmelded: Iterable[Card],
    defender: Iterable[Card],
) -> Showdown:
    """Score a knock from the knocker's melds and loose cards; IllegalMove if it is not legal.

    Eleven melded cards are big gin, under rules that have it.
    """
    declared, loose, defending = [tuple(meld) for meld in melds], tuple(unmelded), tuple(defender)
    distinct_mask([upcard])
    big_gin_bonus = rules.big_gin_bonus if sum(map(len, declared)) > HAND_SIZE else None
    _check_cards(declared, loose, defending, HAND_SIZE + (big_gin_bonus is not None))
    knocker = Arrangement(tuple(tuple(sorted(meld)) for meld in declared), by_rank(loose))
    if knocker.deadwood > rules.knock_limit(upcard):
        raise over_limit(knocker.deadwood, rules.knock_limit(upcard))

    gin = knocker.deadwood == 0
    defence, layoffs = defend(() if gin else knocker.melds, defending)
    lead = defence.deadwood - knocker.deadwood
    if big_gin_bonus is not None:
        outcome, bonus = Outcome.BIG_GIN, big_gin_bonus
    elif gin:
        outcome, bonus = Outcome.GIN, rules.gin_bonus
    elif lead > 0:
        outcome, bonus = Outcome.KNOCK, 0
    else:
        outcome, bonus = Outcome.UNDERCUT, rules.undercut_bonus
    multiplier = rules.multiplier(upcard)
    return Showdown(
        outcome=outcome,
        winner="defender" if outcome is Outcome.UNDERCUT else "knocker",
        points=(bonus + abs(lead)) * multiplier,
        bonus=bonus,
        multiplier=multiplier,
        knocker=knocker,
        defender=defence,
        layoffs=layoffs,
    )


def _check_cards(melds: Sequence[Cards], loose: Cards, defender: Cards, held: int) -> None:
    knocker = (*chain(*melds), *loose)
    try:
        distinct_mask(knocker + defender)
    except CardError as error:
        refusal = _("That is no legal knock.")
        raise IllegalMove(f"{refusal} {error}") from None
    if len(knocker) != held:
        raise IllegalMove(
            ngettext(
                "The knocker must hold {count} card, not {given}.",
                "The knocker must hold {count} cards, not {given}.",
                held,
                given=len(knocker),
            )
        )
    if len(defender) != HAND_SIZE:
        raise IllegalMove(
            ngettext(
                "The defender must hold {count} card, not {given}.",
                "The defender must hold {count} cards, not {given}.",
                HAND_SIZE,
                given=len(defender),
            )
        )
    for meld in melds:
        if not meld:
            raise IllegalMove(_("An empty list is neither a set nor a run."))
        if not is_meld(meld):
            cards = " ".join(card.label for card in meld)
            raise IllegalMove(_("{cards} is neither a set nor a run.", cards=cards))
