"""Crashes, races and a database in trouble."""

import json
import socket
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from operator import attrgetter
from random import Random
from threading import Barrier

import httpx
import pytest

from ginrummy.rules.verify import verify_match
from ginrummy.server.store.backup import back_up
from ginrummy.server.store.database import Database
from tests.support import decks
from tests.support.servers import wait_until
from tests.support.visitors import Friends, Visitor, sensible_move


def play_until_cut_off(you, finished):
    with suppress(httpx.TransportError):
        while True:
            if not you.view["legal"]:
                finished.append((you, you.view))
                you.start()
            you.play()


def test_fifty_kills_lose_no_acknowledged_move(server):
    players, finished, rng = [Visitor(server) for _ in range(3)], [], Random(9)
    for you in players:
        you.start()
    for _ in range(50):
        with ThreadPoolExecutor() as pool:
            playing = [pool.submit(play_until_cut_off, you, finished) for you in players]
            seen = players[0].view
            wait_until(
                lambda seen=seen: players[0].view is not seen or not server.process.is_alive()
            )
            time.sleep(rng.uniform(0, 0.02))
            server.kill()
        for future in playing:
            future.result()
        server.start()
        for you in players:
            acknowledged, you.view = you.view, you.stored()
            # The move in flight may have been stored without its answer getting out.
            if you.view != acknowledged:
                assert you.view["seq"] == acknowledged["seq"] + 1
                if sensible_move(acknowledged) != "deal":
                    earlier = acknowledged["events"]
                    assert you.view["events"][: len(earlier)] == earlier
    for you, view in finished:
        assert you.get(f"/api/matches/{view['id']}") == view
    assert all(you.finish_hand()["result"] for you in players)
    assert server.log == ""


def test_kills_lose_and_double_no_move_between_friends(server):
    pair, rng = Friends(server, house={"target": 500}), Random(4)

    def play_on():
        with suppress(httpx.TransportError):
            while True:
                pair.play()

    for _ in range(5):
        with ThreadPoolExecutor() as pool:
            playing = pool.submit(play_on)
            time.sleep(rng.uniform(0.05, 0.2))
            server.kill()
        playing.result()
        server.start()
        acknowledged = max(friend.view["seq"] for friend in pair.both)
        pair.look()
        assert pair.host.view["seq"] - acknowledged in (0, 1)
    pair.finish_hand()
    hands = verify_match(pair.host.get(f"{pair.host.path}/export"))
    # The join is one change, and each later deal is two.
    assert pair.host.view["seq"] == hands.moves + 2 * hands.match.number - 1


def test_of_twenty_requests_with_one_seq_on_two_servers_one_is_played(serve, db):
    servers = [serve([decks.knock()], db=db) for _ in range(2)]
    you, together = Visitor(servers[0]), Barrier(20)
    you.start()

    def send(number, move):
        together.wait()
        return you.send(move, server=servers[number % 2])

    for move in ("take", "knock Kc", "deal", None, None):
        with ThreadPoolExecutor(20) as pool:
            responses = sorted(
                pool.map(send, range(20), [move] * 20), key=attrgetter("status_code")
            )
        assert [response.status_code for response in responses] == [200] + [409] * 19
        assert {response.json()["seq"] for response in responses} == {you.view["seq"] + 1}
        you.view = responses[0].json()
        assert you.stored() == you.view


def refused(server, you, words):
    """Play until a move is refused, and check that it and /healthz say why."""
    while (response := you.send()).status_code == 200:
        you.view = response.json()
    assert (response.status_code, response.headers["Retry-After"]) == (503, "1")
    assert words in response.json()["detail"]
    assert words in server.wait_for_health(503)["detail"]


def resumes(server, you):
    server.wait_for_health(200)
    assert you.stored() == you.view
    you.play()
    wait_until(lambda: "working again" in server.log)
    assert "Traceback" not in server.log


def test_a_locked_database(server, db):
    you = Visitor(server)
    you.start()
    with closing(Database(db)) as other, other.writing() as connection:
        connection.exec_driver_sql("BEGIN IMMEDIATE" if other.path else "LOCK TABLE moves")
        assert "locked" in server.wait_for_health(503)["detail"]  # before any request has failed
        refused(server, you, "locked")
    resumes(server, you)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux, to limit a file's size")
