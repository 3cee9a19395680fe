"""`ginrummy verify`: checks an exported match."""

import json
from pathlib import Path
from typing import Annotated

import typer

from ginrummy.cli.errors import UsageError
from ginrummy.cli.reading import name_of, read_text
from ginrummy.rules.verify import NotAnExportError, Verified, VerifyError, verify_match

MAX_BYTES = 5_000_000


def verify(
    file: Annotated[Path, typer.Argument(help="The exported match, or - for standard input.")],
) -> None:
    """Check an exported match: its deals against their commitments, every move, every score."""
    try:
        print(_summary(verify_match(_parse(read_text(file, MAX_BYTES)))))
    except NotAnExportError as error:
        raise UsageError(f"cannot check {name_of(file)}: {error}") from None
    except VerifyError as error:
        print(f"Not verified: {error}")
        raise typer.Exit(1) from None


def _parse(text: str) -> object:
    if not text.strip():
        raise NotAnExportError("it is empty")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, parse_int=_whole_number)
    except RecursionError:
        raise NotAnExportError("it is nested far more deeply than any export") from None
    except json.JSONDecodeError as error:
        cause = "is not valid JSON"
        if text.lstrip().startswith("{") and text.count("{") > text.count("}"):
            cause = "is cut short (truncated JSON)"
        raise NotAnExportError(f"it {cause}: {error}") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """JSON readers disagree on a repeated key, so a reader could see one value and we another."""
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise VerifyError(f"the field {key[:40]!r} is given twice")
        found[key] = value
    return found


def _whole_number(digits: str) -> int:
    if len(digits) > 100:
        raise NotAnExportError(f"it holds a number of {len(digits)} digits")
    return int(digits)


def _summary(verified: Verified) -> str:
    rules, match, moves = verified
    if match is None:
        return "Verified, but there was nothing to check: no hand of this match is finished."
    hands = f"{match.number} hand{'s' * (match.number > 1)}"
    ending = {None: "unfinished", 0: "you won", 1: "the computer won"}[match.winner]
    return (
        f"Verified: every deal matches its commitment, and every move and score the rules.\n"
        f"{rules.name.title()}, {hands}, {moves} moves: "
        f"you {match.scores[0]}, computer {match.scores[1]} ({ending})."
    )
