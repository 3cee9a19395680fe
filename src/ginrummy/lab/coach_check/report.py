"""A study as the Markdown tables of docs/evidence.md."""

from collections.abc import Iterable, Sequence
from statistics import correlation, fmean

from ginrummy.coach.fitted import fitted
from ginrummy.coach.verdicts import Grade
from ginrummy.coach.wording import frequency
from ginrummy.lab.coach_check import buried
from ginrummy.lab.coach_check.figures import calibration, estimate, mean_gap, tenth
from ginrummy.lab.coach_check.opposed import Fork
from ginrummy.lab.coach_check.record import Quote
from ginrummy.lab.coach_check.rollouts import BANDS, CONTRARY_GAP, KINDS, Trial
from ginrummy.lab.coach_check.study import Study, winning_quotes
from ginrummy.players.levels import LEVELS
from ginrummy.players.weights import shipped_version

_TOLERANCE = 0.25  # of a claimed loss
_GAINS = ((0, 3), (3, 8), (8, 40))  # percentage points of the chance of winning


def report(study: Study) -> str:
    sections = {
        "Loss by level": _levels(study),
        "Losses on the real hidden cards": _losses(study),
        "Losses against each level": _opposed(study),
        "Luck": _luck(study),
        "Chance of winning": _winning(study),
        "Near the target": _near(study),
        "Knocks": _knocks(study),
        "Feeding": _feeding(study),
        "Buried discards": _buried(study),
    }
    run = f"Seed {study.seed}, weights `{shipped_version()}`. Intervals are 95%."
    if fitted().weights != shipped_version():
        run += " The coach was fitted to other weights: run this with `--fit`."
    return "\n\n".join([run, *(f"### {title}\n\n{text}" for title, text in sections.items())])


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [head, ["---", *["---:"] * (len(head) - 1)], *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _levels(study: Study) -> str:
    rows = []
    for level in LEVELS:
        matches = [record.verdicts for record in study.records if record.level == level]
        verdicts = [verdict for match in matches for verdict in match]
        loss = estimate([verdict.loss for verdict in match] for match in matches)
        flagged = fmean(verdict.flagged for verdict in verdicts)
        worst = fmean(verdict.grade is Grade.BLUNDER for verdict in verdicts)
        rows.append([level, f"{loss.size:,}", f"{loss:.3f}", f"{flagged:.1%}", f"{worst:.1%}"])
    head = ["Level", "Decisions", "Loss per decision", "Flagged", "Blunders"]
    mute = estimate(record.unexplained for record in study.records)
    share = f"Of {mute.size:,} flagged moves, the coach cannot say why for {mute:.1%}."
    return f"{_table(head, rows)}\n\n{share}"


def loss_cell(tried: list[list[Trial]], low: float, high: float, kinds: Sequence[str]) -> str:
    hands = [
        [trial for trial in hand if trial.kind in kinds and low <= trial.claimed < high]
        for hand in tried
    ]
    measured = estimate([trial.measured for trial in hand] for hand in hands)
    if not measured.size:
        return "none"
    claimed = fmean(trial.claimed for hand in hands for trial in hand)
    holds = abs(measured.mean - claimed) <= max(_TOLERANCE * claimed, measured.margin)
    return f"{claimed:.1f}: {measured:.1f}{'' if holds else ' ✗'}"


def _losses(study: Study) -> str:
    columns = [*([kind] for kind in KINDS), KINDS]
    rows = [
        [f"{low:g} to {high:g}", *(loss_cell(study.trials, low, high, kinds) for kinds in columns)]
        for low, high in BANDS
    ]
    return (
        f"{sum(map(len, study.trials)):,} moves in {len(study.trials):,} hands. Each cell is the "
        f"claimed loss, then the measured one; ✗ marks a claim that is off by more than "
        f"{_TOLERANCE:.0%} and outside the interval.\n\n"
        + _table(["Claimed", *map(str.capitalize, KINDS), "All"], rows)
    )


def _opposed(study: Study) -> str:
    kinds = {"Knock or not": KINDS[2:], "Draws and discards": KINDS[:2]}
    rows = [
        [
            name,
            f"{low:g} to {high:g}",
            *(loss_cell(t, low, high, of) for t in study.opposed.values()),
        ]
        for name, of in kinds.items()
        for low, high in BANDS
    ]
    hands = [hand for tried in study.opposed.values() for hand in tried]
    table = _table(["Choice", "Claimed", *map(str.capitalize, study.opposed)], rows)
    return f"{sum(map(len, hands)):,} moves in {len(hands):,} hands.\n\n{table}"


def _gain_cell(hands: list[list[Fork]], low: float, high: float) -> str:
    """What the best move adds to the chance of the match, in percentage points."""
    gains = [
        [
            Trial(kind, 100 * (best.quoted - other.quoted), 100 * (best.won - other.won))
            for kind, best, other in hand
        ]
        for hand in hands
    ]
    return loss_cell(gains, low, high, KINDS)


def _near(study: Study) -> str:
    rows = []
    for level, hands in study.forks.items():
        quotes = [[Quote(e.quoted, e.won) for fork in hand for e in fork[1:]] for hand in hands]
        gap = mean_gap(calibration(quotes, tenth))
        gains = [_gain_cell(hands, *band) for band in _GAINS]
        rows.append(
            [level, f"{sum(map(len, hands)):,}", *_quoted_and_seen(quotes), f"{gap:.1%}", *gains]
        )
    bands = [f"Gain of {low} to {high}" for low, high in _GAINS]
    return _table(["Against", "Choices", "Quoted", "Won", "Mean gap", *bands], rows)


def _luck(study: Study) -> str:
    hands = [hand for record in study.records for hand in record.luck]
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
    claimed = f"{fmean(deal.claimed for deal in study.deals):.1f}".replace("-", "−")
    return (
        f"Over {len(hands):,} hands, a hand's luck has a correlation of {link:.2f} with its score."
        f"\n\n{_table(['Luck from', 'Mean points a hand', 'Mean size'], rows)}\n\n"
        f"In {len(study.deals):,} deals called unlucky despite at least {CONTRARY_GAP} less "
        f"deadwood, the luck claimed is {claimed} and the hand scores "
        f"{estimate([deal.measured] for deal in study.deals):.1f}."
    )


def _quoted_and_seen(matches: Sequence[Sequence[Quote]]) -> list[str]:
    quoted = estimate([quote.chance for quote in match] for match in matches)
    seen = estimate([quote.happened for quote in match] for match in matches)
    return [f"{quoted.mean:.1%}", f"{seen:.1%}"]


def _winning(study: Study) -> str:
    rank, records = list(LEVELS).index, study.records
    returning, new = (winning_quotes(records, returning=known) for known in (True, False))
    even = [[Quote(moment.even_chance, r.won) for moment in r.moments] for r in records]
    rows = []
    for name, sign in {"a lower level": 1, "the same level": 0, "a higher level": -1}.items():
        leads = [rank(record.level) - rank(record.opponent) for record in records]
        among = [n for n, lead in enumerate(leads) if (lead > 0) - (lead < 0) == sign]
        groups = [[quotes[n] for n in among] for quotes in (returning, new, even)]
        gaps = [f"{mean_gap(calibration(matches, tenth)):.1%}" for matches in groups]
        rows.append([name, f"{len(among):,}", *_quoted_and_seen(groups[0]), *gaps])
    head = ["Against", "Seats", "Quoted", "Won", "Mean gap", "In a first match", "Unadjusted"]
    return _table(head, rows)


def _knocks(study: Study) -> str:
    rows = []
    for level in LEVELS:
        records = [record for record in study.records if record.opponent == level]
        matches = [record.undercuts for record in records]
        quoted = estimate([gain.quoted for gain in record.gains] for record in records)
        won = estimate([gain.won for gain in record.gains] for record in records)
        if won.size:
            gap = f"{mean_gap(calibration(matches, frequency)):.1%}"
            counts = [level, f"{sum(map(len, matches)):,}"]
            rows.append(
                [*counts, *_quoted_and_seen(matches), gap, f"{quoted.mean:.1f}", f"{won:.1f}"]
            )
    head = ["Opponent", "Possible knocks", "Quoted", "Undercut", "Mean gap", "Gain quoted", "Won"]
    return _table(head, rows)


def _feeding(study: Study) -> str:
    rows = []
    for level in LEVELS:
        records = [record for record in study.records if record.opponent == level]
        rows.append([level])
        for matches in zip(*((r.melds, r.gins, r.knocks) for r in records), strict=True):
            quoted, seen = _quoted_and_seen(matches)
            rows[-1].append(f"{quoted}: {seen} ({mean_gap(calibration(matches, tenth)):.1%})")
    return _table(["Opponent", "Melds", "Gives gin", "Allows a knock"], rows)


def _buried(study: Study) -> str:
    groups = {level: ({level}, range(32)) for level in LEVELS}
    groups |= {f"any, {stage}": (set(LEVELS), stocks) for stage, stocks in buried.STAGES.items()}
    rows = []
    for name, (levels, stocks) in groups.items():
        matches = [[k for k in m if k.level in levels and k.stock in stocks] for m in study.knocks]
        if knocks := [knock for match in matches for knock in match]:
            means = fmean(k.ordered for k in knocks), fmean(k.whole for k in knocks)
            gaps = (f"{buried.gap(matches, shown):+.1f}" for shown in buried.SHOWN)
            error = 100 * fmean(abs(knock.partial[1] - knock.whole) for knock in knocks)
            rows.append(
                [name, f"{len(knocks):,}", *(f"{m:.1%}" for m in means), *gaps, f"{error:.1f}"]
            )
    head = ["Opponent", "Knocks", "In order", "Whole pile", "Top card", "Top three", "Mean size"]
    return _table(head, rows)
