"""No request does work that grows with a history all at once."""

import asyncio
import json
from ctypes import c_bool
from datetime import date
from itertools import count
from threading import Event

import pytest
from sqlalchemy import event

from ginrummy import STANDARD
from ginrummy.lab.bench.sql import connect, copy_matches
from ginrummy.players.levels import player
from ginrummy.server.errors import NotFound, Unavailable
from ginrummy.server.http import cookie, download
from ginrummy.server.services import Services
from ginrummy.server.services.dealer import Dealer
from ginrummy.server.services.play import MoveRequest
from ginrummy.server.settings import Settings
from ginrummy.server.store import upkeep, visitors
from ginrummy.server.store.schema import metadata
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


@pytest.fixture
def services(db):
    """A worker's parts in this process, with nothing running in the background."""
    services = Services(Settings(db=db), Dealer(), player, c_bool())
    services.opponents.prepare_engine()
    yield services
    services.stop()


def asker(visitor):
    return cookie.digest(visitor.http.cookies["ginrummy"])


def finish(work):
    """The result of sliced work, and the number of its slices."""
    for slices in count(1):
        try:
            next(work)
        except StopIteration as end:
            return end.value, slices


def test_a_script_gets_the_whole_history_and_the_page_its_end(you):
    whole, recent = you.get("/api/progress"), you.get("/api/progress?recent=60")
    assert len({match["match"] for match in whole["mistakes"]}) == MATCHES
    assert recent == whole | {"mistakes": whole["mistakes"][-60:]}
    downloaded = you.get("/api/visitor/export")
    assert [m["id"] for m in downloaded["matches"]] == [m["match"] for m in whole["mistakes"]]
    assert downloaded["complete"] is True


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
def test_the_pages_requests_cost_the_same_for_a_longer_history(you, server, services, db):
    server.kill()
    steps = []

    @event.listens_for(services._db.engine, "connect")
    def count_steps(connection, _):
        connection.set_progress_handler(lambda: steps.append(None), 10)

    def cost():
        steps.clear()
        finish(services.progress.report(asker(you), 60))
        services.history.page(asker(you), None, 10)
        services.history.latest(asker(you))
        return len(steps)

    lengthen(db, 1)  # past the matches that a rating reads
    short = cost()
    lengthen(db, 4)
    assert 100 < cost() < 1.2 * short
    assert finish(services.progress.report(asker(you), None))[1] > 10


def test_a_match_is_reviewed_a_hand_at_a_time(server, services):
    you = Visitor(server)
    you.start(house={"target": 250})
    hands = you.finish_match()["hand_number"]
    reviewed, slices = finish(services.reviews.match(asker(you), you.view["id"]))
    assert slices > len(reviewed.hands) == hands > 1


def test_a_long_export_has_every_hand_once(plain_server):
    you = Visitor(plain_server)
    you.start(house={"target": 500})
    while you.view["hand_number"] < 12 or not you.view["result"]:
        you.play()
    assert [hand["number"] for hand in you.get(f"{you.path}/export")["hands"]] == [*range(1, 13)]


def test_a_long_history_is_gone_at_once_and_removed_in_slices(you, server, services, sql):
    server.kill()
    cached = services.play.start(asker(you), STANDARD, "beginner", None, "")
    visitors.forget(services._db, asker(you))
    with pytest.raises(NotFound):
        services.play.move(asker(you), cached.stored.id, 0, MoveRequest(str(cached.legal_moves[0])))
    assert services.upkeep.sweep()
    assert sql("SELECT count(*) FROM matches") == [(MATCHES + 1 - upkeep.SLICE,)]
    for (match_id,) in sql("SELECT id FROM matches"):
        with pytest.raises(NotFound):
            services.history.match(asker(you), match_id)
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
        parts, first_page = [], services.visitors.matches(asker(you), None)
        async for part in download.parts(services, asker(you), first_page, date.today()):
            if len(parts) == written:
                services.visitors.forget(asker(you))
            parts.append(part)
        return b"".join(parts)

    file = json.loads(run_async(text()))
    assert (len(file["matches"]), file["complete"]) == (written, False)


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
def test_other_work_gets_a_turn_between_two_slices(services):
    done, queue = [], services.review_queue

    def long_job():
        for number in range(3):
            done.append(number)
            yield
        return "finished"

    async def both():
        return await asyncio.gather(queue.run_sliced(long_job()), queue.run(done.append, "short"))

    assert run_async(both()) == ["finished", None]
    assert done == [0, "short", 1, 2]


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
def test_a_full_queue_of_reviews_refuses_more_and_holds_up_no_move(services):
    release, queue = Event(), services.review_queue

    async def crowd():
        reviews = [asyncio.create_task(queue.run(release.wait, 60)) for _ in range(40)]
        await asyncio.sleep(0)
        assert await services.play_queue.run(str, "played") == "played"
        release.set()
        return await asyncio.gather(*reviews, return_exceptions=True)

    outcomes = run_async(crowd())
    assert outcomes[:32] == [True] * 32
    assert [type(outcome) for outcome in outcomes[32:]] == [Unavailable] * 8
