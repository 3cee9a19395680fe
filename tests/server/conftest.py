"""Servers and databases. A test that uses `db`, or a fixture built on it, runs on both kinds."""

import gc
from contextlib import ExitStack, closing
from itertools import count

import pytest

from ginrummy.lab.bench.postgres import POSTGRES_MISSING, Cluster, find_postgres
from ginrummy.server.run import prepare_database
from ginrummy.server.settings import Settings
from ginrummy.server.store.database import Database
from tests.support.releases import restore
from tests.support.servers import Server


def pytest_collection_finish():
    """What is loaded by now stays, so no test need search it for garbage."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def cluster():
    programs = find_postgres()
    if programs is None:
        pytest.skip(POSTGRES_MISSING)
    with Cluster(programs, durable=False) as cluster:
        yield cluster


@pytest.fixture(scope="session")
def migrated_template(cluster):
    """The name of a database to copy, which takes far less time than migrating one."""
    url = cluster.new_database()
    prepare_database(Settings(db=url))
    return url.rpartition("/")[2]


@pytest.fixture(params=["sqlite", "postgres"])
def db(request, tmp_path):
    """Where an empty database is. For a test that starts servers, it may have its tables."""
    if request.param == "sqlite":
        return str(tmp_path / "shared.db")
    cluster = request.getfixturevalue("cluster")
    if "serve" in request.fixturenames:
        return cluster.new_database(f"TEMPLATE {request.getfixturevalue('migrated_template')}")
    return cluster.new_database()


@pytest.fixture
def released(db):
    """Fills `db` as the first release did, so that every migration has to run."""
    return restore("1.0.0", db)


@pytest.fixture
def sql(db):
    """Runs a statement behind the servers' backs, and returns its rows."""

    def run(statement):
        with database.writing() as connection:
            result = connection.exec_driver_sql(statement)
            return result.all() if result.returns_rows else None

    with closing(Database(db)) as database:
        yield run


@pytest.fixture
def serve(tmp_path):
    """Starts a `Server`, on a SQLite file of its own unless given a `db`."""
    folders = (tmp_path / f"server{number}" for number in count())
    with ExitStack() as servers:
        yield lambda *args, **options: servers.enter_context(
            Server(next(folders), *args, **options)
        )


@pytest.fixture
def server(serve, db):
    return serve(db=db)


@pytest.fixture(scope="module")
def plain_server(request, tmp_path_factory):
    """One server for a file's tests that are not about the database."""
    with Server(tmp_path_factory.mktemp(request.module.__name__)) as server:
        yield server
