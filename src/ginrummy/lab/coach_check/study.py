"""The whole measurement: which matches are played, and how many claims are tried."""

from collections.abc import Callable, Iterator
from itertools import combinations_with_replacement, count, islice, repeat
from math import ceil
from random import Random
from typing import NamedTuple, TypeVar

from ginrummy.coach.winning import Form, adjusted
from ginrummy.lab.coach_check import buried
from ginrummy.lab.coach_check.opposed import Fork, try_losses, try_match_chances
from ginrummy.lab.coach_check.record import Quote, Record, record_match
from ginrummy.lab.coach_check.rollouts import Trial, try_contrary_deal, try_hand
from ginrummy.lab.contest import Progress
from ginrummy.players.levels import LEVELS
from ginrummy.rules.variants import OKLAHOMA, STANDARD

Tick = Callable[[], None]
T = TypeVar("T")

LOWER_LEVELS = list(LEVELS)[:-1]
PAIRINGS = list(combinations_with_replacement(LEVELS, 2))
HISTORY = 3  # earlier matches that a returning player's form is known from
_THOROUGH = 0.2  # the share of matches whose luck and explanations are worked out


class Plan(NamedTuple):
    matches: int = 150  # between each two levels; a quarter as many of a level against itself
    hands: int = 1600  # in which other moves are played out
    deals: int = 1500  # that are called unlucky against their deadwood
    fitting_matches: int = 180  # a match gives one result, so fewer leave the handicaps noisy
    fitting_hands: int = 2400
    opposed_hands: int = 4000  # against each level, in which other moves are played out
    near_hands: int = 1500  # the same near the target, to the end of the match; as many to fit
    buried_matches: int = 640  # whose knocks are described without their buried discards
    head_hands: int = 30_000  # against each lower level, to fit the last layer

    def scaled(self, size: float) -> "Plan":
        return Plan(*(max(2, ceil(size * number)) for number in self))

    def tasks(self, *, fitting: bool) -> int:
        near, opposed = (len(LEVELS) * hands for hands in (self.near_hands, self.opposed_hands))
        fit = _matches(self.fitting_matches) + self.fitting_hands + near
        fit += len(LOWER_LEVELS) * (self.head_hands + self.opposed_hands)
        return (
            _matches(self.matches)
            + self.hands
            + self.deals
            + self.buried_matches
            + near
            + opposed
            + fit * fitting
        )


class Study(NamedTuple):
    seed: int
    records: list[Record]
    trials: list[list[Trial]]  # by hand
    deals: list[Trial]
    opposed: dict[str, list[list[Trial]]]  # by level, and by hand
    forks: dict[str, list[list[Fork]]]
    knocks: list[list[buried.Knock]]  # by match


def _share(matches: int, pairing: tuple[str, str]) -> int:
    return matches if len(set(pairing)) > 1 else ceil(matches / 4)


def _matches(each: int) -> int:
    return sum(_share(each, pairing) for pairing in PAIRINGS)


def ticker(progress: Progress) -> Tick:
    done = count(1)
    return lambda: progress(next(done))


def play_levels(matches: int, seed: str, tick: Tick, thorough: float = 0) -> Iterator[Record]:
    """Every match has deals of its own: on mirrored ones, luck would cancel whatever its bias."""
    for first, second in PAIRINGS:
        number = _share(matches, (first, second))
        for n in range(number):
            rules = (STANDARD, OKLAHOMA)[n // 2 % 2]
            levels = (second, first) if n % 2 else (first, second)
            name = f"{seed}/{first}/{second}/{n}"
            yield from record_match(rules, levels, name, thorough=n < thorough * number)
            tick()


def earlier_forms(records: list[Record]) -> list[Form]:
    """For each record, the same level's form in some other matches, against any opponent."""
    rng, forms = Random(0), []
    for record in records:
        others = [r.form for r in records if r.level == record.level and r is not record]
        picked = rng.sample(others, min(HISTORY, len(others)))
        forms.append(Form(sum(f.decisions for f in picked), sum(f.loss for f in picked)))
    return forms


def winning_quotes(records: list[Record], *, returning: bool) -> list[list[Quote]]:
    """By record, the chances that a review shows to a returning player, or in a first match."""
    forms = earlier_forms(records) if returning else [Form()] * len(records)
    return [
        [
            Quote(adjusted(chance, sheet, record.opponent, earlier.plus(form)), record.won)
            for chance, sheet, form in record.moments
        ]
        for record, earlier in zip(records, forms, strict=True)
    ]


def ticking(hands: Iterator[T], number: int, tick: Tick) -> Iterator[T]:
    for hand in islice(hands, number):
        yield hand
        tick()


def by_level(
    trying: Callable[[str, Random], Iterator[T]], hands: int, seed: str, tick: Tick
) -> dict[str, list[T]]:
    return {
        level: list(ticking(trying(level, Random(f"{seed}/{level}")), hands, tick))
        for level in LEVELS
    }


def run(plan: Plan, seed: int, tick: Tick) -> Study:
    rng = Random(seed)
    return Study(
        seed,
        list(play_levels(plan.matches, str(seed), tick, _THOROUGH)),
        list(ticking(map(try_hand, repeat(rng)), plan.hands, tick)),
        list(ticking(map(try_contrary_deal, repeat(rng)), plan.deals, tick)),
        by_level(try_losses, plan.opposed_hands, f"opposed/{seed}", tick),
        by_level(try_match_chances, plan.near_hands, f"near/{seed}", tick),
        list(ticking(buried.measure(seed), plan.buried_matches, tick)),
    )
