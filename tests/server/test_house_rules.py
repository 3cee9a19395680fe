"""Matches under other terms than Standard's."""

import pytest

from ginrummy.rules.verify import verify_match
from tests.support import decks
from tests.support.visitors import Visitor


def test_every_preset_and_value_on_the_menu_starts_a_match(plain_server):
    you = Visitor(plain_server)
    menu = you.get("/api/rules")
    assert [preset["name"] for preset in menu["presets"]][:2] == ["standard", "oklahoma"]
    for preset in menu["presets"]:
        assert you.start(preset["name"])["house"] == preset["house"]
        assert you.start("standard", house=preset["house"])["rules"] == preset["name"]
    assert menu["terms"]["knock_limit"] == {"min": 0, "max": 10, "others": ["upcard"]}
    for term, values in menu["terms"].items():
        ends = [values["min"], values["max"]] if values["max"] else []
        for value in ends + values["others"]:
            house = {"gin_bonus": 10, term: value}
            assert you.start(house=house)["house"][term] == value


@pytest.mark.parametrize(
    ("choice", "named"),
    [
        ({"house": {"target": 501}}, "'target' must be"),
        ({"house": {"target": "100"}}, "'target' must be"),
        ({"house": {"games": True}}, "'games' must be"),
        ({"house": {"ace_limit": 2}}, "'ace_limit' must be 0 or 1, not 2"),
        ({"house": {"gin_boxes": 4}}, "'gin_boxes' must be a whole number from 0 to 3"),
        ({"house": {"jokers": 2}}, "jokers"),
        ({"house": {"big_gin_bonus": 20}}, "big gin bonus must be at least"),
        ({"house": []}, "house"),
        ({"rules": "custom"}, "house"),
        ({"rules": "canasta"}, "rules"),
    ],
)
def test_a_bad_term_is_named(plain_server, choice, named):
    body = {"rules": "standard", "level": "beginner", **choice}
    assert named in Visitor(plain_server).post("/api/matches", body, 422)["detail"]


def test_big_gin_is_played_stored_and_practised_only_under_its_term(serve, db):
    you = Visitor(serve([decks.big_gin()], db=db))
    you.start()
    assert "biggin" not in you.play("take")["legal"]
    assert "no big gin" in you.send("biggin").json()["detail"]
    assert you.start("modern")["refusals"]["biggin"] == "First take the upcard or pass."
    view = you.play("take", "biggin")
    assert (view["result"]["outcome"], view["result"]["points"]) == ("big_gin", 31 + 67)
    assert view["events"][-1] == {"who": "you", "action": "biggin", "card": None}
    you.play("deal")
    [hand] = you.get(f"{you.path}/export")["hands"]  # replayed from the log
    assert (hand["moves"][-1]["move"], len(hand["result"]["hands"]["you"])) == ("biggin", 11)
    assert "biggin" in you.practise(step=1)["legal"]


def test_a_hollywood_sheet_has_each_entry_and_the_settlement_line_by_line(serve, db):
    def knock(dealer):
        mine, loose = "Ah 2h 3h 7c 7d 7s 9d Td Jd Kc", "2c 4c 6c 8s Ts Qd 3d 5d Kh 9h"
        return decks.stacked(mine, loose, "2s", dealer=dealer, script=decks.IDLE)

    you = Visitor(serve([knock("computer"), knock("you")] * 2, db=db))
    you.start("hollywood")
    view = you.play(*["take", "knock Kc", "deal"] * 2)
    assert [(game["you"], game["winner"]) for game in view["games"]] == [
        (110, "you"),
        (55, None),
        (0, None),
    ]
    assert (view["scores"]["you"], view["winner"], view["settlement"]) == (55, None, None)
    assert you.get(f"{you.path}/sheet")["games"][0]["accounts"] is None

    view = you.play("take", "knock Kc", "deal", "take", "knock Kc")
    sheet = you.get(f"{you.path}/sheet")
    entries = [[(e["game"], e["total"]) for e in hand["entries"]] for hand in sheet["hands"]]
    assert entries == [[(0, 55)], [(0, 110), (1, 55)], [(1, 110), (2, 55)], [(2, 110)]]
    for game in sheet["games"]:
        assert game["boxes"] == {"you": 2, "computer": 0}
        assert game["accounts"]["you"] == {
            "points": 110,
            "boxes": 2,
            "box_bonus": 50,
            "game_bonus": 100,
            "shutout_bonus": 100,
            "total": 360,
        }
    [listed] = you.get("/api/matches")["matches"]
    for answer in (view, sheet, listed):
        assert (answer["winner"], answer["settlement"]) == ("you", {"you": 1080, "computer": 0})


def test_a_match_keeps_its_own_terms(server):
    you = Visitor(server)
    house = you.start("classic", house={"target": 40, "next_dealer": "loser"})["house"]
    view = you.finish_match()
    assert (view["rules"], view["target"], house["box_bonus"]) == ("custom", 40, 20)
    export = you.get(f"{you.path}/export")
    verify_match(export)
    assert (export["version"], export["house"]) == (3, house)
    assert export["settlement"] == view["settlement"]
    assert you.practise()["house"] == house
    assert you.start(**you.get("/api/table")["last"])["house"] == house


def test_progress_keeps_each_set_of_terms_apart(serve, db):
    you = Visitor(serve([decks.gin()], db=db, cold=True))
    for target in (50, 250, 50, 100):
        you.start(house={"target": target})
        you.play("take", "knock Kc")
    records = you.get("/api/progress")["records"]
    assert [(r["rules"], r["house"]["target"], r["won"], r["hands"]["gin"]) for r in records] == [
        ("standard", 100, 0, 1),
        ("custom", 250, 0, 1),
        ("custom", 50, 2, 2),
    ]