def test_sqlite_with_no_room_to_write(serve):
    import resource

    server = serve()
    you = Visitor(server)
    you.start()
    room = (server.folder / "ginrummy.db-wal").stat().st_size + 30_000
    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room, before[1]))
    refused(server, you, "full")
    time.sleep(1.2)  # two probes, which must not take a free lock for free space
    assert you.http.get("/healthz").status_code == 503
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)
    resumes(server, you)


@pytest.mark.parametrize("db", ["postgres"], indirect=True)
def test_postgres_reporting_a_full_disk(server, sql):
    you = Visitor(server)
    you.start()
    sql(
        "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'"
    )
    for table in ("probes", "moves"):
        sql(f"CREATE TRIGGER no_room BEFORE INSERT ON {table} EXECUTE FUNCTION no_room()")
    refused(server, you, "full")
    sql("DROP FUNCTION no_room CASCADE")
    resumes(server, you)


@pytest.mark.parametrize("db", ["postgres"], indirect=True)
def test_postgres_going_down(server, cluster):
    you = Visitor(server)
    you.start()
    you.play()
    cluster.crash()
    try:
        refused(server, you, "down")
        assert you.http.get("/api/table").status_code == 503
    finally:
        cluster.start()
    resumes(server, you)
    assert cluster.password not in server.log


def test_sigterm_finishes_the_request_in_flight(serve):
    server = serve([decks.gin()])
    you = Visitor(server)
    you.start()
    body = b'{"seq": 0, "move": "take"}'
    head = (
        f"POST {you.path}/moves HTTP/1.1\r\nHost: test\r\nExpect: 100-continue\r\n"
        f"Cookie: ginrummy={you.http.cookies['ginrummy']}\r\n"
        f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
    )

    def stopped_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", server.port)) != 0

    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(head.encode())
        assert b"100 Continue" in connection.recv(100)
        server.process.terminate()
        wait_until(stopped_listening)
        connection.sendall(body)
        answer = connection.makefile("rb").read()
    server.process.join()
    assert answer.startswith(b"HTTP/1.1 200")
    server.start()
    assert you.stored() == json.loads(answer.partition(b"\r\n\r\n")[2])


def scribble_on(path, table):
    """Overwrite the first page of a table, in a file that has no -wal to hide it."""
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        [(page,)] = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table])
        [(size,)] = connection.execute("PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


def test_a_damaged_sqlite_page_is_named_by_every_server_until_a_restore(serve, tmp_path):
    file, copy = tmp_path / "gin.db", tmp_path / "copy.db"
    finder, other = serve(db=str(file)), serve(db=str(file))
    you = Visitor(finder)
    you.start()
    back_up(file, copy)
    scribble_on(file, "tallies")
    response = you.send()
    assert (response.status_code, response.json()["damaged"]) == (503, True)
    assert "is damaged" in response.json()["detail"]
    assert "safe" not in response.json()["detail"]
    assert "Retry-After" not in response.headers
    assert other.wait_for_health(503) == response.json()
    time.sleep(1.2)  # two probes, which touch no damaged page
    for server in (finder, other):
        assert you.http.get(f"{server.url}/healthz").json() == response.json()
        assert you.send(server=server).json() == response.json()
        assert server.log.count("The database failed") == 1
        server.kill()

    (tmp_path / "gin.db-damaged").unlink()  # a new server must find the damage by itself
    finder.start(status=503)
    wait_until(lambda: finder.wait_for_health(503).get("damaged"))
    finder.kill()
    for ending in ("wal", "shm"):
        (tmp_path / f"gin.db-{ending}").unlink()
    copy.replace(file)
    finder.start()
    assert you.play()["seq"] == 1


def test_a_broken_engine_is_not_taken_for_one_that_is_warming_up(serve):
    you = Visitor(serve([decks.wall()], broken=True))
    you.start(level="expert")
    assert you.play("pass")["seq"] == 1  # with plain moves
    for path in ("/healthz", f"{you.path}/hint", f"{you.path}/review"):
        response = you.http.get(path)
        assert (response.status_code, response.headers.get("Retry-After")) == (503, None)
        assert response.json().keys() == {"detail", "engine_broken"}
