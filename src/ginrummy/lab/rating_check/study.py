"""The matches that are played and judged, to fit the rating and to check it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from math import ceil
from typing import NamedTuple

from ginrummy.coach.leaks import JudgedHand, Leak
from ginrummy.coach.mistakes import Try, judged, tries, verdicts
from ginrummy.lab.arena import play_match
from ginrummy.lab.contest import Tally
from ginrummy.lab.rating_check.planted import PLANTED
from ginrummy.lab.rating_check.players import FITTING, HELD_OUT, LOWER_LEVELS, STEADY
from ginrummy.players.levels import LEVELS, Player, player
from ginrummy.rules.hand import Hand
from ginrummy.rules.match import Match
from ginrummy.rules.melds import deadwood
from ginrummy.rules.moves import Kind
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


class Choice(NamedTuple):
    made: Try
    may_knock: bool
    picked_up: bool  # by the opponent, of a discard


class Played(NamedTuple):
    """A hand, with what the checks ask about it."""

    judged: JudgedHand
    match: int  # its number among the player's
    opponent: str
    dealt: int  # the deadwood
    choices: list[Choice]


class Run(NamedTuple):
    """One player's judged matches."""

    played: list[Played]
    wins: int

    @property
    def hands(self) -> list[JudgedHand]:
        return [hand.judged for hand in self.played]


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


def _played(match: Match, number: int, opponent: str) -> Played:
    hand, made = match.hand, verdicts(match, 0, opponent)
    takes = {step for step, action in enumerate(hand.history) if action.kind is Kind.TAKE}
    choices = [
        Choice(each, judge.best_of(Kind.KNOCK) is not None, each.discard and step + 1 in takes)
        for each, (step, _, judge) in zip(tries(made), made, strict=True)
    ]
    dealt = deadwood(Hand.deal(hand.rules, hand.deck, hand.dealer).hands[0])
    return Played(judged(hand, 0, made), number, opponent, dealt, choices)


def _matches(who: Player, opponents: Sequence[str], rules: Rules, seed: str) -> Iterator[Run]:
    for number, level in enumerate(cycle(opponents)):
        hands = list(play_match(rules, (who, player(level)), f"{seed}/{number}"))
        yield Run([_played(match, number, level) for match in hands], hands[-1].winner == 0)


def joined(runs: Sequence[Run]) -> Run:
    return Run([hand for run in runs for hand in run.played], sum(run.wins for run in runs))


def _runs(who: Player, opponents: Sequence[str], runs: int, seed: str) -> list[Run]:
    matches = _matches(who, opponents, STANDARD, seed)
    return [joined([*islice(matches, RUN)]) for _ in range(runs)]


def to_fit(plan: Plan, seed: int, tick: Tick) -> Iterator[Measured]:
    for entrant in LOWER_LEVELS + FITTING:
        name = f"{seed}/fit/{entrant.name}"
        runs = [*islice(_matches(entrant.player, [*LEVELS], STANDARD, name), plan.fitting)]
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
        expert = _runs(entrant.player, ["expert"], plan.runs, f"{name}/expert")
        mixed = _runs(entrant.player, [*LEVELS], plan.runs, f"{name}/all")
        long_run = entrant.against_expert(plan.long_run, name)
        study.held_out.append(Measured(entrant.name, long_run, expert, mixed))
        tick()
    for leak, (_, who) in PLANTED.items():
        study.planted[leak] = _runs(who, [*LEVELS], plan.runs, f"{seed}/{leak}")
        tick()
    for name, rules in TERMS.items():
        study.by_terms[name] = [
            _under(entrant.player, rules, plan.hands, f"{seed}/{name}/{entrant.name}")
            for entrant in STEADY
        ]
        tick()
    return study
