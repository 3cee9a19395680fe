"""Reading text that an editor, a shell or another system saved."""

import json
import sys
from pathlib import Path

from ginrummy.cli.errors import UsageError

STANDARD_INPUT = Path("-")


def name_of(path: Path) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


def too_large(path: Path, max_bytes: int) -> UsageError:
    limit = f"{max_bytes / 1e6:g} MB" if max_bytes >= 1e6 else f"{max_bytes / 1e3:g} KB"
    return UsageError(f"{name_of(path)} is too large: the limit is {limit}")


def read_text(path: Path, max_bytes: int) -> str:
    """The text of a file or of standard input. Nothing past the limit is read."""
    from bs4.dammit import UnicodeDammit

    try:
        if path != STANDARD_INPUT:
            with path.open("rb") as file:
                data = file.read(max_bytes + 1)
        else:
            data = sys.stdin.buffer.read(max_bytes + 1) if sys.stdin else b""
    except OSError as error:
        raise UsageError(f"cannot read {name_of(path)}: {error.strerror}") from None
    if len(data) > max_bytes:
        raise too_large(path, max_bytes)
    # Not a statistical detector: those take a short hand in UTF-8 for something else.
    decoded = UnicodeDammit(data, user_encodings=[json.detect_encoding(data), "cp1252"])
    if data and not str(decoded.original_encoding).startswith(("utf", "cp1252")):
        raise UsageError(f"{name_of(path)} is not text, or is cut short: save it as UTF-8")
    return (decoded.unicode_markup or "").removesuffix("\x1a")  # how old DOS tools end a file
