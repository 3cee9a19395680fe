"""The limit under an ace, extra boxes and the shutout of the points, from deal to export."""

import json

from ginrummy.coach.puzzles.position import read_view, write_position
from ginrummy.rules.variants import RARER_TERMS
from ginrummy.rules.verify import verify_download
from ginrummy.table.notation import read_terms, write_terms
from tests.support import decks
from tests.support.releases import read
from tests.support.visitors import Visitor

RARER = {"ace_limit": 1, "gin_boxes": 2, "undercut_boxes": 1, "shutout": "points"}


def test_a_knock_with_1_under_an_ace_is_allowed_hinted_and_reviewed(serve):
    you = Visitor(serve([decks.knock("As")], engine=True))
    you.start("oklahoma")
    assert (you.play("take")["knock_limit"], you.view["knocks"]) == (0, {})
    assert "gin only" in you.send("knock Kc").json()["detail"]

    you.start("oklahoma", "expert", house={"ace_limit": 1})
    view = you.play("take")
    assert (view["rules"], view["knock_limit"], [*view["knocks"]]) == ("custom", 1, ["Kc"])
    hint, advice = you.get(f"{you.path}/hint"), you.post("/api/analysis", view, 200)
    assert (advice["knock_limit"], advice["options"]) == (1, hint["options"])
    assert "knock Kc" in [option["move"] for option in hint["options"]]
    assert you.play("knock Kc")["result"]["points"] == 2 * (57 - 1)
    review = you.get(f"{you.path}/hands/1/review")
    assert review["knock_limit"] == 1 and "gin only" not in json.dumps([hint, review])


def test_extra_boxes_are_stored_listed_and_settled(serve, db):
    hands = [
        decks.undercut(),
        decks.big_gin(dealer="you"),
        decks.gin(),
        decks.big_gin(dealer="you"),
    ]
    you = Visitor(serve(hands, db=db))
    you.start("hollywood", house=RARER | {"target": 90, "big_gin_bonus": 31})
    you.play("take", "knock Kc", "deal", "take", "biggin", "deal")
    you.http.base_url = serve(hands, db=db).url  # which reads it afresh
    view = you.play("take", "knock Kc", "deal", "take", "biggin")
    sheet = you.get(f"{you.path}/sheet")
    assert [hand["extra_boxes"] for hand in sheet["hands"]] == [1, 2, 2, 2]
    first, *later = sheet["games"]
    assert (first["boxes"], first["extra_boxes"]) == (
        {"you": 3, "computer": 2},
        {"you": 2, "computer": 1},
    )
    assert [account["total"] for account in first["accounts"].values()] == [273, 78]
    for game, points in zip(later, (92, 98), strict=True):
        assert game["extra_boxes"] == {"you": 2, "computer": 0}
        assert game["accounts"]["you"] == {
            "points": points,
            "boxes": 3,
            "box_bonus": 75,
            "game_bonus": 100,
            "shutout_bonus": points,
            "total": 2 * points + 175,
        }
    [listed] = you.get("/api/matches")["matches"]
    for answer in (view, sheet, listed, you.get(f"{you.path}/export")):
        assert answer["settlement"] == {"you": 273 + 359 + 371, "computer": 78}


def test_the_terms_reach_a_friend_and_a_download_that_verifies(server):
    you = Visitor(server)
    invite = you.post("/api/matches", {"rules": "modern", "house": RARER, "opponent": "friend"})
    assert Visitor(server).get(f"/api/invites/{invite['invite']}")["house"].items() > RARER.items()
    you.start("modern", house=RARER | {"knock_limit": "upcard"})
    view = you.finish_match()
    *_, verified = verify_download(you.get("/api/visitor/export"))
    assert verified.rules.terms == view["house"]
    assert verified.sheet.settlement == tuple(view["settlement"].values())


def test_terms_without_them_are_written_as_a_release_wrote_them():
    """The text is the key of a tally, and a puzzle's id is a hash of its position."""
    answers = read("1.1.0/sqlite.json")[0]["answers"]
    for record in answers["/api/matches"]["matches"]:
        text = json.dumps(record["house"], sort_keys=True, separators=(",", ":"))
        rules = read_terms(text)
        assert (write_terms(rules), rules.name) == (text, record["rules"])
        assert [rules.terms[term] for term in RARER_TERMS] == [0, 0, 0]

    terms = json.dumps(record["house"] | {"target": 77}, separators=(",", ":"))
    score = ",".join(["0-0"] * rules.games)
    position = f"{terms} {score} c Ah 2c3c4c9dTd4h8h5s6sKs -"
    for line in (position, position.replace("}", ',"ace_limit":1}')):
        assert write_position(read_view(line)) == line
