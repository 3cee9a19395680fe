"""Reading text that an editor, a shell or another system saved."""

import codecs
import sys
from pathlib import Path

from ginrummy.cli.errors import UsageError

STANDARD_INPUT = Path("-")
# UTF-32 comes first: its little-endian mark starts with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def name_of(path: Path) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


def read_text(path: Path, max_bytes: int) -> str:
    """The text of a file or of standard input. Nothing past the limit is read."""
    try:
        if path != STANDARD_INPUT:
            with path.open("rb") as file:
                data = file.read(max_bytes + 1)
        else:
            data = sys.stdin.buffer.read(max_bytes + 1) if sys.stdin else b""
    except OSError as error:
        raise UsageError(f"cannot read {name_of(path)}: {error.strerror}") from None
    if len(data) > max_bytes:
        limit = f"{max_bytes / 1e6:g} MB" if max_bytes >= 1e6 else f"{max_bytes / 1e3:g} KB"
        raise UsageError(f"{name_of(path)} is too large: the limit is {limit}")
    for encoding in _likely_encodings(data):
        try:
            # Old DOS tools end a file with Ctrl-Z.
            return data.decode(encoding).lstrip("\ufeff").removesuffix("\x1a")
        except UnicodeDecodeError:
            continue
    raise UsageError(f"{name_of(path)} is not text, or is cut short: save it as UTF-8")


def _likely_encodings(data: bytes) -> list[str]:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return [encoding]
    if data.count(0) > len(data) / 5:  # UTF-16 without a mark: the zeros are the high bytes
        return ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    return ["utf-8", "cp1252"]
