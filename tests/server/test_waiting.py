"""Waiting for a friend's move: across servers, through failures, and within bounds."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPResponse
from select import select

import httpx
import pytest

from ginrummy.server.services.waits import MOST_FOR_A_SEAT
from tests.support.servers import wait_until
from tests.support.visitors import Friends


def waiting(server, friend, more=""):
    """A connection on which the friend waits. Nothing is read from it yet."""
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=20)
    cookie = friend.http.cookies["ginrummy"]
    connection.sendall(
        f"GET {friend.path}?after={friend.view['seq']}{more} HTTP/1.1\r\n"
        f"Host: gin\r\nCookie: ginrummy={cookie}\r\n\r\n".encode()
    )
    return closing(connection)


def next_view(friend, server, more=""):
    """A call that fails unless it is woken: its timeout is shorter than a wait's."""
    url = f"{server.url}{friend.path}?after={friend.view['seq']}{more}"
    return lambda: friend.http.get(url, timeout=20).json()


def test_a_move_on_one_server_reaches_a_friend_who_waits_on_another(serve, db, sql):
    near, far = serve(db=db), serve(db=db)
    pair = Friends(near, join=False)
    with ThreadPoolExecutor() as threads:
        joined = threads.submit(next_view(pair.host, far))
        wait_until(lambda: sql("SELECT 1 FROM seats WHERE present_until IS NOT NULL"))
        pair.joiner.view = pair.joiner.post(pair.link, {}, 200)
        assert pair.joiner.view["present"]
        assert len(joined.result()["hand"]) == 10
        pair.look()
        for step in range(8):
            woken = threads.submit(next_view(pair.waiting, far))
            if step == 3 and "://" in db:
                sql(
                    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
                    "WHERE datname = current_database() AND query IN "
                    "('LISTEN ginrummy_changes', 'SELECT 1')"
                )
            if step == 5:
                far.kill()
                with pytest.raises(httpx.TransportError):
                    woken.result()
                woken = threads.submit(next_view(pair.waiting, far.start()))
            pair.play()
            assert woken.result()["seq"] == pair.host.view["seq"] == step + 2


def test_a_move_wakes_every_wait_but_that_of_the_tab_which_made_it(server):
    pair = Friends(server)

    def sleeps_through_its_own_move():
        mover = pair.on_turn
        seq, move = mover.view["seq"], mover.view["legal"][-1]
        with (
            waiting(server, mover, "&tab=first") as own,
            waiting(server, mover, "&tab=second") as second,
            waiting(server, pair.waiting, "&tab=first") as friends,
        ):
            pair.look()
            mover.post(f"{mover.path}/moves", {"seq": seq, "move": move, "tab": "first"}, 200)
            assert second.recv(12) == friends.recv(12) == b"HTTP/1.1 200"
            pair.look()
            pair.play()
            answer = HTTPResponse(own)
            answer.begin()
            return json.load(answer)["seq"] == seq + 2

    # A wait can also be woken by a seat's coming or going, and then it sees the move.
    assert any(sleeps_through_its_own_move() for _ in range(10))


def test_each_is_told_when_the_other_comes_and_goes(serve):
    server = serve()
    pair = Friends(server)
    host, joiner = pair.both
    assert host.view["present"] and not joiner.view["present"]
    with waiting(server, host):
        with waiting(server, host):
            assert next_view(joiner, server, "&present=false")()["present"]
        assert joiner.stored()["present"]
    view = next_view(joiner, server, "&present=true")()
    assert (view["present"], view["seq"]) == (False, 1)


def test_waits_hold_no_thread_or_connection_and_are_bounded(serve):
    most = 3 * MOST_FOR_A_SEAT
    server = serve(max_waits=most)  # more than a worker has threads or connections
    first, second = Friends(server), Friends(server)

    with ExitStack() as stack:

        def one_is_refused(friend, count):
            tabs = [stack.enter_context(waiting(server, friend)) for _ in range(count + 1)]
            [refused], _, _ = select(tabs, [], [], 20)
            return [tab for tab in tabs if tab is not refused], refused.recv(12)

        tabs, answer = one_is_refused(first.host, MOST_FOR_A_SEAT)
        assert answer == b"HTTP/1.1 429"
        assert one_is_refused(first.joiner, MOST_FOR_A_SEAT)[1] == b"HTTP/1.1 429"
        assert one_is_refused(second.host, MOST_FOR_A_SEAT)[1] == b"HTTP/1.1 503"
        full = second.joiner.http.get(f"{second.joiner.path}?after=1")
        assert (full.status_code, full.headers["retry-after"]) == (503, "1")
        assert "Too many players are waiting" in full.text
        first.play()
        assert {tab.recv(12) for tab in tabs} == {b"HTTP/1.1 200"}


def test_a_server_that_stops_answers_its_waits_first(serve):
    server = serve()
    pair = Friends(server)
    with waiting(server, pair.host) as connection:
        wait_until(lambda: pair.joiner.stored()["present"])
        server.process.terminate()
        assert connection.recv(12) == b"HTTP/1.1 200"
    server.process.join()
    assert server.log == ""
