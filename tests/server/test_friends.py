"""A match between two friends, from the deal to the rematch."""

import json
import re
import sqlite3
from random import Random
from unittest.mock import ANY

import pytest

from ginrummy.rules.cards import DECK, codes
from ginrummy.rules.verify import VerifyError, verify_download, verify_match
from tests.support.servers import Server, wait_until
from tests.support.visitors import Friends, Visitor

SHORT = {"house": {"target": 50}}
CARDS = set(codes(DECK))


def join_devices(first, second):
    second.post("/api/visitor/claim", {"code": first.post("/api/visitor/code")["code"]}, 200)


def test_a_whole_match_with_both_nonces_in_every_deal_and_then_a_rematch(server):
    pair = Friends(server, nonce="h", **SHORT)
    host, joiner = pair.both
    assert "computer" not in json.dumps(host.view)
    assert pair.waiting.send("stock").json() == {"detail": "It is not your turn."}
    assert pair.on_turn.http.get(f"{host.path}/hint").status_code == 409
    assert "friend" in pair.on_turn.take_back(409)["detail"]
    assert host.send("rematch").status_code == 422
    assert [friend.get("/api/friends")["matches"][0]["turn"] for friend in pair.both] == [
        friend is pair.on_turn for friend in pair.both
    ]
    pair.finish_hand()
    assert joiner.view["result"]["proof"]["nonces"] == {"you": "j", "friend": "h"}
    pair.finish_match()

    winner, loser = pair.both[:: 1 if host.view["winner"] == "you" else -1]
    for friend in pair.both:
        export = friend.get(f"{friend.path}/export")
        assert (export["version"], export["winner"]) == (3, friend.view["winner"])
        assert verify_match(export).match.number == friend.view["hand_number"]
        assert all(verify_download(friend.get("/api/visitor/export")))
        assert friend.get(f"{friend.path}/sheet")["settlement"] == friend.view["settlement"]
        [listed] = friend.get("/api/matches")["matches"]
        assert (listed["names"], listed["scores"]) == (friend.view["names"], friend.view["scores"])
        [record] = friend.get("/api/progress")["records"]
        assert (record["level"], record["won"]) == ("friend", friend is winner)
        assert friend.get("/api/friends")["matches"] == []
        assert friend.get("/api/table")["latest"] is None
    with pytest.raises(VerifyError, match="dealer"):
        verify_match({**export, "host": "you"})

    assert loser.play("rematch", nonce="again")["rematch"] is None
    assert loser.send("rematch").status_code == 422
    promised, again = loser.view["next_commitment"], winner.play("rematch")["rematch"]
    assert loser.stored()["rematch"] == again
    view = winner.get(f"/api/matches/{again}")
    assert (view["commitment"], view["house"]) == (promised, winner.view["house"])
    assert (view["tally"], view["names"]) == ({"you": 1, "friend": 0}, winner.view["names"])

    # The tally is between the two of them, whoever makes the next link.
    token = joiner.post("/api/matches", {"rules": "modern", "opponent": "friend"})["invite"]
    assert host.post(f"/api/invites/{token}", {}, 200)["tally"] == host.view["tally"]


def test_the_next_hand_is_dealt_once_both_have_asked_even_at_the_same_moment(server):
    pair = Friends(server, house={"target": 500})
    pair.finish_hand()
    host, joiner = pair.both
    result, promised = host.view["result"], host.view["next_commitment"]
    repeat = {"seq": joiner.view["seq"], "move": "deal", "nonce": "other"}
    view = joiner.play("deal", nonce="second")
    assert (view["legal"], view["ready"]) == ([], {"you": True, "friend": False})
    assert joiner.send("deal").status_code == 422
    joiner.post(f"{host.path}/moves", repeat, 409)
    assert (host.stored()["result"], host.stored()["legal"]) == (result, ["deal"])
    view = host.play("deal", nonce="first")  # with the seq from before the joiner's
    assert (view["hand_number"], view["commitment"]) == (2, promised)
    joiner.post(f"{host.path}/moves", repeat, 409)
    pair.look()
    pair.finish_hand()
    assert host.view["result"]["proof"]["nonce"] == "first\nsecond"
    assert joiner.practise()["level"] == "expert"


@pytest.mark.parametrize("in_mid_hand", [True, False])
def test_resigning_loses_the_match_and_shows_no_more_cards(server, in_mid_hand):
    pair = Friends(server, house={"target": 500, "game_bonus": 100})
    pair.finish_hand()
    for _ in range(3 * in_mid_hand):
        pair.play()
    host, joiner = pair.both
    assert host.send("resign", seq=0).status_code == 409  # meant for the link, which was used
    host.play("resign", seq=1)
    pair.look()
    assert (joiner.view["winner"], joiner.view["resigned"]) == ("you", "friend")
    assert joiner.view["tally"] == {"you": 1, "friend": 0}
    assert joiner.view["settlement"]["you"] == joiner.view["scores"]["you"] + 100
    for friend in pair.both:
        assert (friend.view["legal"], friend.view["result"] is None) == ([], in_mid_hand)
        for move in ("resign", "stock", "deal"):
            assert friend.send(move).json() == {"detail": "This match is over."}
        export = friend.get(f"{friend.path}/export")
        assert (len(export["hands"]), verify_match(export).sheet.resigned) == (1, 0)
        [record] = friend.get("/api/progress")["records"]
        assert (record["won"], record["lost"]) == (friend is joiner, friend is host)
    if in_mid_hand:
        joiner.post(f"{host.path}/hands/2/practice", {}, 409)
    assert joiner.practise(hand=1)["legal"]


