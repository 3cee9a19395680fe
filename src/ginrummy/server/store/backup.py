"""A consistent copy of a SQLite database that is in use."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from ginrummy.server.errors import SetupError

_IN_EVERY_VERSION = {"alembic_version", "matches", "hands", "moves"}


def back_up(source: Path, target: Path) -> None:
    """Write `target` whole or not at all. Players are not held up: the copy only reads."""
    if target.exists():
        raise SetupError(f"{target} exists already: choose a new name")
    try:
        with TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder:
            draft = Path(folder, target.name)
            draft.touch(mode=0o600)  # it holds the seeds of hands in play
            with closing(sqlite3.connect(source, isolation_level=None)) as connection:
                tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
                if not tables >= _IN_EVERY_VERSION:
                    raise SetupError(f"{source} is not a ginrummy database: check --db")
                # Python only sees a signal between its own steps, so it is given some.
                connection.set_progress_handler(lambda: None, 10_000)
                connection.execute("VACUUM INTO ?", (str(draft.absolute()),))
            with draft.open("rb+") as written:
                os.fsync(written.fileno())  # which VACUUM INTO does not do in every version
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise SetupError(f"cannot copy {source} to {target}: {cause}") from None
