"""Playing a match over HTTP."""

import json
import re
from random import Random

import pytest

from ginrummy.rules.cards import DECK, codes
from tests.support import decks
from tests.support.visitors import Visitor

MELDS = "Ah 2h 3h 7c 7d 7s 9d Td Jd"
LOOSE = "2c 4c 6c 8s Ts Qs 3d 5d Kh 9h"


@pytest.mark.parametrize("rules", ["oklahoma", "hollywood"])
def test_every_answer_of_a_whole_match_equals_the_stored_match(server, rules):
    you = Visitor(server)
    you.start(rules, "advanced")
    while you.view["legal"]:
        seq = you.view["seq"]
        assert you.view["winner"] is None
        assert you.play()["seq"] == seq + 1
        assert you.stored() == you.view
    assert all(game[game["winner"]] >= you.view["target"] for game in you.view["games"])
    assert you.view["winner"]
    assert you.send("deal").json() == {"detail": "This match is over."}


def test_the_real_engine_plays_a_match(serve):
    server = serve(engine=True)
    you = Visitor(server)
    you.start(level="expert")
    assert you.finish_match()["winner"]
    assert server.log == ""


@pytest.mark.parametrize(
    ("deck", "rules", "outcome", "scores"),
    [
        (decks.gin(), "standard", "gin", {"you": 92, "computer": 0}),
        (decks.knock(), "standard", "knock", {"you": 55, "computer": 0}),
        (decks.undercut(), "oklahoma", "undercut", {"you": 0, "computer": 56}),
    ],
)
def test_endings(serve, deck, rules, outcome, scores):
    you = Visitor(serve([deck]))
    you.start(rules)
    view = you.play("take", "knock Kc")
    assert (view["result"]["outcome"], view["result"]["knocker"]) == (outcome, "you")
    assert (view["scores"], view["legal"]) == (scores, ["deal"])
    assert view["result"]["layoffs"] == ([{"card": "Qd", "meld": 1}] if outcome == "knock" else [])
    assert you.play("deal")["dealer"] == "you"


def test_the_wall_scores_nothing_and_keeps_the_dealer(serve):
    you = Visitor(serve([decks.wall()]))
    you.start()
    you.play("pass")
    while you.view["result"] is None:
        you.play(f"discard {you.play('stock')['drawn']}")
    result = you.view["result"]
    assert (result["outcome"], result["winner"], result["points"]) == ("wall", None, 0)
    assert you.view["stock"] == 2
    assert you.play("deal")["dealer"] == "computer"


def test_a_declared_arrangement_is_stored_as_declared(serve, db):
    deck = decks.stacked("Ah 2h 3h As Ac 9d Td Jd Qd Kc", LOOSE, "8d")
    you = Visitor(serve([deck], db=db))
    you.start()
    default, other = you.play("take")["knocks"]["Kc"]
    assert (default["deadwood"], other["deadwood"]) == (2, 5)
    you.play("knock Kc", melds=other["melds"])
    assert you.stored()["result"]["arrangements"]["you"] == other


def test_the_view_explains_the_position(serve):
    script = ["take", "discard Qs", "stock", "discard drawn"]
    deck = decks.stacked("Ah 2h 3h 7c 7d 7s Qd Qh Kc 5s", LOOSE, "6d", "4d 8d As", script=script)
    you = Visitor(serve([deck]))
    assert you.start()["refusals"]["stock"] == "First take the upcard or pass."
    assert you.play("pass")["pickups"] == ["6d"]
    view = you.play("stock", "discard Kc", "take")
    assert (view["pile"], view["drawn"], view["dead_outs"]) == (["Qs", "Kc"], "8d", ["Qs"])
    assert view["events"][5] == {"who": "computer", "action": "stock", "card": None}
    assert view["deadwood"] == view["after_discard"]["Qd"] == 27
    assert view["refusals"]["knock"] == "That leaves 27 deadwood, and a knock needs 10 or less."
    assert "just took" in view["refusals"]["discard 8d"]
    assert "discard" not in view["refusals"]


