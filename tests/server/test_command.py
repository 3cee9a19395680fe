"""`ginrummy serve`, as an operator runs it."""

import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from ginrummy.cli.errors import UsageError
from ginrummy.cli.serve import serve
from tests.support.servers import wait_until
from tests.support.visitors import Visitor

COMMAND = [sys.executable, "-m", "ginrummy"]


@contextmanager
def running(*arguments, **environment):
    with subprocess.Popen(
        [*COMMAND, *arguments], env=os.environ | environment, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            greeting = process.stdout.readline()
            url = "http://127.0.0.1:" + re.search(r":(\d+)/ ", greeting)[1]
            yield SimpleNamespace(
                process=process,
                greeting=greeting,
                client=lambda: httpx.Client(
                    base_url=url, timeout=60, trust_env=False, headers={"Connection": "close"}
                ),
            )
        finally:
            process.terminate()


def is_down(http):
    try:
        http.get("/healthz")
    except httpx.TransportError as error:
        return isinstance(error, httpx.ConnectError)
    return False


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux, to move the data folder")
def test_the_bare_command_opens_the_browser_and_deals_unseeded(tmp_path):
    opened = tmp_path / "opened"
    browser = f"sh -c 'echo $0 > {opened}' %s"
    with running(GINRUMMY_PORT="0", XDG_DATA_HOME=str(tmp_path), BROWSER=browser) as server:
        you = Visitor(server)
        assert you.start()["hand"] != you.start()["hand"]
        assert wait_until(lambda: opened.exists() and opened.read_text()).strip() in server.greeting
    assert (tmp_path / "ginrummy" / "ginrummy.db").exists()


def test_workers_share_postgres_and_stop_when_their_supervisor_is_killed(cluster):
    arguments = ["serve", "--port", "0", "--workers", "2", "--no-browser"]
    with running(*arguments, GINRUMMY_DB=cluster.new_database()) as server:
        assert "postgresql://gin@127.0.0.1" in server.greeting
        you = Visitor(server)
        you.start()
        assert you.finish_hand() == you.stored()
        server.process.kill()
        wait_until(lambda: is_down(you.http))


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux, to see the workers start")
def test_ctrl_c_while_the_workers_start_stops_them_quietly(tmp_path):
    arguments = ["--port", "0", "--workers", "2", "--no-browser", "--db", tmp_path / "gin.db"]
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, *arguments], start_new_session=True, **pipes) as process:
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        wait_until(lambda: len(children.read_text().split()) == 3)  # with the resource tracker
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=25) == (None, b"")


def test_an_ipv4_proxy_is_trusted_on_a_dual_stack_socket(tmp_path):
    arguments = ["--host", "::ffff:127.0.0.1", "--port", "0", "--db", tmp_path / "gin.db"]
    for proxy in ("127.0.0.1", "::ffff:127.0.0.1"):
        with running(*arguments, "--no-browser", "--trusted-proxies", proxy) as server:
            answer = server.client().get("/", headers={"X-Forwarded-Proto": "https"})
            assert "Strict-Transport-Security" in answer.headers


@pytest.mark.parametrize("tables", ["", "CREATE TABLE recipes (name)"])
def test_what_is_no_ginrummy_database_is_not_backed_up(tmp_path, tables):
    with closing(sqlite3.connect(tmp_path / "other.db")) as connection:
        connection.executescript(tables)
    done = subprocess.run(backup_command(tmp_path, "other.db"), capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert "other.db is not a ginrummy database" in done.stderr
    assert list(tmp_path.iterdir()) == [tmp_path / "other.db"]


def test_a_backup_that_is_stopped_leaves_nothing_behind(tmp_path):
    with closing(sqlite3.connect(tmp_path / "gin.db", isolation_level=None)) as connection:
        connection.execute("BEGIN EXCLUSIVE")  # which keeps the backup from finishing first
        with subprocess.Popen(backup_command(tmp_path, "gin.db")) as process:
            wait_until(lambda: list(tmp_path.glob(".backup-*/copy.db")))
            process.terminate()
            connection.execute("ROLLBACK")
    assert (process.returncode, list(tmp_path.iterdir())) == (130, [tmp_path / "gin.db"])


def backup_command(folder, name):
    return [*COMMAND, "backup", folder / "copy.db", "--db", folder / name]


def test_a_port_in_use_is_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        arguments = ["--port", port, "--db", str(tmp_path / "gin.db"), "--no-browser"]
        done = subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert done.stderr == f"ginrummy: port {port} is already in use: choose another with --port\n"


@pytest.mark.parametrize(
    ("location", "cause"),
    [
        ("{folder}", "unable to open database file"),
        ("{folder}/notes.txt", "file is not a database"),
        ("{folder}/notes.txt/gin.db", "Not a directory"),
        (":memory:", "must be a file"),
        ("mysql://gin:hunter2@127.0.0.1/gin", "postgresql:// URL"),
        ("postgresql://gin:hunter2@127.0.0.1:port/gin", "malformed"),
        ("postgresql://gin:x@hunter2@127.0.0.1/gin", "%40"),
    ],
)
def test_an_unusable_database_is_named_without_its_password(tmp_path, location, cause):
    (tmp_path / "notes.txt").write_text("Buy milk. " * 100)
    with pytest.raises(UsageError, match=cause) as refusal:
        serve(port=0, db=location.format(folder=tmp_path), no_browser=True)
    assert "hunter2" not in str(refusal.value)
    assert (tmp_path / "notes.txt").read_text() == "Buy milk. " * 100


def test_a_wrong_password_is_not_repeated(cluster):
    right = cluster.new_database()
    for url in (right.replace(cluster.password, "hunter2"), f"{right}?password=hunter2"):
        with pytest.raises(UsageError, match="authentication failed") as refusal:
            serve(port=0, db=url, no_browser=True)
        assert "hunter2" not in str(refusal.value)


def test_building_the_app_does_not_load_the_engine():
    script = (
        "import sys; from ginrummy.server.app import Settings, create_app; "
        "create_app(Settings(db='unused.db')); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "fastapi" in loaded
    assert not {"numba", "numpy", "alembic"} & set(loaded)
