import asyncio
import json
import os
import signal
import subprocess
import sys
from collections import Counter
from contextlib import closing
from types import SimpleNamespace

import pytest

from ginrummy.lab.bench import engine, pages
from ginrummy.lab.bench.client import Answer, BenchError, Player, Server
from ginrummy.lab.bench.crowd import Crowd, arrive
from ginrummy.lab.bench.evening import under_way
from ginrummy.lab.bench.load import PAUSE_SECONDS, Timings
from ginrummy.lab.bench.options import Setup
from ginrummy.lab.bench.sql import Copier, coach_tables, connect
from tests.players.helpers import ginrummy, refusal
from tests.support import servers
from tests.support.loops import run_async


def test_an_unknown_part_is_refused_before_anything_runs():
    assert "unknown part 'speed'" in refusal(ginrummy("bench", "review", "speed"))


def test_another_version_must_be_there_and_suit_the_part(tmp_path):
    assert "does not hold" in refusal(ginrummy("bench", "evening", "--source", str(tmp_path)))
    assert "only with" in refusal(ginrummy("bench", "engine", "--source", str(tmp_path)))


def test_the_engine_parts_give_their_figures():
    figures = [*engine.least_deadwood(100), *engine.self_play(2), *engine.expert_turns(1)]
    names = {what for what, amount, _ in figures if amount > 0}
    assert {"least deadwood, batched", "Expert self-play", "Expert turn, p99"} <= names


def test_what_fails_or_is_still_awaited_counts_as_never_arriving():
    async def refused():
        raise BenchError("no")

    async def ask():
        for _ in range(18):
            assert await timings.time(asyncio.sleep(0))
        assert not await timings.time(refused())
        awaited = asyncio.create_task(timings.time(asyncio.Event().wait()))
        await asyncio.sleep(0)
        assert timings.waiting == 1
        awaited.cancel()

    timings = Timings()
    run_async(ask())
    name, delivered, rest = timings.figure("reviews")
    assert (name, delivered) == ("reviews", 18)
    assert rest.startswith("delivered of 20; median ")
    assert rest.endswith(" ms, p95 never; 1 failed, the first with no")


def test_a_page_asks_again_after_a_refusal_a_lost_answer_or_a_pending_one(monkeypatch):
    answers = [(503, {}), (429, {}), None, (200, {"pending": 3}), (200, {"pending": 0}), (404, {})]
    answers.insert(0, (200, {}))  # the result, which comes before the summary
    waits = []

    async def request(_player, path, _content):
        if (answer := answers.pop(0)) is None:
            raise ConnectionResetError
        head = b"retry-after: 7" if answer[0] == 429 else b""
        return Answer(path, answer[0], head, json.dumps(answer[1]).encode())

    async def sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr(Player, "request", request)
    monkeypatch.setattr(pages.asyncio, "sleep", sleep)
    page = pages.Page(Player(Server(0, 0)), retries := Counter())
    run_async(page.summary("m"))
    assert (waits, retries) == ([0.4, 7, 1.6], {"503": 1, "429": 1, "no answer": 1})
    with pytest.raises(BenchError, match="answered 404"):
        run_async(page.summary("m"))


@pytest.fixture(scope="module")
def crowded(tmp_path_factory):
    """A server, and its visitors: eight players, and one with two unjudged matches."""
    folder = tmp_path_factory.mktemp("evening")
    with (
        servers.Server(folder, engine=True, trusted_proxies=("127.0.0.1",)) as real,
        connect(real.settings.db) as sql,
    ):
        server, copier = Server(real.port, real.process.pid), Copier(sql)
        crowd = Crowd(server, copier)
        run_async(crowd.play(1))
        players, unjudged = crowd.players(8), crowd.unjudged(2)
        copier.store()
        real.wait_for_health(200)
        yield SimpleNamespace(server=server, sql=sql, players=players, unjudged=unjudged)


def test_copies_are_their_visitors_own_matches_at_all_stages(crowded):
    server, players = crowded.server, crowded.players

    async def look(visitor):
        with closing(arrive(server, visitor, 1)) as player:
            listed = (await player.request("/api/matches")).json()["matches"]
            assert [(match["id"], match["hands"]) for match in listed] == visitor.matches[::-1]
            return (await player.request(f"/api/matches/{listed[0]['id']}")).json()["seq"]

    assert len({run_async(look(visitor)) for visitor in players}) > 3


def test_some_of_a_history_is_judged_and_none_of_an_unjudged_one(crowded):
    queries = [f"SELECT match FROM {table}" for table in coach_tables(crowded.sql)]
    judged = {match for query in queries for (match,) in crowded.sql.exec_driver_sql(query)}
    assert judged.isdisjoint(match for match, _ in crowded.unjudged.matches)
    earlier = [match for player in crowded.players for match, _ in player.matches[:-1]]
    assert {match in judged for match in earlier} == {True, False}


def test_in_a_round_everyone_moves_and_every_page_is_understood(crowded):
    server, players = crowded.server, crowded.players

    async def evening():
        setup = Setup(str, False, len(players), PAUSE_SECONDS, None, None)
        async with under_way(setup, server, players) as busy:
            timed, _ = await busy.round()
        page = pages.Page(arrive(server, players[0], 1))
        await page.review(*players[0].matches[0])
        await page.progress()
        await page.answer(await page.puzzle({}))
        return timed

    timed = run_async(evening())
    assert len(timed["moves"].seconds + timed["new matches"].seconds) == len(players)
    assert [error for kind in timed.values() for error in kind.errors] == []


def test_a_terminated_benchmark_leaves_no_server_and_no_files(tmp_path):
    command = [sys.executable, "-m", "ginrummy", "bench", "move"]
    env = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, env=env, start_new_session=True) as bench:
        servers.wait_until(lambda: list(tmp_path.rglob("bench.db")))
        bench.terminate()
    assert (bench.returncode, list(tmp_path.glob("ginrummy-bench-*"))) == (130, [])
    with pytest.raises(ProcessLookupError):
        os.killpg(bench.pid, signal.SIGKILL)
