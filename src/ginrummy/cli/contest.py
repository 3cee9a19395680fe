"""The options, progress and report that the commands which play matches share."""

import json
import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from ginrummy.cli.errors import UsageError
from ginrummy.players.levels import PLAYERS, Player, player
from ginrummy.rules.variants import PRESETS, Rules, RulesError, house_rules

if TYPE_CHECKING:
    from ginrummy.lab.contest import Tally

PLAYER_HELP = f"One of {', '.join(PLAYERS)}."
LOG_LINES = 10  # of progress, where there is no terminal to draw a bar on

Matches = Annotated[int, typer.Option(min=1, max=10_000_000, help="How many matches to play.")]
Seed = Annotated[int | None, typer.Option(help="Fixes the deals. By default, a fresh one.")]
Jobs = Annotated[int | None, typer.Option(min=1, help="Processes. By default, one for each core.")]
RulesName = Annotated[str, typer.Option(help=f"One of {', '.join(PRESETS)}.")]
House = Annotated[
    str | None, typer.Option(help="""Changes to the terms, as JSON: '{"target": 250}'.""")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")]


def player_named(name: str) -> Player:
    if name not in PLAYERS:
        raise UsageError(f"unknown player {name!r}: choose from {', '.join(PLAYERS)}")
    return player(name)


def rules_named(name: str, house: str | None = None) -> Rules:
    example = """write --house '{"target": 250}'"""
    try:
        changes = {} if house is None else json.loads(house)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"--house is not valid JSON ({error}): {example}") from None
    if not isinstance(changes, dict):
        raise UsageError(f"--house is not a JSON object: {example}")
    try:
        return house_rules(name, **changes)
    except RulesError as error:
        raise UsageError(str(error)) from None


def seed_or_fresh(seed: int | None) -> int:
    return secrets.randbits(32) if seed is None else seed


@contextmanager
def progress_bar(total: int, unit: str = "matches") -> Iterator[Callable[[int], None]]:
    """Show on standard error how far the work has come."""
    if not sys.stderr.isatty():
        yield _progress_log(total, unit)
        return

    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(unit.capitalize(), total=total)
        yield lambda done: bar.update(task, completed=done)


def _progress_log(total: int, unit: str) -> Callable[[int], None]:
    shown = 0

    def log(done: int) -> None:
        nonlocal shown
        if (step := LOG_LINES * done // total) > shown:
            shown = step
            print(f"{done}/{total} {unit}", file=sys.stderr)

    return log


def report(
    names: tuple[str, str], rules: str, seed: int, tally: "Tally", as_json: bool, **counts: int
) -> None:
    """Print the first player's results, and any further counts."""
    rate, (low, high) = tally.wins / tally.matches, tally.interval
    if as_json:
        result = {
            "players": names,
            "rules": rules,
            "seed": seed,
            "matches": tally.matches,
            "wins": tally.wins,
            "win_rate": rate,
            "interval": [round(low, 4), round(high, 4)],
            "hands": tally.hands,
        }
        print(json.dumps(result | counts))
        return
    print(
        f"{names[0]} won {tally.wins:,} of {tally.matches:,} against {names[1]}: "
        f"{rate:.1%} (95% interval {low:.1%} to {high:.1%})"
    )
    details = {"rules": rules, "seed": seed, "hands": tally.hands} | counts
    print(", ".join(f"{key.replace('_', ' ')}: {value}" for key, value in details.items()))
