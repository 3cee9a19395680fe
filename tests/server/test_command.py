"""`ginrummy serve`, as an operator runs it."""

import os
import re
import socket
import subprocess
import sys
from contextlib import contextmanager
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
            url = re.search(r"http://127\.0\.0\.1:\d+", greeting)[0]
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
