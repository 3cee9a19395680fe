"""The score sheet, the list of matches, the statistics and the calculator."""

from datetime import UTC, datetime, timedelta
from operator import itemgetter

from tests.support import decks
from tests.support.visitors import Visitor


def test_the_sheet_lists_finished_hands_with_running_scores(serve, db):
    you = Visitor(serve([decks.undercut()], db=db))
    you.start("oklahoma")
    assert you.get(f"{you.path}/sheet")["hands"] == []
    you.play("take", "knock Kc")
    view = you.finish_match()
    sheet = you.get(f"{you.path}/sheet")
    assert sheet["hands"][0] == {
        "number": 1,
        "dealer": "computer",
        "upcard": "8s",
        "outcome": "undercut",
        "knocker": "you",
        "winner": "computer",
        "points": 56,
        "multiplier": 2,
        "scores": {"you": 0, "computer": 56},
        "entries": [{"game": 0, "total": 56}],
        "extra_boxes": 0,
    }
    assert sheet["scores"] == sheet["hands"][-1]["scores"] == view["scores"]
    assert (sheet["winner"], len(sheet["hands"])) == (view["winner"], view["hand_number"])


def test_history_pages_through_the_matches_that_had_a_move(serve, db):
    you = Visitor(serve([decks.gin()], db=db))
    played = []
    for _ in range(5):
        you.start()
        you.start()
        played.insert(0, you.play("take")["id"])
    you.play("knock Kc")
    pages = [you.get("/api/matches?limit=2")]
    while pages[-1]["next"]:
        pages.append(you.get(f"/api/matches?limit=2&before={pages[-1]['next']}"))
    listed = [match for page in pages for match in page["matches"]]
    assert [match["id"] for match in listed] == played
    assert [match["hands"] for match in listed] == [1, 0, 0, 0, 0]
    assert (listed[0]["scores"], listed[0]["winner"]) == ({"you": 92, "computer": 0}, None)
    age = datetime.now(UTC) - datetime.fromisoformat(listed[0]["started_at"])
    assert timedelta(0) <= age < timedelta(hours=1)
    assert you.http.get("/api/matches?before=%00").status_code == 422


def test_progress_counts_matches_and_endings(serve, db):
    doubled_gin = decks.stacked(
        "As 2s 3s 7c 7d 7h 9d Td Jd Kc", "2c 4c 6c 8s Ts Qs 3d 5d Kh 9h", "4s"
    )
    you = Visitor(serve([doubled_gin], db=db, engine=True))
    for rules in ("standard", "oklahoma", "oklahoma"):
        you.start(rules)
        you.play("take", "knock Kc")
    you.start("standard", "advanced")
    loser = Visitor(serve([decks.undercut()], db=db), cookies=you.http.cookies)
    loser.start()
    loser.play("take", "knock Kc")
    loser.practise()
    loser.play("take", "knock Kc")
    progress = you.get("/api/progress")
    record = itemgetter("rules", "level", "won", "lost", "unfinished")
    assert list(map(record, progress["records"])) == [
        ("standard", "beginner", 0, 0, 2),
        ("oklahoma", "beginner", 2, 0, 0),
    ]
    endings = {"played": 4, "gin": 3, "knock": 0, "undercut": 0, "was_undercut": 1, "wall": 0}
    assert progress["hands"] == endings


def test_a_hand_that_the_computer_ends_at_once_counts_from_the_first_move(serve):
    gin = "Ah 2h 3h 7c 7d 7s 9d Td Jd Kc"
    loose, script = "2c 4c 6c 8s Ts Qs 3d 5d Kh 9h", ["take", "knock Kc"]
    you = Visitor(serve([decks.stacked(loose, gin, "4h", dealer="you", script=script)], cold=True))
    assert you.start()["result"]["winner"] == "computer"
    assert you.get("/api/progress")["hands"]["played"] == 0
    you.play("deal")
    assert you.get("/api/progress")["hands"]["played"] == 1


def test_the_calculator(plain_server):
    you = Visitor(plain_server)
    answer = you.post("/api/melds", {"text": "7♥ 8h 9H 10d As Ac Ad 2c 3c 4c Ks"}, 200)
    assert (answer["arrangement"]["deadwood"], answer["discard"]) == (20, "Ks")
    assert answer["after_discard"]["unmelded"] == ["Td"]
    assert "7h" in you.post("/api/melds", {"text": "7h 7h"}, 422)["detail"]