def test_dead_outs_include_cards_that_lengthen_a_meld(serve):
    deck = decks.stacked(
        "3s 4s 5s 7c 7d 7h 9d Td Jd Kc", LOOSE, "2s", "Kd 7s Ac Qh 8d", script=decks.IDLE
    )
    you = Visitor(serve([deck]))
    you.start()
    view = you.play("pass", "stock", "discard Kd", "stock", "discard Ac")
    assert (view["pile"], view["dead_outs"]) == (["2s", "Kd", "7s", "Ac", "Qh"], ["2s", "7s"])


def test_the_top_of_the_pile_is_dead_once_it_cannot_be_taken(serve):
    deck = decks.stacked(
        "2c 3c 7d 7h 7s 9d Td Jd Kh 4c",
        "Ac 6c 8c 8s Ts Qs 3d 5d Kd 9h",
        "Kc",
        "Qh",
        script=["pass", "stock", "discard 8c"],
    )
    you = Visitor(serve([deck]))
    assert you.start()["dead_outs"] == []
    assert you.play("pass", "stock", "discard 4c")["dead_outs"] == ["4c"]
    view = you.play("take")
    assert (view["pile"], view["dead_outs"]) == (["Kc", "4c"], ["4c"])


def test_an_upcard_that_both_have_passed_is_dead(serve):
    you = Visitor(serve([decks.gin("4h")]))
    assert you.start()["dead_outs"] == []
    assert you.play("pass")["dead_outs"] == ["4h"]


def test_a_view_names_no_card_that_the_player_has_not_seen(plain_server):
    you, rng, deck = Visitor(plain_server), Random(1), set(codes(DECK))
    for _ in range(8):
        view = you.start("oklahoma", "intermediate")
        seen = set()
        while view["result"] is None:
            seen |= {*view["hand"], *view["pile"], view["upcard"]}
            assert deck.intersection(re.findall(r"\w+", json.dumps(view))) <= seen
            view = you.play(rng.choice(view["legal"]))


def test_a_refused_move_says_why_and_changes_nothing(serve):
    you = Visitor(serve([decks.knock()]))
    you.start()
    you.play("take")
    for move, more, reason in [
        ("fold", {}, "'fold' is not a move"),
        ("discard 1x", {}, "Unknown card '1x'"),
        ("discard Ks", {}, "not in your hand"),
        ("discard 2s", {}, "just took that card"),
        ("stock", {}, "drawn already"),
        ("deal", {}, "Finish this hand"),
        ("knock Ah", {}, "That leaves 17 deadwood"),
        ("knock Kc", {"melds": [["Ah", "2h", "7c"]]}, "neither a set nor a run"),
        ("knock Kc", {"melds": [["Ah", "2h", "zz"]]}, "Unknown card 'zz'"),
        ("knock Kc", {"melds": [["Ah", "2h", "3h"]] * 2}, "given twice"),
        ("discard Kc", {"melds": []}, "only with a knock"),
        ("discard Kc", {"seq": "1"}, "seq: give a whole number."),
        ("discard Kc", {"nonce": "a\0b"}, "nonce: "),
    ]:
        response = you.send(move, **more)
        assert response.status_code == 422, move
        assert reason in response.json()["detail"]
    assert you.stored() == you.view


def test_seq_is_checked_before_the_move_even_by_a_server_that_is_behind(serve, db):
    first, second = serve(db=db), serve(db=db)
    you = Visitor(first)
    you.start()
    you.play(server=second)
    for seq, move in [(0, "nonsense"), (0, "knock As"), (0, "take"), (-1, "take"), (2**70, "take")]:
        response = you.send(move, seq=seq)
        assert response.status_code == 409
        assert response.json() == {**you.view, "detail": response.json()["detail"]}


