"""No request does work that grows with a history all at once."""

import json
from contextlib import closing
from ctypes import c_bool
from datetime import date

import pytest
from sqlalchemy import event

from ginrummy import STANDARD
from ginrummy.lab.bench.sql import connect, copy_matches
from ginrummy.players.levels import player
from ginrummy.server.errors import NotFound
from ginrummy.server.http import cookie
from ginrummy.server.services import Services, analysing, download, history, play
from ginrummy.server.services.coaching import HANDS_A_PIECE, PIECES_A_REQUEST, Coaching
from ginrummy.server.services.opponents import Opponents
from ginrummy.server.services.reports import exports, lists, progress, wins
from ginrummy.server.services.reports.ratings import RATED_MATCHES
from ginrummy.server.settings import Settings
from ginrummy.server.store import upkeep, visitors
from ginrummy.server.store.schema import metadata
from ginrummy.table.dealer import Dealer
from ginrummy.table.play import MoveRequest
from tests.support import decks
from tests.support.loops import run_async
from tests.support.servers import wait_until
from tests.support.visitors import Visitor

MATCHES = 130  # more than a page or a slice of anything


@pytest.fixture
def server(serve, db):
    return serve([decks.gin()], db=db, engine=True)


def lengthen(db, copies):
    with connect(db) as sql:
        copy_matches(sql, copies, same_visitors=True)


@pytest.fixture
def you(server, db):
    """A visitor with MATCHES matches of one reviewed hand each, all begun at the same moment."""
    visitor = Visitor(server)
    visitor.start()
    visitor.play("take", "knock Kc")
    visitor.get("/api/progress")
    lengthen(db, MATCHES - 1)
    return visitor


class WatchedPool:
    """It does each job on the spot, and notes it."""

    def __init__(self):
        self.jobs = []

    async def run(self, _client, job, *arguments):
        self.jobs.append((job, arguments))
        return job(*arguments)


@pytest.fixture
def services(db):
    """A worker's parts in this process, with nothing running in the background."""
    services = Services(Settings(db=db), Dealer(), Opponents(player, c_bool()), WatchedPool())
    services.opponents.prepare_engine()
    with closing(services.db):
        yield services


def asker(visitor):
    return cookie.digest(visitor.http.cookies["ginrummy"])


def test_progress_covers_the_latest_matches_and_a_download_all(you, db):
    lengthen(db, 1)
    whole, recent = you.get("/api/progress"), you.get("/api/progress?recent=60")
    assert len({match["match"] for match in whole["mistakes"]}) == RATED_MATCHES
    assert recent == whole | {"mistakes": whole["mistakes"][-60:]}
    downloaded = you.get("/api/visitor/export")
    ids = [match["id"] for match in downloaded["matches"]]
    assert ids[-RATED_MATCHES:] == [match["match"] for match in whole["mistakes"]]
    assert (len(set(ids)), downloaded["complete"]) == (2 * MATCHES, True)


def test_a_backlog_is_judged_a_part_in_each_request_and_the_summary_does_not_wait(server, db, sql):
    you, part = Visitor(server), HANDS_A_PIECE * PIECES_A_REQUEST
    you.start(house={"target": 50})
    you.play("take", "knock Kc")
    lengthen(db, MATCHES - 1)
    sql(f"UPDATE seats SET started_at = started_at + 1 WHERE match = '{you.view['id']}'")
    summary = you.get(f"{you.path}/summary")
    assert (summary["winner"], summary["hands"], summary["mistakes"]) == ("you", 1, 0)
    assert summary["pending"] == MATCHES - 1 - part
    assert you.get("/api/progress")["pending"] == summary["pending"] - part
    wait_until(lambda: you.get("/api/progress")["pending"] == 0)
    assert sql("SELECT count(*), count(luck) FROM analyses") == [(MATCHES, 1)]


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
def test_the_pages_requests_cost_the_same_for_a_longer_history(
    you, server, services, db, monkeypatch
):
    server.kill()
    monkeypatch.setattr(wins, "MATCHES_A_SEARCH", RATED_MATCHES)
    steps = []

    @event.listens_for(services.db.engine, "connect")
    def count_steps(connection, _):
        connection.set_progress_handler(lambda: steps.append(None), 10)

    def cost():
        steps.clear()
        progress.progress(services.db, asker(you), True, RATED_MATCHES)
        lists.page(services.db, asker(you), None, 10)
        wins.search(services.db, asker(you), None)
        history.latest(services.db, asker(you))
        return len(steps)

    lengthen(db, 1)  # past the matches that a rating reads
    short = cost()
    lengthen(db, 4)
    assert 100 < cost() < 1.2 * short


