"""The whole measurement: which matches are played, and which moves are rolled out."""

from itertools import product
from math import ceil
from random import Random
from typing import NamedTuple

from ginrummy.coach.judge import Grade
from ginrummy.lab.coach_check.record import Record, record_match
from ginrummy.lab.coach_check.rollouts import Trial, roll_out
from ginrummy.lab.contest import Progress
from ginrummy.players.levels import LEVELS
from ginrummy.rules.variants import OKLAHOMA, STANDARD

_FEWEST_SAMPLES = 10


class Plan(NamedTuple):
    field: int = 10  # matches of each level against each level
    even: int = 200  # further matches of each level against itself, for the chances alone
    trials: int = 24  # moves of each grade to roll out; twice as many of the worst
    samples: int = 170  # of the hidden cards, for each of those moves

    def scaled(self, size: float) -> "Plan":
        """A larger study rolls out more moves, not each more often; only a tiny one does less."""
        field, even, trials = (ceil(size * number) for number in self[:3])
        return Plan(
            field, even, trials, max(_FEWEST_SAMPLES, ceil(min(1, 10 * size) * self.samples))
        )

    @property
    def trials_by_grade(self) -> dict[Grade, int]:
        graded = [grade for grade in Grade if grade is not Grade.BEST]
        return {grade: self.trials * (1 + (grade is Grade.BLUNDER)) for grade in graded}

    @property
    def tasks(self) -> int:
        matches = len(LEVELS) * (len(LEVELS) * self.field + self.even)
        return matches + sum(self.trials_by_grade.values())


class Study(NamedTuple):
    plan: Plan
    seed: int
    field: list[Record]
    even: list[Record]
    trials: dict[Grade, list[Trial]]


def run(plan: Plan, seed: int, progress: Progress = lambda _: None) -> Study:
    """Every match has deals of its own: on mirrored ones, luck would cancel whatever its bias."""
    study, done = Study(plan, seed, [], [], {}), 0
    pairings = [(study.field, *pair, plan.field) for pair in product(LEVELS, LEVELS)]
    pairings += [(study.even, level, level, plan.even) for level in LEVELS]
    for records, level, opponent, matches in pairings:
        for number in range(matches):
            rules, thorough = (STANDARD, OKLAHOMA)[number % 2], records is study.field
            records.append(
                record_match(rules, level, opponent, f"{seed}/{done}", thorough=thorough)
            )
            progress(done := done + 1)

    rng = Random(seed)
    seen = {
        level: [found for r in study.field if r.opponent == level for found in r.sightings]
        for level in LEVELS
    }
    for grade, wanted in plan.trials_by_grade.items():
        faults = [f for record in study.field for f in record.faults if f.verdict.grade is grade]
        study.trials[grade] = []
        for fault in rng.sample(faults, min(wanted, len(faults))):
            study.trials[grade].append(roll_out(fault, seen[fault.opponent], plan.samples, rng))
            progress(done := done + 1)
    return study
