"""A study as Markdown."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf
from random import Random
from statistics import fmean, median
from typing import NamedTuple

from ginrummy.coach.leaks import JudgedHand, Leak, Mistake
from ginrummy.coach.rating import Rating, rate, scale, share_won
from ginrummy.coach.trends import costs
from ginrummy.lab.coach_check.figures import estimate
from ginrummy.lab.rating_check.habits import HABITS, MATCHES, with_habit
from ginrummy.lab.rating_check.planted import PLANTED
from ginrummy.lab.rating_check.players import STEADY
from ginrummy.lab.rating_check.study import RUN, Measured, Run, Study, joined
from ginrummy.players.levels import LEVELS

SLIP = 40  # points: about an overlooked gin


class Trial(NamedTuple):
    """What one run of matches says of a player, beside the truth."""

    truth: float
    rating: Rating
    won: float

    @property
    def error(self) -> float:
        return abs(self.rating.against_expert - self.truth)

    @property
    def held(self) -> bool:
        return share_won(self.rating.low) <= self.truth <= share_won(self.rating.high)


def _trials(player: Measured, runs: Sequence[Run]) -> list[Trial]:
    truth = player.long_run.wins / player.long_run.matches
    return [Trial(truth, found, run.wins / RUN) for run in runs if (found := rate(run.hands))]


def _table(title: str, head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [head, ["---", *["---:"] * (len(head) - 1)], *rows]
    return f"### {title}\n\n" + "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _points(shares: Iterable[float]) -> str:
    return f"{100 * fmean(shares):.1f}"


def _held(trials: Sequence[Trial]) -> str:
    return f"{sum(trial.held for trial in trials)} of {len(trials)}"


def _overall(players: Sequence[Measured]) -> Iterator[list[str]]:
    expert = [trial for p in players for trial in _trials(p, p.against_expert)]
    mixed = [trial for p in players for trial in _trials(p, p.against_all)]
    by_results = _points(abs(trial.won - trial.truth) for trial in expert)
    for name, trials, results in ("Expert", expert, by_results), ("all levels", mixed, "–"):
        held = f"{_held(trials)} ({fmean(trial.held for trial in trials):.0%})"
        width = fmean(trial.rating.high - trial.rating.low for trial in trials)
        yield [name, _points(trial.error for trial in trials), results, held, f"{width:.0f}"]


def _by_player(players: Sequence[Measured]) -> Iterator[list[str]]:
    for player in sorted(players, key=lambda player: -player.long_run.wins):
        trials = _trials(player, player.against_expert + player.against_all)
        low, high = player.long_run.interval
        yield [
            player.name,
            f"{trials[0].truth:.1%} ± {50 * (high - low):.1f}",
            f"{fmean(trial.rating.against_expert for trial in trials):.1%}",
            _points(trial.error for trial in trials),
            _held(trials),
        ]


def _planted(study: Study) -> Iterator[list[str]]:
    for leak, runs in study.planted.items():
        first = sum(cost.kind is leak for run in runs for cost in costs(run.hands)[:1])
        lost = sum(cost.points_per_hand for cost in costs(joined(runs).hands) if cost.kind is leak)
        still = sum(cost.kind is leak for run in runs for cost in costs(_slipped(run, leak))[:1])
        named = (f"{count} of {len(runs)}" for count in (first, still))
        yield [f"`{leak}`: {PLANTED[leak][0]}", f"{lost:.1f}", *named]


def _slipped(run: Run, leak: Leak) -> list[JudgedHand]:
    """With one huge mistake added, of the kind that is the planted one's nearest rival."""
    rivals = [*(cost.kind for cost in costs(run.hands)), *Leak]
    slip = Mistake(0, next(kind for kind in rivals if kind is not leak), SLIP, False)
    *earlier, last = run.hands
    return [*earlier, last._replace(mistakes=(*last.mistakes, slip))]


def _by_level(players: Sequence[Measured]) -> Iterator[list[str]]:
    """Each player's matches against one level are rated together, beside those against Expert."""

    def against(player: Measured, level: str) -> Rating | None:
        hands = joined(player.against_expert + player.against_all).played
        return rate([hand.judged for hand in hands if hand.opponent == level], half_life=inf)

    for level in LEVELS:
        both = [(against(player, level), against(player, "expert")) for player in players]
        pairs = [(here.value, there.value) for here, there in both if here and there]
        if pairs:
            gap = f"{estimate([[here - there] for here, there in pairs]):+.0f}"
            mean = fmean(here for here, _ in pairs)
            yield [level.capitalize(), f"{mean:.0f}", "–" if level == "expert" else gap]


def _with_help(study: Study) -> Iterator[list[str]]:
    runs = [
        [hand for hand in run.played if hand.match < run.played[0].match + MATCHES]
        for player in study.held_out
        for run in player.against_expert + player.against_all
    ]
    for habit in HABITS:
        rng = Random(f"{study.seed}/{habit.words}")
        both = [(rate(with_habit(run, habit, rng)), rate([h.judged for h in run])) for run in runs]
        gains = [helped.value - alone.value for helped, alone in both if helped and alone]
        figures = [f"{fmean(gains):+.0f}", f"{max(gains):+}"] if gains else ["–", "–"]
        yield [habit.words, f"{len(gains)} of {len(runs)}", *(f.replace("-", "−") for f in figures)]


def _shown(rating: Rating | None) -> str:
    return f"{rating.value} ({rating.low} to {rating.high})" if rating else "too few decisions"


def _choosing_deals(players: Sequence[Measured]) -> str:
    """What a player gains by playing only the deals with less than the median deadwood."""
    gains = []
    for player in players:
        for run in player.against_expert + player.against_all:
            middle = median(hand.dealt for hand in run.played)
            good = [hand.judged for hand in run.played if hand.dealt < middle]
            if (chosen := rate(good)) and (whole := rate(run.hands)):
                gains.append([chosen.value - whole.value])
    return (
        f"Keeping only the better half of a run's deals moves its rating by {estimate(gains):+.0f}."
    )


def report(study: Study) -> str:
    fitted, players = scale(), study.held_out
    levels = ", ".join(f"{name.capitalize()} {value}" for name, value in fitted.levels.items())
    parts = [
        f"Seed {study.seed}, weights `{fitted.weights}`. The levels stand at {levels}.\n"
        f"A point lost per decision costs {fitted.slope:.0f}, give or take {fitted.misfit:.0%} "
        "between styles.",
        _table(
            "From five matches",
            ["Against", "Error of the rating", "Error of the results", "Interval held", "Width"],
            _overall(players),
        ),
        _choosing_deals(players),
        _table(
            "By player",
            ["Held out", f"Won of {players[0].long_run.matches:,}", "Estimate", "Error", "Held"],
            _by_player(players),
        ),
        _table(
            "By opponent",
            ["Against", "Mean rating", "Above that against Expert"],
            _by_level(players),
        ),
        _table("With help", ["Habit", "Rated", "Mean gain", "Largest gain"], _with_help(study)),
        _table(
            "Planted leaks",
            ["Expert, but it…", "Points a hand", "Named first", "Despite a slip"],
            _planted(study),
        ),
        _table(
            "Under other terms",
            ["Terms", *(entrant.name for entrant in STEADY)],
            (
                [name, *(_shown(rate(r.hands)) for r in runs)]
                for name, runs in study.by_terms.items()
            ),
        ),
    ]
    return "\n\n".join(parts)
