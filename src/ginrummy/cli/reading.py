"""Reading a file, or standard input."""

import sys
from pathlib import Path

from ginrummy.cli.errors import UsageError

STANDARD_INPUT = Path("-")


def name_of(path: Path) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


def too_large(path: Path, max_bytes: int) -> UsageError:
    limit = f"{max_bytes / 1e6:g} MB" if max_bytes >= 1e6 else f"{max_bytes / 1e3:g} KB"
    return UsageError(f"{name_of(path)} is too large: the limit is {limit}")


def read_bytes(path: Path, max_bytes: int) -> bytes:
    """Nothing past the limit is read."""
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
    return data.removesuffix(b"\x1a")  # how DOS tools end a file


def read_text(path: Path, max_bytes: int) -> str:
    try:
        text = read_bytes(path, max_bytes).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise undecodable(path, error) from None
    if "\0" in text:
        raise UsageError(f"{name_of(path)} has zero bytes in it, so is not text: save it as UTF-8")
    return text


def undecodable(path: Path, error: UnicodeDecodeError) -> UsageError:
    byte, line = error.object[error.start], error.object.count(b"\n", 0, error.start) + 1
    cause = f"is not {error.encoding.upper()} text (byte {byte:#04x}, line {line})"
    if error.end == len(error.object):
        cause += ", or is cut short"
    return UsageError(f"{name_of(path)} {cause}: save it as UTF-8")
