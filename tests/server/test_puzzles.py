"""Puzzles over HTTP: answers, streaks, a visitor's own mistakes, and whose data they are."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from functools import partial

import pytest

from ginrummy.coach.puzzles.library import library
from ginrummy.coach.puzzles.schedule import daily as daily_id
from ginrummy.rules.verify import verify_download
from ginrummy.server.services import puzzles
from ginrummy.server.store import upkeep
from ginrummy.server.store.database import Database
from ginrummy.server.store.schema import metadata
from ginrummy.server.store.upkeep import DAY
from tests.support import decks
from tests.support.puzzles import answer, answer_daily, best, break_a_set, day, wrong
from tests.support.servers import Server
from tests.support.visitors import Visitor


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("puzzles"), engine=True) as server:
        yield server


def overview(visitor, ago=0):
    return visitor.get(f"/api/puzzles?date={day(ago)}")


def test_the_daily_puzzle_is_everyones_holds_no_answer_and_can_be_analysed(shared):
    you, path = Visitor(shared), f"/api/puzzles/daily?date={day(3)}"
    puzzle = you.get(path)
    assert puzzle["id"] != you.get(f"/api/puzzles/daily?date={day(2)}")["id"]
    assert puzzle.keys() == {
        "id",
        "position",
        "source",
        "difficulty",
        "repeat",
        "opponent",
        "friend",
    }
    options = you.post("/api/analysis", puzzle["position"], 200)["options"]
    assert {option["move"] for option in options} == set(puzzle["position"]["legal"])
    marked = answer(you, puzzle, options[0]["move"])
    assert (marked["right"], marked["options"]) == (True, options)
    assert you.get(path) == Visitor(shared).get(path) == puzzle


def test_only_a_first_answer_counts_and_the_library_moves_on(shared):
    you, path = Visitor(shared), "/api/puzzles/next?theme=knocks-too-soon&difficulty=easy"
    puzzle = you.get(path)
    assert you.get(f"/api/puzzles/{puzzle['id']}/answer") is None
    first, second = answer(you, puzzle, wrong(puzzle)), answer(you, puzzle, best(puzzle))
    assert (first["right"], first["counted"]) == (False, True)
    assert (second["right"], second["counted"], second["first"]) == (True, False, first["first"])
    assert you.get(f"/api/puzzles/{puzzle['id']}/answer") == first
    [count] = [count for count in overview(you)["library"] if count["answered"]]
    assert (count["theme"], count["difficulty"], count["right"]) == ("knocks-too-soon", "easy", 0)
    following = you.get(path)
    assert following["id"] != puzzle["id"]
    assert library()[following["id"]][:2] == ("knocks-too-soon", "easy")


def test_an_answer_sent_again_gets_the_same_response(shared):
    you = Visitor(shared)
    you.post("/api/visitor/code")  # for a cookie
    daily = you.get(f"/api/puzzles/daily?date={day()}")
    for puzzle, more in ((daily, {"date": day()}), (you.get("/api/puzzles/next"), {})):
        with ThreadPoolExecutor() as threads:
            sent = [threads.submit(answer, you, puzzle, wrong(puzzle), **more) for _ in range(2)]
        first, second = (each.result() for each in sent)
        assert first["counted"]
        assert first == second == answer(you, puzzle, wrong(puzzle), **more)
    assert len(overview(you)["recent"]) == 2


def test_a_finished_set_says_that_it_repeats_and_has_used_up_no_daily(shared):
    you, seen = Visitor(shared), []
    path = "/api/puzzles/next?source=library&theme=clings-to-dead-cards&difficulty=hard"
    while not (puzzle := you.get(path))["repeat"]:
        assert answer(you, puzzle, best(puzzle))["first"]["source"] == "library"
        seen.append(puzzle["id"])
    assert not {daily_id(date.fromisoformat(day(-ahead))) for ahead in range(180)} & set(seen)
    [count] = [count for count in overview(you)["library"] if count["answered"]]
    assert count["puzzles"] == count["answered"] == len(seen)
    for last in seen:
        assert you.get(f"{path}&after={last}")["id"] in set(seen) - {last}


def test_a_link_to_a_later_daily_opens_and_leaves_its_day_a_fresh_try(shared):
    you, path = Visitor(shared), f"/api/puzzles/daily?date={day(-100)}"
    later = you.get(f"/api/puzzles/{you.get(path)['id']}?date={day()}")
    assert answer(you, later, wrong(later))["first"]["source"] == "library"
    assert answer(you, later, best(later), date=day(-100))["counted"]
    assert you.http.get(f"/api/puzzles/daily?date={day(-1)}&today={day()}").status_code == 409
    assert you.get(f"/api/puzzles/daily?date={day(300)}&today={day()}")["source"] == "daily"


def test_a_link_waits_only_while_its_answer_would_count_as_tomorrows(server, db, monkeypatch):
    today, tomorrow = date(2030, 1, 1), date(2030, 1, 2)
    with closing(Database(db)) as database:
        opened = partial(puzzles.linked, database, "anyone", daily_id(tomorrow))
        monkeypatch.setattr(puzzles, "now", lambda: datetime(2030, 1, 1, 9, tzinfo=UTC))
        assert opened(today).source == "library"
        monkeypatch.setattr(puzzles, "now", lambda: datetime(2030, 1, 1, 10, tzinfo=UTC))
        with pytest.raises(puzzles.KeptBack):
            opened(today)
        assert opened(tomorrow).source == "daily"


def test_bad_input_is_named_and_uses_up_no_answer(shared):
    you = Visitor(shared)
    puzzle = you.get(f"/api/puzzles/daily?date={day()}")
    for body, cause in (
        ({"move": "fold"}, "not a move"),
        ({"move": "deal"}, "not legal here"),
        ({"move": best(puzzle), "date": day(1)}, "not the daily puzzle"),
        ({"move": best(puzzle), "date": day(400)}, "clock"),
        ({"move": best(puzzle), "date": "2031-02-30"}, "YYYY-MM-DD"),
    ):
        assert cause in you.post(f"/api/puzzles/{puzzle['id']}/answer", body, 422)["detail"]
    for query in ("/daily?date=06/05/2031", "?date=0001-01-01", "/next?theme=luck"):
        assert you.http.get(f"/api/puzzles{query}").status_code == 422
    assert you.http.get("/api/puzzles/%00").status_code == 404
    assert answer(you, puzzle, best(puzzle))["first"]["date"] == day()


def test_a_streak_follows_the_players_calendar(shared):
    you = Visitor(shared)
    for ago, right in ((4, True), (2, True), (1, False)):
        answer_daily(you, ago, right)
    assert [overview(you, ago)["streak"] for ago in (4, 3, 2, 1, 0, -1)] == [1, 1, 1, 2, 2, 0]
    week = [entry["right"] for entry in overview(you)["week"]]
    assert week == [None, None, True, None, True, False, None]
    assert not answer_daily(you, 1)["counted"]


def test_a_mistake_comes_back_at_growing_intervals_until_it_is_solved(serve, db, sql):
    server = serve([decks.gin()], db=db, engine=True)
    you = Visitor(server)
    hand = break_a_set(you)
    assert you.get("/api/puzzles/next")["source"] == "library"  # the hand is still in play
    you.finish_hand()
    path = "/api/puzzles/next?theme=knocks-too-late"
    puzzle = you.get(path)
    assert (puzzle["source"], set(puzzle["position"]["hand"])) == ("mistake", hand)
    assert Visitor(server).http.get(f"/api/puzzles/{puzzle['id']}").status_code == 404

    waits = []
    for _ in range(3):
        assert you.get(path) == puzzle
        missed = answer(you, puzzle, "discard 7c")
        assert answer(you, puzzle, "discard 7c") == missed
        due = missed["mistake"]["due_at"]
        waits.append(round((datetime.fromisoformat(due) - datetime.now(UTC)) / timedelta(1)))
        assert not answer(you, puzzle, "knock Kc")["counted"]
        assert you.get(path)["source"] == "library"
        sql(f"UPDATE own_puzzles SET due_at = due_at - {waits[-1] * DAY}")
    assert waits == [1, 3, 7]
    solved = answer(you, puzzle, "knock Kc")
    assert (solved["counted"], solved["mistake"]["due_at"]) == (True, None)
    assert you.get(f"{path}&source=mistake") is None


def test_while_the_engine_loads_only_an_answer_and_your_mistakes_wait(serve):
    you = Visitor(serve(cold=True))
    puzzle = you.get("/api/puzzles/next")
    assert puzzle["difficulty"] == "easy"
    assert you.http.get("/api/puzzles/next?source=mistake").json()["warming_up"]
    assert you.post(f"/api/puzzles/{puzzle['id']}/answer", {"move": best(puzzle)}, 503)
    assert overview(you)["recent"] == []


def test_history_is_merged_downloaded_spared_and_deleted(serve, db, sql):
    server = serve(db=db, engine=True)
    phone, laptop, solver = Visitor(server), Visitor(server), Visitor(server)
    phone.start()
    while phone.view["result"] is None:
        phone.play(phone.view["legal"][0])
    own = phone.get("/api/puzzles/next?source=mistake")
    for visitor, ago, right in ((phone, 2, True), (laptop, 1, False), (phone, 1, True)):
        answer_daily(visitor, ago, right)
    laptop.post("/api/visitor/claim", phone.post("/api/visitor/code"), 200)
    assert overview(phone) == overview(laptop)
    assert [entry["right"] for entry in overview(phone)["recent"]] == [False, True]
    assert overview(phone)["streak"] == 2
    assert answer(laptop, own, own["position"]["legal"][0])["counted"]

    # As if a later release had shipped another library.
    daily = phone.get(f"/api/puzzles/daily?date={day(2)}")
    sql(f"UPDATE puzzle_answers SET puzzle = '{'a' * 12}' WHERE occasion = '{day(2)}'")
    assert phone.get(f"/api/puzzles/daily?date={day(2)}")["id"] == "a" * 12
    assert laptop.get(f"/api/puzzles/{'a' * 12}")["position"] == daily["position"]
    assert laptop.get(f"/api/puzzles/{'a' * 12}/answer")["options"][0]["move"] == best(daily)

    file = json.loads(laptop.http.get("/api/visitor/export").text)
    assert (len(file["puzzle_answers"]), file["complete"]) == (4, True)
    [kept] = [kept for kept in file["own_puzzles"] if kept["id"]]
    assert (kept["id"], kept["position"]) == (own["id"], own["position"])
    assert [verified.match.number for verified in verify_download(file)] == [1]

    answer_daily(solver, 0)
    laptop.http.delete("/api/visitor")
    assert (overview(phone)["recent"], sql("SELECT * FROM own_puzzles")) == ([], [])
    sql(f"UPDATE devices SET seen_at = seen_at - {10 * DAY}")
    with closing(Database(db)) as database:
        assert (upkeep.prune(database), overview(solver)["streak"]) == (0, 1)
        assert upkeep.prune(database, inactive_days=5) == 1
    assert not any(sql(f"SELECT * FROM {table}") for table in metadata.tables)


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
def test_years_of_answers_are_counted_whole_and_removed_in_slices(server, db, sql):
    you = Visitor(server)
    you.post("/api/visitor/code")
    [(device,)], position = sql("SELECT id FROM devices"), next(iter(library().values())).position
    rest = f"'{position}', 'takes-too-much', 'take', 1, 0"
    rows = (f"('{device}', 'daily', '{day(ago)}', '{ago:012}', {rest})" for ago in range(600))
    sql(f"INSERT INTO puzzle_answers VALUES {', '.join(rows)}")
    assert overview(you)["streak"] == 600
    assert len({kept["date"] for kept in you.get("/api/visitor/export")["puzzle_answers"]}) == 600
    server.kill()
    sql("UPDATE devices SET cookie = NULL")
    with closing(Database(db)) as database:
        for left in (100, 0):
            upkeep.sweep(database)
            assert sql("SELECT count(*) FROM puzzle_answers") == [(left,)]
