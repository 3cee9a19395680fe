"""Short of disk, an upgrade of SQLite either finishes with room to play, or changes nothing."""

import multiprocessing
import os
import re
import shutil
import signal
import sqlite3
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from sqlalchemy import event

from ginrummy.server.errors import SetupError
from ginrummy.server.store.database import Database
from ginrummy.server.store.migrate import MIGRATIONS, REVISIONS, migrate, upgrade
from tests.support.releases import restore
from tests.support.visitors import Visitor

MB = 10**6
PAGE = 4096


@pytest.fixture(scope="module")
def grown(tmp_path_factory):
    """The first release's database, with its visitors copied until it holds 6 MB."""
    path = tmp_path_factory.mktemp("grown") / "old.db"
    restore("1.0.0", str(path))
    rng = Random(1)
    with closing(sqlite3.connect(path)) as sql:
        tables = ("devices", "matches", "hands", "moves", "reviews")
        rows = {table: sql.execute(f"SELECT * FROM {table}").fetchall() for table in tables}
        keys = sql.execute(
            "SELECT id, visitor FROM devices UNION SELECT id, commitment FROM matches"
        ).fetchall()
        while sql.execute("PRAGMA page_count").fetchone()[0] * PAGE < 6 * MB:
            new = {key: rng.randbytes(len(key) // 2).hex() for pair in keys for key in pair if key}
            for table, old in rows.items():
                copies = [[new.get(value, value) for value in row] for row in old]
                marks = ",".join("?" * len(old[0]))
                sql.executemany(f"INSERT INTO {table} VALUES ({marks})", copies)
        sql.commit()
        sql.execute("PRAGMA journal_mode=WAL").fetchall()
    return path


@pytest.fixture
def path(grown, tmp_path):
    return Path(shutil.copy(grown, tmp_path))


def pages(path):
    """All but the header, whose counters and journal mode any version sets as it starts."""
    return path.read_bytes()[100:]


def left_beside(path):
    """The files that take up space, other than the database."""
    files = path.parent.iterdir()
    return [file.name for file in files if file != path and file.is_file() and file.stat().st_size]


def revision(path):
    with closing(sqlite3.connect(path)) as sql:
        return sql.execute("SELECT * FROM alembic_version").fetchone()[0]


def megabytes_asked(refusal):
    found = re.fullmatch(r"cannot use the database .+ needs up to (\d+) MB of free .+", refusal)
    assert found, refusal
    return int(found[1])


def start(path, most_pages=None):
    """The refusal, if any. At `most_pages` SQLite fails as it does on a full disk."""
    with closing(Database(str(path))) as db:
        if most_pages:
            limit = f"PRAGMA max_page_count={most_pages}"
            event.listen(db.engine, "connect", lambda sql, _: sql.execute(limit).fetchall())
        try:
            migrate(db)
        except SetupError as error:
            return str(error)
    return None


def with_files_up_to(size, job, *arguments):
    """The result of a job, in a process whose writes fail beyond that size."""
    import resource

    fork, limit = multiprocessing.get_context("fork"), (resource.RLIMIT_FSIZE, (size, size))
    with ProcessPoolExecutor(1, fork, resource.setrlimit, limit) as process:
        return process.submit(job, *arguments).result()


@pytest.mark.parametrize(
    ("times", "fits"), [(0, False), (0.5, False), (1, False), (1.2, False), (1.4, False), (2, True)]
)
def test_an_upgrade_finishes_or_changes_nothing(path, serve, times, fits):
    before, size = pages(path), path.stat().st_size
    refusal = with_files_up_to(int(times * size), start, path)
    assert (refusal is None) == fits, refusal
    if refusal:
        assert (revision(path), pages(path) == before) == ("0001", True)
        assert with_files_up_to(size + megabytes_asked(refusal) * MB, start, path) is None
    assert left_beside(path) == []
    assert revision(path) == REVISIONS[-1]
    you = Visitor(serve(db=str(path)))
    you.start()
    you.play()


def test_a_refusal_gives_the_space_back(path):
    size = path.stat().st_size
    assert with_files_up_to(int(1.3 * size), start, path)
    assert (path.stat().st_size, left_beside(path)) == (size, [])


def test_a_full_disk_is_named_wherever_the_migration_meets_it(path):
    before, size = pages(path), path.stat().st_size
    for percent in range(100, 145, 4):
        refusal = start(path, most_pages=size // PAGE * percent // 100)
        assert "disk is full; upgrading needs" in refusal
        assert megabytes_asked(refusal) * MB > size
        assert (pages(path) == before, left_beside(path)) == (True, [])


def test_an_upgrade_that_would_leave_no_room_to_play_is_refused(tmp_path):
    restore("1.0.0", str(path := tmp_path / "small.db"))
    assert megabytes_asked(with_files_up_to(1 * MB, start, path) or "") < 10
    assert revision(path) == "0001"


def add_a_column(path, migrations):
    with closing(Database(str(path))) as db:
        upgrade(db, migrations)


def test_a_small_migration_needs_no_room_for_the_file_to_grow(path, tmp_path):
    assert start(path) is None
    migrations = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
    (migrations / "versions" / "9000_later.py").write_text(
        f"from alembic import op\nrevision, down_revision = '9000', {REVISIONS[-1]!r}\n"
        "def upgrade(): op.execute('ALTER TABLE hands ADD COLUMN later TEXT')"
    )
    with_files_up_to(path.stat().st_size, add_a_column, path, migrations)
    assert (revision(path), left_beside(path)) == ("9000", [])


def die_before_the_commit(path):
    db = Database(str(path))

    @event.listens_for(db.engine, "after_cursor_execute")
    def die(_connection, _cursor, statement, *_):
        if "foreign_key_check" in statement:
            os.kill(os.getpid(), signal.SIGKILL)

    migrate(db)


def test_a_kill_after_the_file_has_grown_is_undone_by_whatever_opens_it_next(path):
    before = pages(path)
    process = multiprocessing.get_context("fork").Process(
        target=die_before_the_commit, args=(path,)
    )
    process.start()
    process.join()
    assert process.exitcode == -signal.SIGKILL
    assert path.stat().st_size > 1.2 * len(before)
    assert (revision(path), pages(path) == before, left_beside(path)) == ("0001", True, [])


def commit_more_than_fits(path):
    with closing(sqlite3.connect(path)) as sql, sql:
        sql.execute("INSERT INTO probes VALUES (zeroblob(?))", (path.stat().st_size // 2,))


def test_a_wal_that_the_file_cannot_take_in_is_named_and_waits_for_room(path, serve):
    """As release 1.1.0 leaves a database that it upgrades with too little disk."""
    assert start(path) is None
    size = path.stat().st_size
    with_files_up_to(size, commit_more_than_fits, path)
    asked = megabytes_asked(with_files_up_to(size, start, path) or "")
    assert with_files_up_to(size + asked * MB, start, path) is None
    assert left_beside(path) == []
    you = Visitor(serve(db=str(path)))
    you.start()
    you.play()
