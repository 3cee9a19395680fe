"""Links to finished hands."""

import json

from tests.support import decks
from tests.support.visitors import Friends, Visitor


def test_a_link_shows_one_hand_to_anyone_until_it_is_withdrawn_or_its_owner_goes(serve, db, sql):
    server = serve([decks.knock()], db=db, engine=True)
    owner, stranger = Visitor(server), Visitor(server)
    first = owner.start()
    share = f"{owner.path}/hands/1/share"
    owner.post(share, status=409)
    owner.play("take", "knock Kc", "deal")
    stranger.post(share, status=404)
    link = owner.post(share)
    assert owner.post(share) == link
    assert server.client().get(link["url"]).status_code == 200
    path = f"/api/shared/{link['token']}"

    review = server.client().get(path).json()
    assert review == owner.get(f"{owner.path}/hands/1/review")
    assert stranger.get(f"{path}/steps/1") == owner.get(f"{owner.path}/hands/1/steps/1")
    stranger.view = copy = stranger.post(f"{path}/practice")
    for key in ("hand", "upcard", "dealer", "house", "level", "scores"):
        assert copy[key] == first[key]
    assert stranger.play("take", "knock Kc")["result"]["hands"] == review["result"]["hands"]
    told = json.dumps([review, copy, stranger.get("/api/visitor/export")])
    [(seed, next_seed)] = sql("SELECT seed, next_seed FROM hands WHERE number = 2")
    for secret in (first["id"], seed, next_seed, first["next_commitment"]):
        assert secret not in told

    [listed] = owner.get("/api/shares")["shares"]
    assert (listed["token"], listed["match"], listed["hand"]) == (link["token"], first["id"], 1)
    assert owner.get("/api/visitor/export")["matches"][0]["shares"] == [listed]
    assert stranger.get("/api/shares") == {"shares": []}
    assert stranger.http.delete(path).status_code == 404

    phone = Visitor(server)
    phone.post("/api/visitor/claim", owner.post("/api/visitor/code"), 200)
    assert phone.http.delete(path).status_code == 200
    for gone in (path, f"{path}/steps/1", "/api/shared/%00"):
        assert stranger.http.get(gone).status_code == 404
    stranger.post(f"{path}/practice", status=404)

    again = f"/api/shared/{owner.post(share)['token']}"
    assert again != path and stranger.get(again) == review
    owner.http.delete("/api/visitor")
    assert stranger.http.get(again).status_code == 404
    assert sql("SELECT token FROM shares") == []


def test_each_friend_shares_their_own_side_without_names(serve, sql, db):
    server = serve([decks.knock()], db=db, engine=True)
    friends, stranger = Friends(server), Visitor(server)
    friends.finish_hand()
    tokens = [friend.post(f"{friend.path}/hands/1/share")["token"] for friend in friends.both]
    hosts, joiners = (f"/api/shared/{token}" for token in tokens)
    first, second = stranger.get(hosts), stranger.get(joiners)
    assert first["steps"][0]["hands"]["you"] == second["steps"][0]["hands"]["friend"]
    assert "North" not in str([first, second]) and "South" not in str([first, second])
    copy = stranger.post(f"{joiners}/practice")
    assert (copy["level"], copy["dealer"]) == ("expert", friends.joiner.view["dealer"])
    assert friends.host.http.delete(joiners).status_code == 404

    friends.host.http.delete("/api/visitor")
    assert stranger.http.get(hosts).status_code == 404
    assert stranger.get(joiners) == second
    assert sql("SELECT token FROM shares") == [(tokens[1],)]
