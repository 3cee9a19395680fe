"""`ginrummy melds`: the hand calculator."""

import os
import sys
from typing import Annotated

import typer

from ginrummy.cli.reading import STANDARD_INPUT, read_text
from ginrummy.rules.calculator import calculate
from ginrummy.rules.cards import codes
from ginrummy.rules.melds import Arrangement
from ginrummy.rules.typed import parse_cards

MAX_BYTES = 100_000


def melds(
    cards: Annotated[
        list[str] | None,
        typer.Argument(help="Up to 11 cards, like 7h 8h 9h 10d. Default: standard input."),
    ] = None,
) -> None:
    """Show the best melds of a hand, its deadwood and, for 11 cards, the best discard."""
    text = " ".join(cards) if cards and cards != ["-"] else _typed_in()
    arrangement, discard, after_discard = calculate(parse_cards(text))
    _show(arrangement)
    if after_discard is not None:
        print(f"\nBest discard: {discard}")
        _show(after_discard)


def _typed_in() -> str:
    if sys.stdin and sys.stdin.isatty():
        keys = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
        print(f"Type or paste a hand, then {keys} on a new line.", file=sys.stderr)
    return read_text(STANDARD_INPUT, MAX_BYTES)


def _show(arrangement: Arrangement) -> None:
    print("Melds:   ", " | ".join(" ".join(codes(meld)) for meld in arrangement.melds) or "none")
    print("Unmelded:", " ".join(codes(arrangement.unmelded)) or "none")
    print("Deadwood:", arrangement.deadwood)
