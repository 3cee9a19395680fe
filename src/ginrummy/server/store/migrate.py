"""Creating the database, or bringing it up to this version."""

import time
from pathlib import Path

from sqlalchemy import Connection, column, inspect, select, table

from ginrummy.server.errors import SetupError
from ginrummy.server.store.database import Database
from ginrummy.server.store.errors import DatabaseDown

MIGRATIONS = Path(__file__).parent / "migrations"
# Read from the file names, because importing Alembic would slow every start.
REVISIONS = sorted(path.name[:4] for path in MIGRATIONS.glob("versions/[0-9]*.py"))
PATIENCE_SECONDS = 60  # for another server that is migrating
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
        cause = error.cause if isinstance(error, DatabaseDown) else error.strerror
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
        if db.path:
            with db.writing() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL").all()
        if current != REVISIONS[-1]:
            upgrade(db)
        elif db.path:
            with db.writing() as connection:
                connection.exec_driver_sql("DELETE FROM probes WHERE 0")  # is it writable?
    except DatabaseDown as error:
        if may_wait and error.locked:
            return False
        raise
    return True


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

    try:
        with db.writing() as connection:
            if db.path:  # only possible outside a transaction; `env.py` says why it is needed
                connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            db.lock(connection)
            _revision(db, connection)  # a newer server may have got here first
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(migrations).replace("%", "%%"))
            command.upgrade(config, "head")
    finally:
        db.engine.dispose()  # so that nothing else gets that connection
