import os
import signal
import subprocess
import sys

import pytest

from ginrummy.lab.bench import engine
from tests.players.helpers import ginrummy, refusal
from tests.support.servers import wait_until


def test_an_unknown_part_is_refused_before_anything_runs():
    assert "unknown part 'speed'" in refusal(ginrummy("bench", "review", "speed"))


def test_another_version_must_be_there_and_suit_the_part(tmp_path):
    assert "does not hold" in refusal(ginrummy("bench", "evening", "--source", str(tmp_path)))
    assert "only with" in refusal(ginrummy("bench", "engine", "--source", str(tmp_path)))


def test_the_engine_parts_give_their_figures():
    figures = [*engine.least_deadwood(100), *engine.self_play(2), *engine.expert_turns(1)]
    names = {what for what, amount, _ in figures if amount > 0}
    assert {"least deadwood, batched", "Expert self-play", "Expert turn, p99"} <= names


def test_a_terminated_benchmark_leaves_no_server_and_no_files(tmp_path):
    command = [sys.executable, "-m", "ginrummy", "bench", "move"]
    env = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, env=env, start_new_session=True) as bench:
        wait_until(lambda: list(tmp_path.rglob("bench.db")))
        bench.terminate()
    assert (bench.returncode, list(tmp_path.glob("ginrummy-bench-*"))) == (130, [])
    with pytest.raises(ProcessLookupError):
        os.killpg(bench.pid, signal.SIGKILL)
