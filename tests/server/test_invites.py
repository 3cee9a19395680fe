"""Inviting a friend by a link, and joining by it."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from ginrummy.cli import admin
from tests.support.visitors import Friends, Visitor

DAY = 24 * 60 * 60


def test_a_link_shows_the_terms_and_seats_exactly_one_friend(server):
    pair = Friends(server, "classic", house={"target": 250}, join=False, nonce="h")
    host, view = pair.host, pair.host.view
    assert (view["seq"], view["hand"], view["legal"], view["phase"]) == (0, [], [], "invited")
    assert host.stored() == view == host.post(pair.link, {"name": "Other"}, 200)
    assert host.send("stock").json() == {"detail": "Nobody has joined this match yet."}
    assert host.get("/api/visitor/export")["invites"] == [view]

    guests = [Visitor(server) for _ in range(6)]
    offer = guests[0].get(pair.link)
    assert (offer["name"], offer["house"]["target"], offer["full"]) == ("North", 250, False)
    assert (offer["commitment"], offer["match"]) == (view["commitment"], None)
    assert guests[0].http.get(host.path).status_code == 404
    with ThreadPoolExecutor(6) as threads:
        answers = list(threads.map(lambda guest: guest.http.post(pair.link), guests))
    statuses = [answer.status_code for answer in answers]
    assert sorted(statuses) == [200] + [409] * 5
    assert "full" in answers[statuses.index(409)].json()["detail"]

    joiner, seen = guests[statuses.index(200)], answers[statuses.index(200)].json()
    assert (seen["id"], seen["seq"], len(seen["hand"])) == (view["id"], 1, 10)
    assert (seen["commitment"], seen["host"]) == (view["commitment"], "friend")
    assert seen["names"] == {"you": None, "friend": "North"}
    assert joiner.post(pair.link, {"name": "Again"}, 200) == seen
    assert host.post(pair.link, {}, 200)["hand"] == host.stored()["hand"] != seen["hand"]
    assert joiner.get(pair.link) == {**offer, "full": True, "match": view["id"]}


def test_an_invite_that_is_sent_again_makes_one_match(plain_server):
    host = Visitor(plain_server)
    body = {"rules": "standard", "opponent": "friend", **host.post("/api/commitments")}
    view = host.post("/api/matches", body)
    assert view["commitment"] == body["commitment"]
    assert host.post("/api/matches", body) == view
    host.post("/api/matches", {**body, "rules": "oklahoma"}, 422)
    host.post("/api/matches", {**body, "opponent": "computer", "level": "beginner"}, 422)
    [listed] = host.get("/api/friends")["matches"]
    assert (listed["invite"], listed["turn"]) == (view["invite"], False)


def test_an_unused_link_lasts_a_week_unless_it_is_withdrawn_or_its_host_leaves(server, db, sql):
    fresh, old, withdrawn, deleted = (Friends(server, join=False) for _ in range(4))
    played = Friends(server)
    [(expiry,)] = sql(f"SELECT expires_at FROM invites WHERE match = '{old.host.view['id']}'")
    assert expiry - time.time() == pytest.approx(7 * DAY, abs=600)
    sql(f"UPDATE invites SET expires_at = 1 WHERE match = '{old.host.view['id']}'")
    assert withdrawn.host.play("resign")["invite"] is None
    deleted.host.http.delete("/api/visitor")
    for pair in (old, withdrawn, deleted):
        assert "expired" in pair.joiner.post(pair.link, {}, 404)["detail"]
        assert pair.host.get("/api/friends")["matches"] == []

    sql(f"UPDATE devices SET seen_at = seen_at - {6 * DAY}")
    admin.prune(db=db)
    assert sql("SELECT count(*) FROM matches") == [(2,)]
    assert fresh.joiner.post(fresh.link, {}, 200)["names"]["friend"] == "North"
    played.play()


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  two \t words\n", "two words"),
        ("e\u0301" * 24, "é" * 24),
        ("\u202ebackwards", "backwards"),
        ("<b>'\"; --", "<b>'\"; --"),
        ("\u00a0", None),
        ("👩\u200d🦳", "👩\u200d🦳"),
    ],
)
def test_a_name_stays_the_text_that_was_meant(plain_server, typed, kept):
    pair = Friends(plain_server, names=(typed, typed))
    assert pair.joiner.view["names"] == {"you": kept, "friend": kept}


def test_a_bad_name_is_refused_and_takes_no_seat(plain_server):
    pair = Friends(plain_server, join=False)
    for name, cause in (("x" * 25, "at most 24 characters"), ("a\0", "cannot be shown")):
        assert cause in pair.joiner.post(pair.link, {"name": name}, 422)["detail"]
    for name in ("\u200b", "\u3164 \u2800", "\u00ad\u2060\ufe0f", "\u0301"):
        assert "no visible character" in pair.joiner.post(pair.link, {"name": name}, 422)["detail"]
    assert not pair.joiner.get(pair.link)["full"]


def test_the_link_says_when_it_will_work_only_on_this_machine(plain_server):
    pair = Friends(plain_server, join=False)
    path = f"/join?invite={pair.host.view['invite']}"
    local = pair.host.get(f"{pair.link}/link")
    assert (local["url"], local["loopback"]) == (plain_server.url + path, True)
    public = pair.host.get(f"{pair.link}/link?origin=https://gin.example.org")
    assert (public["url"], public["loopback"]) == (f"https://gin.example.org{path}", False)
    assert public["qr"].startswith("data:image/svg+xml") and public["qr"] != local["qr"]
    assert pair.host.http.get(f"{pair.link}/link?origin=javascript:1").status_code == 422