def test_the_search_for_the_best_hand_meets_every_match_once(you, services, sql, monkeypatch):
    ids = [match["id"] for match in you.get("/api/matches?limit=200")["matches"]]
    for age, match in enumerate(ids):  # so that a part's best is its newest
        sql(f"UPDATE hands SET points = {1000 - age} WHERE match = '{match}'")
    for size in (1, 50, MATCHES // 2, MATCHES):
        monkeypatch.setattr(wins, "MATCHES_A_SEARCH", size)
        found = [wins.search(services.db, asker(you), None)]
        while before := found[-1]["next"]:
            found.append(wins.search(services.db, asker(you), before))
        assert [part["best_hand"]["match"] for part in found] == ids[::size]
        assert [part["next"] for part in found[:-1]] == ids[size - 1 : -1 : size]


def test_a_match_is_reviewed_a_hand_at_a_time(server, services):
    you = Visitor(server)
    you.start(house={"target": 250})
    hands = you.finish_match()["hand_number"]
    reviewed = run_async(Coaching(services, asker(you), None).match_review(you.view["id"]))
    pieces = [given[-1] for job, given in services.pool.jobs if job is analysing.analyse]
    assert len(reviewed["hands"]) == hands > 1
    assert list(map(len, pieces)) == [1] * hands


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
def test_an_export_in_pieces_has_every_hand_once(server, services, monkeypatch):
    you = Visitor(server)
    you.start(house={"target": 500})
    while you.view["hand_number"] < 6:
        you.play()
    monkeypatch.setattr(exports, "HANDS_A_PIECE", 2)
    pov = history.match(services.db, asker(you), you.view["id"])
    pieced = run_async(Coaching(services, asker(you), None).export(pov))
    assert [hand["number"] for hand in pieced["hands"]] == [1, 2, 3, 4, 5]
    assert (pieced, len(services.pool.jobs)) == (you.get(f"{you.path}/export"), 3)


def test_a_long_history_is_gone_at_once_and_removed_in_slices(you, server, services, sql):
    server.kill()
    cached = play.start(services, asker(you), STANDARD, "beginner", None, "")
    visitors.forget(services.db, asker(you))
    with pytest.raises(NotFound):
        play.move(services, asker(you), cached.table.id, MoveRequest(0, "take"), "")
    assert services.upkeep.sweep()
    assert sql("SELECT count(*) FROM matches") == [(MATCHES + 1 - upkeep.SLICE,)]
    for (match_id,) in sql("SELECT id FROM matches"):
        with pytest.raises(NotFound):
            history.match(services.db, asker(you), match_id)
    server.start()  # any worker finishes the job
    assert you.get("/api/matches")["matches"] == you.get("/api/progress")["records"] == []
    wait_until(lambda: not sql("SELECT * FROM devices"))
    assert not any(sql(f"SELECT * FROM {table}") for table in metadata.tables)


def test_deleting_one_visitor_leaves_a_match_to_another_who_sits_in_it(server, sql):
    host, guest = Visitor(server), Visitor(server)
    guest.post("/api/visitor/code")
    [(device,)] = sql("SELECT id FROM devices")
    host.start()
    host.play("take", "knock Kc")
    sql(f"UPDATE seats SET device = '{device}' WHERE seat = 1")
    host.http.delete("/api/visitor")
    assert sql("SELECT device FROM seats ORDER BY seat") == [(None,), (device,)]
    assert len(sql("SELECT * FROM moves")) == 3
    guest.http.delete("/api/visitor")
    assert sql("SELECT * FROM moves") == []


@pytest.mark.parametrize("written", [3, 50, MATCHES])
@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
def test_a_download_says_so_if_the_data_is_deleted_meanwhile(you, services, written):
    async def text():
        parts = []
        async for part in download.parts(Coaching(services, asker(you), None), True, date.today()):
            if len(parts) == written + 1:  # after the heading
                visitors.forget(services.db, asker(you))
            parts.append(part)
        return b"".join(parts)

    file = json.loads(run_async(text()))
    assert (len(file["matches"]), file["complete"]) == (written, False)
