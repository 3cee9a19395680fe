"""An operator's commands: `ginrummy backup` and `ginrummy prune`."""

import signal
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ginrummy.cli.errors import UsageError
from ginrummy.cli.serve import DatabaseOption
from ginrummy.server.settings import default_database

if TYPE_CHECKING:
    from ginrummy.server.store.database import Database


@contextmanager
def _existing(location: str | None) -> Iterator["Database"]:
    from ginrummy.server.errors import SetupError
    from ginrummy.server.store.database import Database
    from ginrummy.server.store.errors import DatabaseDown

    try:
        with closing(Database(str(default_database()) if location is None else location)) as db:
            if db.path and not db.path.is_file():
                raise UsageError(f"there is no database at {db}")
            yield db
    except SetupError as error:
        raise UsageError(str(error)) from None
    except DatabaseDown as error:
        raise UsageError(f"cannot use the database {db}: {error.cause}") from None


def backup(
    file: Annotated[Path, typer.Argument(help="The new file to write.")], db: DatabaseOption = None
) -> None:
    """Copy a SQLite database, safely even while people play."""
    from ginrummy.server.store.backup import back_up

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the draft is removed
    with _existing(db) as database:
        if database.path is None:
            raise UsageError("back up PostgreSQL with its own tool: pg_dump -Fc -f FILE DATABASE")
        back_up(database.path, file)
    print(f"Copied {database} to {file}")


def prune(
    db: DatabaseOption = None,
    inactive_days: Annotated[
        int | None,
        typer.Option(
            min=1, max=36500, help="Also delete visitors who have not played for this many days."
        ),
    ] = None,
) -> None:
    """Delete visitors who never made a move or answered a puzzle, as a server does every hour."""
    from ginrummy.server.store import upkeep
    from ginrummy.server.store.migrate import require_current

    with _existing(db) as database:
        require_current(database)
        deleted = upkeep.prune(database, inactive_days)
    print(f"Deleted {deleted} {'visitor' if deleted == 1 else 'visitors'} from {database}")
