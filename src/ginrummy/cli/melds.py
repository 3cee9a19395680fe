"""`ginrummy melds`: the hand calculator."""

import os
import sys
from typing import Annotated

import typer

from ginrummy.cli.reading import STANDARD_INPUT, read_text
from ginrummy.rules.calculator import calculate
from ginrummy.rules.card_parser import parse_cards
from ginrummy.rules.cards import codes
from ginrummy.rules.melds import Arrangement

MAX_BYTES = 100_000


def melds(
    cards: Annotated[
        list[str] | None,
        typer.Argument(help="Up to 11 cards, like 7h 8h 9h 10d. Default: standard input."),
    ] = None,
) -> None:
    """Show a hand's best melds, its deadwood and, for 11 cards, the discard that leaves least."""
    hand = parse_cards(typed_cards(cards))
    arrangement, discard, after_discard = calculate(hand)
    show(arrangement)
    if after_discard is not None:
        print(f"\nBest discard: {discard}")
        show(after_discard)
        print("That is by deadwood alone. `ginrummy analyse` weighs outs and risks too.")
    print("Cards read:", len(hand))


def typed_cards(arguments: list[str] | None) -> str:
    if arguments and arguments != ["-"]:
        return " ".join(arguments)
    if sys.stdin and sys.stdin.isatty():
        keys = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
        print(f"Type or paste a hand, then {keys} on a new line.", file=sys.stderr)
    return read_text(STANDARD_INPUT, MAX_BYTES)


def show(arrangement: Arrangement) -> None:
    print("Melds:   ", " | ".join(" ".join(codes(meld)) for meld in arrangement.melds) or "none")
    print("Unmelded:", " ".join(codes(arrangement.unmelded)) or "none")
    print("Deadwood:", arrangement.deadwood)
