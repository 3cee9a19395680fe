"""Commitments, exports and practice."""

import json
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import pytest

from ginrummy.rules.cards import codes
from ginrummy.rules.shuffle import shuffle
from ginrummy.rules.verify import verify_match
from tests.support import decks
from tests.support.visitors import Visitor

CHOICES = {"rules": "standard", "level": "beginner"}


def test_each_deck_comes_from_the_promised_seed_and_the_nonce(plain_server):
    you = Visitor(plain_server)
    promise = you.post("/api/commitments")["commitment"]
    you.start("oklahoma", commitment=promise, nonce="first")
    for nonce in ("first", "zweite ♠"):
        dealt = you.view
        proof = you.finish_hand()["result"]["proof"]
        assert sha256(proof["seed"].encode()).hexdigest() == promise == dealt["commitment"]
        assert proof["deck"] == codes(shuffle(proof["seed"], nonce).deck)
        assert dealt["upcard"] == proof["deck"][20]
        promise = dealt["next_commitment"]
        if nonce == "first":
            you.play("deal", nonce="zweite ♠")


def test_a_commitment_deals_one_match_however_often_it_is_sent(server):
    you = Visitor(server)
    body = {**CHOICES, **you.post("/api/commitments"), "nonce": "n"}
    with ThreadPoolExecutor(8) as pool:
        views = list(pool.map(lambda _: you.post("/api/matches", body), range(8)))
    assert len({view["id"] for view in views}) == 1
    for change in ({"nonce": "other"}, {"rules": "oklahoma"}):
        assert "another match" in you.post("/api/matches", body | change, 422)["detail"]
    # An export shows the commitment and the nonce, so they must not open the match.
    assert "id" not in Visitor(server).post("/api/matches", body, 422)


def test_a_commitment_expires(server, sql):
    you = Visitor(server)
    promise = you.post("/api/commitments")
    sql("UPDATE commitments SET expires_at = expires_at - 15 * 60")
    assert "expired" in you.post("/api/matches", CHOICES | promise, 422)["detail"]


def test_an_export_verifies(server):
    you = Visitor(server)
    you.start("oklahoma", nonce="n")
    view = you.finish_match()
    response = you.http.get(f"{you.path}/export")
    assert view["id"] in response.headers["Content-Disposition"]
    export = response.json()
    verify_match(export)
    assert (len(export["hands"]), export["scores"]) == (view["hand_number"], view["scores"])


def test_no_answer_holds_the_seed_or_deck_of_a_hand_in_play(serve, db, sql):
    server = serve([decks.gin()], db=db)
    you = Visitor(server)
    you.start()
    you.play("take", "knock Kc", "deal")
    live = f"match = '{you.view['id']}' AND number = 2"
    [(seed, next_seed, deck)] = sql(f"SELECT seed, next_seed, deck FROM hands WHERE {live}")
    stock = json.dumps([deck[at : at + 2] for at in range(60, 70, 2)])[1:-1]
    paths = [you.path, f"{you.path}/export", f"{you.path}/sheet", "/api/visitor/export"]
    shown = json.dumps([you.get(path) for path in paths]) + server.log
    assert not any(secret in shown for secret in (seed, next_seed, stock))
    assert you.http.post(f"{you.path}/hands/2/practice", json={}).status_code == 409


def test_practice_copies_a_finished_hand_and_ends_with_it(serve, db):
    you = Visitor(serve([decks.knock()], db=db))
    you.start()
    drawn, source = you.play("take"), you.play("knock Kc")
    copy = you.practise(step=1)
    assert copy["practice"] == {"match": source["id"], "hand": 1, "swapped": False}
    assert (copy["hand"], copy["legal"]) == (drawn["hand"], drawn["legal"])
    assert you.play("knock Kc")["legal"] == []
    assert you.stored() == you.view
    assert "ends with its hand" in you.send("deal").json()["detail"]
    assert you.http.get(f"{you.path}/export").status_code == 409
    assert [match["id"] for match in you.get("/api/matches")["matches"]] == [source["id"]]


def test_practice_from_the_other_seat(serve):
    you = Visitor(serve([decks.knock()]))
    you.start()
    source = you.play("take", "knock Kc")
    copy = you.practise(swap=True)
    assert (copy["hand"], copy["dealer"]) == (source["result"]["hands"]["computer"], "you")
    assert copy["events"][0]["who"] == "computer"


@pytest.mark.parametrize("swap", [False, True])
def test_a_practice_sheet_adds_up_from_the_points_carried_in(serve, swap):
    you = Visitor(serve([decks.knock()]))
    you.start()
    you.play("take", "knock Kc", "deal")
    you.finish_hand()
    you.practise(hand=2, swap=swap)
    view = you.finish_hand()
    sheet = you.get(f"{you.path}/sheet")
    [game], [line] = sheet["games"], sheet["hands"]
    assert game["carried"] == {"you": 0 if swap else 55, "computer": 55 if swap else 0}
    for side, carried in game["carried"].items():
        won = line["points"] if line["winner"] == side else 0
        assert carried + won == game[side] == view["scores"][side]


def test_practice_needs_a_real_step_of_a_real_hand(serve):
    you = Visitor(serve([decks.knock()]))
    you.start()
    you.play("take", "knock Kc")
    assert "0 to 1" in you.post(f"{you.path}/hands/1/practice", {"step": 2}, 422)["detail"]
    for number in (0, 2, -1, 2**70):
        assert "no hand" in you.post(f"{you.path}/hands/{number}/practice", {}, 404)["detail"]