def test_deleting_ones_data_removes_the_name_and_leaves_the_others_history(server, sql):
    pair = Friends(server, house={"target": 500})
    pair.finish_hand()
    host, joiner = pair.both
    before = joiner.get(f"{host.path}/export")["hands"]
    host.http.delete("/api/visitor")
    view = joiner.stored()
    assert (view["names"], view["left"]) == ({"you": "South", "friend": None}, True)
    assert (view["winner"], view["seq"]) == ("you", joiner.view["seq"] + 1)
    assert joiner.get(f"{host.path}/export")["hands"] == before
    assert "North" not in str([joiner.get("/api/matches"), sql("SELECT * FROM seats")])
    assert "deleted" in joiner.send("rematch", seq=view["seq"]).json()["detail"]
    joiner.http.delete("/api/visitor")
    for table in ("matches", "invites", "wins", "changes", "devices"):
        wait_until(lambda table=table: not sql(f"SELECT * FROM {table}"))


def test_friends_joined_by_a_transfer_code_each_keep_their_own_seat(server):
    pair, third = Friends(server), Visitor(server)
    views = [friend.view | {"present": ANY} for friend in pair.both]  # which runs out
    join_devices(pair.host, third)
    assert third.get(pair.host.path) == views[0]
    join_devices(*pair.both)
    for friend, view in zip(pair.both, views, strict=True):
        assert friend.stored() == view == friend.post(pair.link, {}, 200)
        assert [match["view"] for match in friend.get("/api/visitor/export")["matches"]] == [view]
        assert len(friend.get("/api/friends")["matches"]) == 1
    assert third.http.get(pair.host.path).status_code == 404
    assert third.get("/api/visitor/export")["matches"] == []
    third.post(pair.link, {}, 409)
    pair.finish_hand()


@pytest.fixture(scope="module")
def coached(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("friends"), engine=True) as server:
        yield server


def test_each_friend_gets_a_review_of_their_own_decisions(coached):
    pair = Friends(coached)
    pair.finish_hand()
    for friend in pair.both:
        review = friend.get(f"{friend.path}/hands/1/review")
        made = [review["steps"][d["step"] + 1]["event"]["who"] for d in review["decisions"]]
        assert set(made) == {"you"}
        assert "computer" not in json.dumps(review)


def _answers(friend, any_card):
    """All that this seat can get the server to say about the match, without changing it."""
    path, seq = friend.path, friend.view["seq"]
    reads = ["", "?after=0", "/sheet", "/export", "/review", "/hint", "/hands/1/review"]
    for read in [*(path + end for end in reads), "/api/visitor/export", "/api/friends"]:
        yield friend.http.get(read).text
    yield friend.send("stock", seq=seq - 1).text
    yield friend.http.post(f"{path}/takeback", json={"seq": seq}).text
    yield friend.http.post(f"{path}/hands/1/practice", json={"swap": True}).text
    for move in ("take", "stock", "biggin", "deal", f"discard {any_card}", f"knock {any_card}"):
        if move not in friend.view["legal"]:
            yield friend.send(move).text.replace(any_card, "")


def test_nothing_hidden_crosses_the_table_at_any_step(coached):
    """By every route. `test_seats.py` holds the view to the same over many more hands."""
    pair, rng = Friends(coached, "modern"), Random(1)
    database = sqlite3.connect(coached.settings.db)
    query = "SELECT seed, next_seed FROM hands WHERE match = ?"
    [(seed, next_seed)] = database.execute(query, [pair.host.view["id"]]).fetchall()
    database.close()
    while pair.host.view["result"] is None:
        for friend in pair.both:
            view = friend.view
            seen = {*view["hand"], *view["pile"], *view["pickups"]}
            said = list(_answers(friend, rng.choice(sorted(CARDS))))
            assert CARDS.intersection(re.findall(r"\w+", " ".join(said))) == seen
            assert not any(secret in text for text in said for secret in (seed, next_seed))
        legal = pair.on_turn.view["legal"]
        pair.play(rng.choice(legal) if rng.random() < 0.15 else None)


def test_a_match_stays_listed_until_its_end_is_seen_and_while_a_rematch_is_asked_for(server):
    pair = Friends(server)

    def news():
        return [[m["news"] for m in each.get("/api/friends")["matches"]] for each in pair.both]

    pair.host.play("resign")
    assert news() == news() == [[], ["over"]]
    pair.look()
    assert news() == [[], []]
    pair.host.play("rematch")
    pair.look()
    assert news() == [[None], ["rematch"]]
    assert pair.host.get("/api/friends")["matches"][0]["asked"]
    pair.joiner.play("rematch")
    assert news() == [[None], [None]]


@pytest.mark.parametrize("move", ["decline", "withdraw"])
def test_a_rematch_is_called_off_by_either_and_the_other_is_told(server, move):
    pair = Friends(server)
    pair.host.play("resign")
    assert pair.host.send(move).status_code == 422
    pair.host.play("rematch")
    pair.look()
    other, caller = pair.both if move == "decline" else pair.both[::-1]
    assert other.send(move).status_code == 422
    assert caller.play(move)["called_off"] == {"by": "you", "move": move}
    assert caller.get("/api/friends") == {"matches": [], "expecting": True}
    assert [match["news"] for match in other.get("/api/friends")["matches"]] == [move]
    assert other.send("rematch").status_code == 409  # pressed before hearing of it

    pair.look()
    assert other.view["called_off"] == {"by": "friend", "move": move}
    assert other.view["ready"] == {"you": False, "friend": False}
    assert other.get("/api/friends")["matches"] == []
    assert other.play("rematch")["called_off"] is None
    assert caller.play("rematch")["rematch"]
    assert caller.send("withdraw").status_code == 422


def test_a_visitor_who_has_played_no_friend_expects_none(server):
    you = Visitor(server)
    you.start()
    you.play()
    assert you.get("/api/friends") == {"matches": [], "expecting": False}
