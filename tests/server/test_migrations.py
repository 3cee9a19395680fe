"""Bringing a database up to this version. None of it may lose a row."""

import multiprocessing
import os
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from sqlalchemy import event, inspect

from ginrummy.cli import admin
from ginrummy.cli.errors import UsageError
from ginrummy.server.errors import SetupError
from ginrummy.server.store.database import Database
from ginrummy.server.store.migrate import MIGRATIONS, REVISIONS, migrate, upgrade
from ginrummy.server.store.schema import metadata
from tests.support.servers import Server

REBUILD = """
with op.batch_alter_table("matches", recreate="always") as matches:
    matches.alter_column("played_at", nullable=True)
"""


@pytest.fixture
def database(db):
    with closing(Database(db)) as database:
        yield database


def contents(database):
    with database.reading() as connection:
        return {
            table: sorted(map(str, connection.exec_driver_sql(f"SELECT * FROM {table}").all()))
            for table in inspect(connection).get_table_names()
        }


def with_one_more(folder, steps):
    """A copy of the migrations, with a later one that takes these steps."""
    copy = shutil.copytree(MIGRATIONS, folder / "migrations")
    (copy / "versions" / "9000_later.py").write_text(
        f"from alembic import op\nrevision, down_revision = '9000', {REVISIONS[-1]!r}\n"
        "def upgrade():" + steps.replace("\n", "\n    ")
    )
    return copy


def test_the_migrations_build_the_schema(database):
    migrate(database)
    with database.reading() as connection:
        context = MigrationContext.configure(connection)
        assert context.get_current_revision() == REVISIONS[-1]
        assert compare_metadata(context, metadata) == []
        for table in metadata.tables.values():  # Alembic does not compare these
            key = inspect(connection).get_pk_constraint(table.name)["constrained_columns"]
            assert key == table.primary_key.columns.keys()


def test_servers_that_start_together_migrate_once(tmp_path, db, released, sql):
    servers = [Server(tmp_path / str(number), db=db) for number in range(4)]
    try:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(Server.start, servers))
        assert [server.log for server in servers] == [""] * 4
    finally:
        for server in servers:
            server.kill()
    assert sql("SELECT * FROM alembic_version") == [(REVISIONS[-1],)]


def test_a_database_from_a_newer_version_is_refused_untouched(db, database, sql):
    sql("CREATE TABLE alembic_version (version_num TEXT)")
    sql("INSERT INTO alembic_version VALUES ('9999')")
    before = database.path and database.path.read_bytes()
    with pytest.raises(SetupError, match="newer version"):
        migrate(database)
    with pytest.raises(UsageError, match="newer version"):
        admin.prune(db)
    assert contents(database).keys() == {"alembic_version"}
    assert before == (database.path and database.path.read_bytes())


def migrate_until_killed(db, statements):
    database, done = Database(db), count(1)

    @event.listens_for(database.engine, "after_cursor_execute")
    def die(_connection, _cursor, statement, *_):
        changes = statement.split()[0] not in ("PRAGMA", "SELECT")
        if changes and next(done) == statements:
            os.kill(os.getpid(), signal.SIGKILL)

    migrate(database)


def test_a_migration_killed_at_any_point_loses_nothing(released, db, database):
    before = contents(database)
    database.close()
    for statements in count(2, 5):
        process = multiprocessing.get_context("fork").Process(
            target=migrate_until_killed, args=(db, statements)
        )
        process.start()
        process.join()
        after = contents(database)
        database.close()
        if process.exitcode != -signal.SIGKILL:
            break
        assert after == before
    assert (process.exitcode, statements > 25) == (0, True)
    assert after["moves"] == before["moves"]
    assert len(after["analyses"]) == len(before["reviews"]) > 0
    for table in ("devices", "matches", "hands", "transfer_codes"):
        assert len(after[table]) == len(before[table]) > 0


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
def test_rebuilding_a_sqlite_table_keeps_the_rows_that_refer_to_it(released, database, tmp_path):
    migrate(database)
    before = contents(database)
    upgrade(database, with_one_more(tmp_path, REBUILD))
    assert contents(database) == before | {"alembic_version": ["('9000',)"]}
    with database.reading() as connection:
        assert connection.exec_driver_sql("PRAGMA foreign_keys").scalar() == 1


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
def test_alembic_refuses_a_connection_on_which_a_rebuild_would_cascade(released, database):
    with pytest.raises(SetupError, match="foreign keys on"), database.writing() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, "head")


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
def test_a_migration_that_leaves_orphans_is_undone(released, database, tmp_path):
    before = contents(database)
    with pytest.raises(SetupError, match="would have no row in matches"):
        upgrade(database, with_one_more(tmp_path, "\nop.execute('DELETE FROM matches')"))
    assert contents(database) == before
