"""Migrating, pruning and backing up."""

import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Event

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from ginrummy.cli import admin
from ginrummy.cli.errors import UsageError
from ginrummy.rules.verify import verify_match
from ginrummy.server.errors import SetupError
from ginrummy.server.store.database import Database
from ginrummy.server.store.migrate import REVISIONS, migrate, upgrade
from ginrummy.server.store.schema import metadata
from tests.support.servers import Server, wait_until
from tests.support.visitors import Visitor


@pytest.mark.parametrize("by_migrations", [True, False])
def test_the_migrations_build_what_a_first_start_does(db, by_migrations):
    with closing(Database(db)) as database:
        if by_migrations:
            with database.writing() as connection:
                database.lock(connection)
                upgrade(connection)
        migrate(database)
        with database.reading() as connection:
            context = MigrationContext.configure(connection)
            assert context.get_current_revision() == REVISIONS[-1]
            assert compare_metadata(context, metadata) == []


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
def test_sqlite_is_durable_and_private(server, db, sql):
    assert sql("PRAGMA journal_mode") == [("wal",)]
    assert sql("PRAGMA synchronous") == [(2,)]  # FULL
    assert Path(db).stat().st_mode & 0o077 == 0


def test_servers_that_start_together_migrate_once(tmp_path, db, sql):
    servers = [Server(tmp_path / str(number), db=db) for number in range(4)]
    try:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(Server.start, servers))
        assert [server.log for server in servers] == [""] * 4
    finally:
        for server in servers:
            server.kill()
    assert sql("SELECT * FROM alembic_version") == [(REVISIONS[-1],)]


def test_a_database_from_a_newer_version_is_refused_untouched(db, sql):
    sql("CREATE TABLE alembic_version (version_num TEXT)")
    sql("INSERT INTO alembic_version VALUES ('9999')")
    with closing(Database(db)) as database:
        before = database.path and database.path.read_bytes()
        with pytest.raises(SetupError, match="newer version"):
            migrate(database)
        with pytest.raises(UsageError, match="newer version"):
            admin.prune(db)
        with database.reading() as connection:
            assert database.engine.dialect.get_table_names(connection) == ["alembic_version"]
    assert before == (database.path and database.path.read_bytes())


def test_pruning_takes_only_those_who_never_moved_unless_told_otherwise(server, db, sql, capsys):
    looker, player, second_device, returner = everyone = [Visitor(server) for _ in range(4)]
    for visitor in everyone:
        visitor.start()
    player.play()
    returner.play()
    second_device.post("/api/visitor/claim", player.post("/api/visitor/code"), 200)
    looker.post("/api/commitments")
    for table, time in (("devices", "seen"), ("matches", "played"), ("commitments", "expires")):
        sql(f"UPDATE {table} SET {time}_at = {time}_at - 100 * 86400")
    returner.play()
    everyone.append(newcomer := Visitor(server))
    newcomer.start()

    def left_after(inactive_days):
        admin.prune(db, inactive_days)
        return [visitor for visitor in everyone if visitor.http.get(visitor.path).is_success]

    assert left_after(None) == [player, second_device, returner, newcomer]
    assert capsys.readouterr().out.startswith("Deleted 1 visitor from")
    assert sql("SELECT * FROM commitments") == []
    assert left_after(101) == [player, second_device, returner, newcomer]
    assert left_after(99) == [returner, newcomer]


@contextmanager
def people_playing(server):
    """Yields each one's visitor and a view acknowledged before the block began."""
    players, stop = [Visitor(server) for _ in range(2)], Event()

    def play(you):
        while not stop.is_set():
            you.play() if you.view and you.view["legal"] else you.start("oklahoma")

    with ThreadPoolExecutor() as pool:
        playing = [pool.submit(play, you) for you in players]
        try:
            wait_until(lambda: all(you.view and you.view["hand_number"] > 1 for you in players))
            yield [(you, you.view) for you in players]
        finally:
            stop.set()
    for future in playing:
        future.result()


def check_restored(server, acknowledged):
    for original, view in acknowledged:
        you = Visitor(server, cookies=original.http.cookies)
        assert you.get(f"/api/matches/{view['id']}")["seq"] >= view["seq"]
        for match in you.get("/api/visitor/export")["matches"]:
            you.view = match["view"]
            you.finish_hand()
            verify_match(you.get(f"{you.path}/export"))


def test_a_sqlite_backup_taken_during_play_restores_whole(serve, tmp_path):
    server, copy = serve(), tmp_path / "copy.db"
    with people_playing(server) as acknowledged:
        admin.backup(copy, server.settings.db)
    with closing(sqlite3.connect(copy)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    check_restored(serve(db=str(copy)), acknowledged)
    with pytest.raises(UsageError, match="exists already"):
        admin.backup(copy, server.settings.db)
    with pytest.raises(UsageError, match="no database at"):
        admin.backup(tmp_path / "other.db", str(tmp_path / "mistyped.db"))


def test_a_postgres_dump_taken_during_play_restores_whole(serve, cluster, tmp_path):
    source, target, dump = cluster.new_database(), cluster.new_database(), tmp_path / "gin.dump"
    with people_playing(serve(db=source)) as acknowledged:
        subprocess.run([cluster.programs / "pg_dump", "-Fc", "-f", dump, source], check=True)
    subprocess.run([cluster.programs / "pg_restore", "-d", target, dump], check=True)
    check_restored(serve(db=target), acknowledged)
