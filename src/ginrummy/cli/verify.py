"""`ginrummy verify`: checks an exported match."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from ginrummy.cli.errors import UsageError
from ginrummy.cli.reading import name_of, read_bytes, too_large, undecodable
from ginrummy.rules.export import DOWNLOAD_FORMAT
from ginrummy.rules.verify import (
    NotAnExportError,
    Verified,
    VerifyError,
    verify_download,
    verify_match,
)

MAX_BYTES = 5_000_000
MAX_DOWNLOAD_BYTES = 1_000_000_000
VERIFIED = "Verified: every deal matches its commitment, and every move and score the rules."
VERIFIED_ONLINE = VERIFIED.replace("Verified", "Verified, of the matches played online")
OFFLINE = (
    "Played offline: every move and score follows the rules. "
    "It was dealt on the player's device, so no deal was checked."
)
_MENTIONS = {"you": "you", "computer": "the computer", "friend": "your friend"}


def verify(
    file: Annotated[
        Path, typer.Argument(help="An exported match, all your data, or - for standard input.")
    ],
) -> None:
    """Check an exported match: its deals against their commitments, every move, every score."""
    data = read_bytes(file, MAX_DOWNLOAD_BYTES)
    # Only a download may be large. Without its zeros, its name is the same in UTF-16 as in UTF-8.
    if len(data) > MAX_BYTES and DOWNLOAD_FORMAT.encode() not in data.replace(b"\0", b""):
        raise too_large(file, MAX_BYTES)
    try:
        document = _parse(data)
        if isinstance(document, dict) and document.get("format") == DOWNLOAD_FORMAT:
            print(_download_summary(verify_download(document)))
        else:
            print(_summary(verify_match(document)))
    except UnicodeDecodeError as error:
        raise undecodable(file, error) from None
    except NotAnExportError as error:
        raise UsageError(f"cannot check {name_of(file)}: {error}") from None
    except VerifyError as error:
        print(f"Not verified: {error}")
        raise typer.Exit(1) from None


def _parse(data: bytes) -> object:
    try:
        return json.loads(data, object_pairs_hook=_without_repeats, parse_int=_whole_number)
    except RecursionError:
        raise NotAnExportError("it is nested far more deeply than any export") from None
    except json.JSONDecodeError as error:
        if not (text := error.doc.strip()):
            raise NotAnExportError("it is empty") from None
        cause = "is not valid JSON"
        if text.startswith("{") and text.count("{") > text.count("}"):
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


def _counted(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"


def _download_summary(checked: Iterable[Verified | None]) -> str:
    online: list[int] = []  # each match's finished hands
    offline: list[int] = []
    copies = 0
    for verified in checked:
        if verified is None:
            copies += 1
        else:
            hands = verified.match.number if verified.match else 0
            (offline if verified.offline else online).append(hands)
    lines = []
    if any(online):
        lines.append(f"{VERIFIED_ONLINE if any(offline) else VERIFIED}\n{_amount(online)}.")
    if any(offline):
        lines.append(
            f"Played offline: {_amount(offline)}. Every move and score follows the rules. "
            "The cards were dealt on the player's device, so no deal was checked."
        )
    if not lines:
        return "Verified, but there was nothing to check: no hand of any match is finished."
    if copies:
        lines[-1] += f" Left out: {_counted(copies, 'practice hand', 'practice hands')}."
    return "\n".join(lines)


def _amount(hands: list[int]) -> str:
    matches = _counted(len(hands), "match", "matches")
    return f"{matches}, {_counted(sum(hands), 'finished hand', 'finished hands')}"


def _summary(verified: Verified) -> str:
    rules, match, moves, names, sheet, offline = verified
    if match is None:
        return "Verified, but there was nothing to check: no hand of this match is finished."
    hands = _counted(match.number, "hand", "hands")
    ending = "unfinished"
    if sheet.resigned is not None:
        ending = f"{_MENTIONS[names[sheet.resigned]]} resigned"
    elif sheet.winner is not None:
        ending = f"{_MENTIONS[names[sheet.winner]]} won"
    you = names.index("you")
    return (
        f"{OFFLINE if offline else VERIFIED}\n"
        f"{rules.name.title()}, {hands}, {moves} moves: "
        f"you {match.scores[you]}, {names[1 - you]} {match.scores[1 - you]} ({ending})."
    )