def test_a_server_that_remembers_a_seat_sees_what_another_has_changed(serve, db):
    here, there = serve([decks.wall()], db=db, engine=True), serve([decks.wall()], db=db)
    you = Visitor(here)
    you.start()
    first = you.play("pass")["id"]
    other = {"rules": "standard", "level": "beginner"}
    second = you.post(f"{there.url}/api/matches", other)["id"]
    assert you.get("/api/table")["latest"] == second
    you.play()
    assert you.get("/api/table")["latest"] == first
    you.get(f"{you.path}/hint")
    assert you.play()["hinted"]
    assert you.http.delete(f"{there.url}/api/visitor", headers=(cookie := held(you))).is_success
    for move in ("stock", "no move"):
        body = {"seq": you.view["seq"], "move": move}
        assert you.http.post(f"{you.path}/moves", json=body, headers=cookie).status_code == 404


def held(visitor):
    return {"Cookie": f"ginrummy={visitor.http.cookies['ginrummy']}"}


def test_the_table_offers_the_match_in_progress(serve, db):
    you = Visitor(serve([decks.gin("4h"), decks.wall()], db=db))
    welcome = you.get("/api/table")
    assert (welcome["match"], welcome["last"], welcome["engine_ready"]) == (None, None, True)
    assert [level["name"] for level in welcome["levels"]][::3] == ["beginner", "expert"]
    assert welcome["latest"] is None
    earlier = you.start()
    you.start("oklahoma", "advanced")
    current = you.play("take", "knock Kc")
    you.practise()
    assert you.get("/api/table")["match"] == current
    you.view = current
    you.finish_match()
    welcome = you.get("/api/table")
    assert (welcome["match"], welcome["latest"]) == (None, current["id"])
    assert welcome["last"] == {"rules": "oklahoma", "house": current["house"], "level": "advanced"}
    you.view = earlier
    assert you.play()["id"] == you.get("/api/table")["latest"]


def test_a_failing_computer_is_logged_and_plays_on(serve):
    deck = decks.stacked(f"{MELDS} Kc", LOOSE, "8c", script=["discard As", "not a move"])
    server = serve([deck])
    you = Visitor(server)
    you.start()
    view = you.play("pass", "stock", "discard Kc")
    computer = [event["action"] for event in view["events"] if event["who"] == "computer"]
    assert computer == ["pass", "stock", "discard"]
    assert server.log.count("The beginner player failed") == 2


def test_only_expert_waits_for_the_engine(serve):
    server = serve([decks.wall()], cold=True)
    you = Visitor(server)
    assert server.wait_for_health(503)["warming_up"] is True
    assert you.get("/api/table")["engine_ready"] is False
    you.start(level="advanced")
    you.play("pass")
    you.start(level="expert")
    waiting = you.send("pass")
    assert (waiting.status_code, waiting.headers["Retry-After"]) == (503, "1")
    assert waiting.json()["warming_up"] is True
    server.warm_up()
    assert you.play("pass")["seq"] == 1


def test_a_bad_field_is_named_with_what_it_needs(plain_server):
    http, new = plain_server.client(), {"rules": "standard", "level": "beginner"}
    answers = {
        "nonce: it holds a character that cannot be printed.": {"nonce": "a\nb"},
        "nonce: at most 256 characters.": {"nonce": "a" * 257},
        "nonce: give text.": {"nonce": 7},
        "level: choose from beginner, intermediate, advanced, expert.": {"level": "wizard"},
        "house: give an object.": {"house": []},
        "commitment: give the 64 characters that /api/commitments answered with.": {
            "commitment": "x"
        },
    }
    for detail, changes in answers.items():
        assert http.post("/api/matches", json=new | changes).json() == {"detail": detail}
    assert http.post("/api/matches", json={}).json() == {"detail": "rules: this is required."}
    for path, start in {
        "/api/addresses?origin=ftp://x/y": "origin: give an address with no path",
        "/api/puzzles/next?theme=luck": "theme: choose from knocks-too-soon, knocks-too-late, ",
        "/api/progress?recent=201": "recent: the most is 200.",
        "/api/matches?limit=0": "limit: the least is 1.",
        "/api/matches/x?present=maybe": "present: give true or false.",
        "/api/matches/x?tab=a-b": "tab: give 1 to 32 letters and digits.",
    }.items():
        answer = http.get(path)
        assert (answer.status_code, answer.json()["detail"][: len(start)]) == (422, start)
