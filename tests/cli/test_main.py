import os
import re
import signal
import subprocess
import sys

import pytest

from ginrummy import __version__

COMMAND = [sys.executable, "-m", "ginrummy"]


def test_version(ginrummy):
    assert ginrummy("--version") == (0, f"ginrummy {__version__}\n", "")


def test_help_lists_the_commands_by_whom_they_are_for(ginrummy):
    status, out, _ = ginrummy("--help")
    sections = {
        section.partition(":")[0]: " ".join(re.findall(r"^  (\S+)", section, re.MULTILINE))
        for section in out.split("\nCommands ")[1:]
    }
    assert status == 0 and sections == {
        "for players": "serve melds analyse verify",
        "for hosts": "offline site backup restore prune",
        "of the lab, which trains and measures the computer": (
            "arena eaai train bias duel coach-check rating-check puzzles bench"
        ),
    }


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["meld"], "Did you mean 'melds'?"),
        (["verify"], "Missing argument"),
        (["verify", "a", "b"], "extra argument"),
        (["--colour"], "--colour"),
        (["--port", "high"], "Invalid value for '--port'"),
    ],
)
def test_bad_usage_is_one_line(ginrummy, arguments, cause):
    assert cause in ginrummy(*arguments).refusal


def test_options_with_no_command_are_for_serve(ginrummy):
    assert ginrummy("--no-browser", "--help") == ginrummy("serve", "--help")


def test_a_light_command_loads_nothing_heavy():
    run = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "melds", "7h"],
        capture_output=True,
        text=True,
        check=True,
    )
    loaded = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"numpy", "numba", "fastapi", "sqlalchemy", "uvicorn", "torch"}


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_closed_pipe_is_quiet(unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    environment = {**os.environ, "PYTHONUNBUFFERED": unbuffered}
    command = [*COMMAND, "melds", "7h"]
    run = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, env=environment)
    os.close(writer)
    assert (run.returncode, run.stderr) == (1, b"")


def test_ctrl_c_is_quiet(ginrummy, monkeypatch):
    # Set here because a shell's background job, as in CI, starts with the signal ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    monkeypatch.setattr(
        "ginrummy.cli.melds.calculate", lambda _: signal.raise_signal(signal.SIGINT)
    )
    try:
        assert ginrummy("melds", "7h") == (130, "", "")
    finally:
        signal.signal(signal.SIGINT, before)
