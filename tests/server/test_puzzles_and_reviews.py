"""A puzzle from a mistake gives its review's verdict, also if an earlier release stored it."""

import pytest

from tests.support.puzzles import answer
from tests.support.releases import holds, restore
from tests.support.visitors import Friends, Visitor


def agrees_with_its_review(you, puzzle):
    """Returns where the puzzle came from."""
    marked = answer(you, puzzle, puzzle["position"]["legal"][0])
    mistake = marked["mistake"]
    hand = f"/api/matches/{mistake['match']}/hands/{mistake['hand']}"
    review = you.get(f"{hand}/review")
    [decision] = [made for made in review["decisions"] if made["step"] == mistake["step"]]
    [played] = [option for option in marked["options"] if option["move"] == decision["played"]]
    assert marked["options"][0]["move"] == decision["best"]
    assert all(played[key] == decision[key] for key in ("loss", "grade", "reasons"))
    assert marked["options"] == you.get(f"{hand}/steps/{mistake['step']}")["options"]
    assert marked["options"] == you.post("/api/analysis", puzzle["position"], 200)["options"]
    assert puzzle["opponent"] == (review["level"] or "friend")
    assert puzzle["position"]["habits"]["hands"] == mistake["hand"] - 1
    return mistake


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
@pytest.mark.parametrize("friend", [None, "South"])
def test_a_puzzle_knows_the_opponent_and_their_habits(serve, db, friend):
    server = serve(db=db, engine=True)
    if friend:
        table = Friends(server, "classic")
        you = table.host
    else:
        you = table = Visitor(server)
        you.start("classic")
    table.finish_hand()
    while you.view["hand_number"] == 1:
        table.play("deal")
    while you.view["result"] is None:
        table.play(you.view["legal"][0] if you.view["legal"] else None)
    hands = set()
    while puzzle := you.get("/api/puzzles/next?source=mistake"):
        assert puzzle["friend"] == friend
        hands.add(agrees_with_its_review(you, puzzle)["hand"])
    assert 2 in hands


def test_a_released_puzzle_takes_them_from_its_match_and_opens_without_it(serve, db, sql):
    [visitor, _] = restore("1.1.0", db)
    you = Visitor(serve(db=db, engine=True), cookies={"ginrummy": visitor["cookies"][0]})
    [old] = visitor["answers"]["/api/visitor/export"]["own_puzzles"]
    puzzle = you.get(f"/api/puzzles/{old['id']}")
    assert puzzle["id"] == old["id"]
    agrees_with_its_review(you, puzzle)

    sql(f"UPDATE own_puzzles SET match = '{'0' * 20}'")
    bare = you.get(f"/api/puzzles/{old['id']}")
    assert bare["opponent"] is None
    assert holds(bare["position"], old["position"])
    assert you.get(f"/api/puzzles/{old['id']}/answer")["first"]["right"]


def test_a_released_daily_keeps_its_day_under_the_new_schedule(serve, db):
    [visitor, _] = restore("1.1.0", db)
    server = serve(db=db, engine=True)
    you = Visitor(server, cookies={"ginrummy": visitor["cookies"][0]})
    answers = visitor["answers"]["/api/visitor/export"]["puzzle_answers"]
    dailies = [old for old in answers if old["date"]]
    moved = []
    for old in dailies:
        date = old["date"]
        moved.append(Visitor(server).get(f"/api/puzzles/daily?date={date}")["id"] != old["id"])
        for path in (f"daily?date={date}&today=2027-11-01", f"{old['id']}?date=2027-11-01"):
            assert holds(you.get(f"/api/puzzles/{path}")["position"], old["position"])
        first = you.get(f"/api/puzzles/{old['id']}/answer?date={date}")["first"]
        assert first | {"position": old["position"]} == old
    assert any(moved)
    record = you.get(f"/api/puzzles?date={dailies[-1]['date']}")
    assert (record["streak"], [day["right"] for day in record["week"][-2:]]) == (2, [True, False])
