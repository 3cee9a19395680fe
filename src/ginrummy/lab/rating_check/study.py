"""The matches that are played and judged, to fit the rating and to check it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from math import ceil
from typing import NamedTuple

from ginrummy.coach.leaks import JudgedHand, Leak
from ginrummy.coach.mistakes import judge_hand
from ginrummy.lab.arena import play_match
from ginrummy.lab.contest import Tally
from ginrummy.lab.rating_check.planted import PLANTED
from ginrummy.lab.rating_check.players import FITTING, HELD_OUT, LOWER_LEVELS, STEADY
from ginrummy.players.levels import LEVELS, Player, player
from ginrummy.rules.hand import Hand
from ginrummy.rules.melds import deadwood
from ginrummy.rules.variants import PRESETS, STANDARD, Rules, house_rules

Tick = Callable[[], None]

RUN = 5  # matches
TERMS = PRESETS | {
    "bonuses of 10": house_rules(gin_bonus=10, undercut_bonus=10),
    "bonuses of 50": house_rules(gin_bonus=50, undercut_bonus=50, big_gin_bonus=100),
    "target 25, limit 4": house_rules(target=25, knock_limit=4),
}


class Plan(NamedTuple):
    long_run: int = 1500  # matches against Expert, for a player's true strength
    fitting: int = 48  # judged matches of each player that is fitted to
    runs: int = 10  # of each player held out or planted, for each kind of opponent
    hands: int = 150  # under each set of terms

    def scaled(self, size: float) -> "Plan":
        return Plan(*(ceil(size * number) for number in self))


class Run(NamedTuple):
    """One player's judged matches."""

    hands: list[JudgedHand]
    dealt: list[int]  # the deadwood, in each hand
    wins: int


class Measured(NamedTuple):
    name: str
    long_run: Tally
    against_expert: list[Run]
    against_all: list[Run]  # the four levels by turns


class Study(NamedTuple):
    seed: int
    held_out: list[Measured]
    planted: dict[Leak, list[Run]]
    by_terms: dict[str, list[Run]]  # for each of STEADY


def tasks(*, fitting: bool) -> int:
    return len(HELD_OUT) + len(PLANTED) + len(TERMS) + len(LOWER_LEVELS + FITTING) * fitting


def _matches(who: Player, opponents: Sequence[str], rules: Rules, seed: str) -> Iterator[Run]:
    for number, level in enumerate(cycle(opponents)):
        hands = list(play_match(rules, (who, player(level)), f"{seed}/{number}"))
        dealt = [Hand.deal(rules, match.hand.deck, match.hand.dealer) for match in hands]
        yield Run(
            hands=[judge_hand(match, 0) for match in hands],
            dealt=[deadwood(hand.hands[0]) for hand in dealt],
            wins=hands[-1].winner == 0,
        )


def joined(runs: Sequence[Run]) -> Run:
    return Run(
        hands=[hand for run in runs for hand in run.hands],
        dealt=[count for run in runs for count in run.dealt],
        wins=sum(run.wins for run in runs),
    )


def _runs(who: Player, opponents: Sequence[str], runs: int, size: int, seed: str) -> list[Run]:
    matches = _matches(who, opponents, STANDARD, seed)
    return [joined([*islice(matches, size)]) for _ in range(runs)]


def to_fit(plan: Plan, seed: int, tick: Tick) -> Iterator[Measured]:
    for entrant in LOWER_LEVELS + FITTING:
        name = f"{seed}/fit/{entrant.name}"
        runs = _runs(entrant.player, [*LEVELS], 1, plan.fitting, name)
        yield Measured(entrant.name, entrant.against_expert(plan.long_run, name), [], runs)
        tick()


def _under(who: Player, rules: Rules, hands: int, seed: str) -> Run:
    played: list[Run] = []
    matches = _matches(who, [*LEVELS], rules, seed)
    while sum(len(match.hands) for match in played) < hands:
        played.append(next(matches))
    return joined(played)


def run(plan: Plan, seed: int, tick: Tick) -> Study:
    study = Study(seed, [], {}, {})
    for entrant in HELD_OUT:
        name = f"{seed}/{entrant.name}"
        expert = _runs(entrant.player, ["expert"], plan.runs, RUN, f"{name}/expert")
        mixed = _runs(entrant.player, [*LEVELS], plan.runs, RUN, f"{name}/all")
        long_run = entrant.against_expert(plan.long_run, name)
        study.held_out.append(Measured(entrant.name, long_run, expert, mixed))
        tick()
    for leak, (_, who) in PLANTED.items():
        study.planted[leak] = _runs(who, [*LEVELS], plan.runs, RUN, f"{seed}/{leak}")
        tick()
    for name, rules in TERMS.items():
        study.by_terms[name] = [
            _under(entrant.player, rules, plan.hands, f"{seed}/{name}/{entrant.name}")
            for entrant in STEADY
        ]
        tick()
    return study
