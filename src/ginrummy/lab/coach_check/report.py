"""A study as the Markdown tables of docs/coach.md."""

from collections.abc import Iterable, Sequence
from statistics import correlation, fmean

from ginrummy.coach.judge import THRESHOLDS, Grade
from ginrummy.coach.undercuts import SHIFTS
from ginrummy.coach.wording import frequency
from ginrummy.lab.coach_check.figures import (
    calibration,
    estimate,
    fitting_shift,
    mean_gap,
    noise,
    tenth,
)
from ginrummy.lab.coach_check.record import Quote
from ginrummy.lab.coach_check.study import Study
from ginrummy.lab.contest import Z_95
from ginrummy.players.levels import LEVELS
from ginrummy.players.weights import shipped_version


def report(study: Study) -> str:
    sections = {
        "Loss by level": _levels(study),
        "Luck": _luck(study),
        "Grades against rollouts": _grades(study),
        "Chance of winning": _winning(study),
        "Chance of an undercut": _undercuts(study),
    }
    run = f"Seed {study.seed}, weights `{shipped_version()}`. Intervals are 95%."
    return "\n\n".join([run, *(f"### {title}\n\n{text}" for title, text in sections.items())])


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [head, ["---", *["---:"] * (len(head) - 1)], *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _levels(study: Study) -> str:
    rows = []
    for level in LEVELS:
        matches = [record.verdicts for record in study.field if record.level == level]
        loss = estimate([verdict.loss for verdict in match] for match in matches)
        mistakes = estimate([verdict.mistake for verdict in match] for match in matches)
        worst = fmean(verdict.grade is Grade.BLUNDER for match in matches for verdict in match)
        rows.append([level, f"{loss.size:,}", f"{loss:.3f}", f"{mistakes:.3f}", f"{worst:.1%}"])
    head = ["Level", "Decisions", "Loss per decision", "Of that, mistakes", "Blunders"]
    return (
        f"Each level plays {study.plan.field} matches against each level.\n\n{_table(head, rows)}"
    )


def _luck(study: Study) -> str:
    hands = [hand for record in study.field for hand in record.luck]
    total = [hand.deal + hand.own_draws + hand.their_draws for hand in hands]
    parts = {
        "the deal": [hand.deal for hand in hands],
        "own draws": [hand.own_draws for hand in hands],
        "the opponent's draws": [hand.their_draws for hand in hands],
        "all": total,
    }
    rows = [
        [name, f"{estimate([value] for value in values):+.2f}", f"{fmean(map(abs, values)):.1f}"]
        for name, values in parts.items()
    ]
    link = correlation(total, [hand.points for hand in hands])
    return (
        f"Over the {len(hands):,} hands of those matches, a hand's luck has a correlation of "
        f"{link:.2f} with its score.\n\n"
        + _table(["Luck from", "Mean points a hand", "Mean size"], rows)
    )


def _grades(study: Study) -> str:
    rows = []
    for grade, trials in study.trials.items():
        if trials:
            worse = sum(trial.measured > 0 for trial in trials)
            clearly = sum(trial.measured > Z_95 * trial.error for trial in trials)
            rows.append(
                [
                    grade,
                    str(len(trials)),
                    f"{fmean(trial.claimed for trial in trials):.1f}",
                    f"{estimate([trial.measured] for trial in trials):.1f}",
                    f"{worse} ({worse / len(trials):.0%})",
                    str(clearly),
                ]
            )
    head = ["Grade", "Moves", "Claimed loss", "Measured loss", "Worse", "Beyond the interval"]
    typical, low, high = noise(study.trials[Grade.GOOD] + study.trials[Grade.INACCURACY])
    return (
        f"Moves are picked at random from those matches, and each is rolled out "
        f"{study.plan.samples} times.\n\n{_table(head, rows)}\n\n"
        f"On the close calls (good and inaccuracy) the engine's noise is {typical:.1f} points "
        f"({low:.1f} to {high:.1f}); the first grade of mistake starts at "
        f"{THRESHOLDS[Grade.INACCURACY]:g}."
    )


def _quoted_and_seen(matches: Sequence[Sequence[Quote]]) -> list[str]:
    quoted = estimate([quote.chance for quote in match] for match in matches)
    seen = estimate([quote.happened for quote in match] for match in matches)
    return [f"{quoted.mean:.1%}", f"{seen:.1%}"]


def _winning(study: Study) -> str:
    rank = list(LEVELS).index
    groups = {
        f"{level} against itself": [r for r in study.even if r.level == level] for level in LEVELS
    }
    groups["all even matches"] = study.even
    groups["against a lower level"] = [r for r in study.field if rank(r.level) > rank(r.opponent)]
    groups["against a higher level"] = [r for r in study.field if rank(r.level) < rank(r.opponent)]
    rows = []
    for name, records in groups.items():
        matches = [record.winning for record in records]
        gap = mean_gap(calibration(matches, tenth))
        rows.append([name, f"{len(matches):,}", *_quoted_and_seen(matches), f"{gap:.1%}"])
    return _table(["Player", "Matches", "Quoted", "Won", "Mean gap"], rows)


def _undercuts(study: Study) -> str:
    records = study.field + study.even
    rows = []
    for level, shift in SHIFTS.items():
        matches = [record.undercuts for record in records if record.opponent == level]
        quotes = [quote for match in matches for quote in match]
        gap = mean_gap(calibration(matches, frequency))
        shifts = [f"{s:.1f}".replace("-", "−") for s in (shift, shift + fitting_shift(quotes))]
        rows.append([level, f"{len(quotes):,}", *_quoted_and_seen(matches), f"{gap:.1%}", *shifts])
    head = ["Opponent", "Possible knocks", "Quoted", "Undercut", "Mean gap", "Shift", "Best shift"]
    return _table(head, rows)
