"""Creating the database, or bringing it up to this version."""

import math
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from tempfile import TemporaryFile

from sqlalchemy import Connection, column, exc, inspect, select, table

from ginrummy.server.errors import SetupError
from ginrummy.server.store.database import Database
from ginrummy.server.store.errors import DatabaseDown


def _revisions(migrations: Path) -> list[str]:
    """Read from the file names, because importing Alembic would slow every start."""
    return sorted(path.name[:4] for path in migrations.glob("versions/[0-9]*.py"))


MIGRATIONS = Path(__file__).parent / "migrations"
REVISIONS = _revisions(MIGRATIONS)
_MB = 10**6
SPARE_BYTES = 5 * _MB  # to serve from: a -wal reaches 4.1 MB before SQLite reuses it
PATIENCE_SECONDS = 60  # for another server that is migrating
# The migrations that rewrite large tables, and the space that each needs at worst, over the file's.
_REWRITES = {"0002": 2.5, "0008": 1.5}
_NO_ROOM = ("SQLITE_FULL", "SQLITE_IOERR")  # a quota shows as the second
_VERSION = table("alembic_version", column("version_num"))


def migrate(db: Database) -> None:
    """Make the database ready to serve from. One from a newer version is refused untouched."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    try:
        if db.path:
            _create_file(db.path)
        while not _try_migrate(db, may_wait=time.monotonic() < deadline):
            time.sleep(0.05)
    except (OSError, DatabaseDown) as error:
        cause = _explain(db, error) if isinstance(error, DatabaseDown) else error.strerror
        raise SetupError(f"cannot use the database {db}: {cause}") from None
    db.failure = None


def require_current(db: Database) -> None:
    """For commands that must not migrate, because an older server may still be running."""
    with db.reading() as connection:
        if _revision(db, connection) != REVISIONS[-1]:
            raise SetupError(
                f"the database {db} is not set up for this version: serve from it first"
            )


def _create_file(path: Path) -> None:
    if not path.parent.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)  # it holds the seeds of hands in play


def _try_migrate(db: Database, may_wait: bool) -> bool:
    try:
        with db.reading() as connection:
            current = _revision(db, connection)
        if current != REVISIONS[-1]:
            upgrade(db)
        if db.path:
            with db.writing() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL").all()
                # A -wal that the file has no room to take in would fail every move.
                connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").all()
                if current == REVISIONS[-1]:
                    connection.exec_driver_sql("DELETE FROM probes WHERE 0")  # is it writable?
    except DatabaseDown as error:
        if may_wait and error.locked:
            return False
        raise
    return True


def _explain(db: Database, error: DatabaseDown) -> str:
    """The cause, and for want of disk how much is enough. The estimate decides nothing."""
    if not (db.path and error.code.startswith(_NO_ROOM)):
        return error.cause
    current = None
    with suppress(DatabaseDown), db.reading() as connection:  # which also completes a rollback
        current = _revision(db, connection)
    needed = SPARE_BYTES + _MB
    with suppress(FileNotFoundError):
        needed += db.beside("wal").stat().st_size
    ahead = (times for revision, times in _REWRITES.items() if revision > (current or ""))
    needed += int(max(ahead, default=0) * db.path.stat().st_size)
    aim = "upgrading" if current and current != REVISIONS[-1] else "starting"
    return (
        f"{error.cause}; {aim} needs up to {math.ceil(needed / _MB)} MB of free disk, "
        f"and {shutil.disk_usage(db.path).free // _MB} MB is free"
    )


def _revision(db: Database, connection: Connection) -> str | None:
    """The database's revision; None if it is empty, SetupError if this version does not know it."""
    if not inspect(connection).has_table(_VERSION.name):
        return None
    found: str | None = connection.scalar(select(_VERSION))
    if found is not None and found not in REVISIONS:
        raise SetupError(
            f"the database {db} was made by a newer version of ginrummy (revision {found}): "
            "upgrade ginrummy, or restore a backup"
        )
    return found


def upgrade(db: Database, migrations: Path = MIGRATIONS) -> None:
    """Run the migrations that the database has not had, all in one transaction."""
    from alembic import command
    from alembic.config import Config

    with db.writing_alone() as connection:
        if db.path and _revision(db, connection) == _revisions(migrations)[-1]:
            return  # another server got here first, and may be serving
        with _sqlite_migration(db.path, connection) if db.path else nullcontext():
            db.lock(connection)
            _revision(db, connection)  # a newer server may have got here first
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(migrations).replace("%", "%%"))
            try:
                command.upgrade(config, "head")
            except exc.DBAPIError as error:
                raise _first_failure(error) from None
            connection.commit()


@contextmanager
def _sqlite_migration(path: Path, connection: Connection) -> Iterator[None]:
    """Set SQLite up so that a transaction commits only if the disk has room to serve afterwards."""
    # In WAL mode the file grows after the commit, too late to undo it. In this mode, before.
    connection.exec_driver_sql("PRAGMA journal_mode=DELETE").all()
    connection.exec_driver_sql("PRAGMA temp_store=MEMORY")  # so no other disk can be the full one
    connection.exec_driver_sql("PRAGMA foreign_keys=OFF")  # `env.py` says why
    with TemporaryFile(dir=path.resolve().parent) as spare:  # which even a kill gives back
        spare.write(os.urandom(SPARE_BYTES))  # zeros might be compressed
        spare.flush()
        yield


def _first_failure(error: exc.DBAPIError) -> exc.DBAPIError:
    """Alembic tidies up after a failed rebuild, which fails too if SQLite has rolled back."""
    earlier: BaseException | None = error
    while earlier := earlier and earlier.__context__:
        if isinstance(earlier, exc.DBAPIError):
            error = earlier
    return error
