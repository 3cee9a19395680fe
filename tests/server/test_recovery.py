"""The recovery key, and the settings that follow a visitor."""

import re

import pytest

from ginrummy.cli import admin
from ginrummy.server.store.schema import metadata
from tests.support.puzzles import answer_daily, day
from tests.support.servers import Server
from tests.support.visitors import Friends, Visitor

KEY, CLAIM, SETTINGS = (f"/api/visitor/{name}" for name in ("key", "claim", "settings"))


def with_a_key(server):
    you = Visitor(server)
    you.start()
    you.play()
    return you, you.post(KEY)["key"]


def claimed(server, key, status=200):
    device = Visitor(server)
    device.post(CLAIM, {"code": key}, status)
    return device


def save(visitor, settings):
    response = visitor.http.put(SETTINGS, json={"settings": settings})
    assert (response.status_code, response.json()) == (200, {"settings": settings})


def test_a_key_works_again_and_again_however_it_is_typed_and_is_stored_as_a_hash(server, sql):
    you, key = with_a_key(server)
    plain = key.replace("-", "")
    assert re.fullmatch("[A-Z0-9]{24}", plain) and not set(plain) & set("0O1IL2Z5S6G8BUVQ")
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in key)
    spaced = f" {key.replace('-', ' ')}\n"
    for typed in (key, key.lower(), plain, spaced, key.replace("-", "—"), f"\u200b{key}.", wide):
        assert claimed(server, typed).get("/api/table")["match"] == you.view
    you.post(CLAIM, {"code": key}, 200)
    stored = str([sql(f"SELECT * FROM {table}") for table in metadata.tables]).upper()
    assert key not in stored and plain not in stored


def test_a_key_lasts_until_another_is_made_on_any_device_or_the_data_is_deleted(server):
    assert Visitor(server).get(KEY) == {"made_at": None}
    you, first = with_a_key(server)
    second = claimed(server, first).post(KEY)
    assert you.get(KEY) == {"made_at": second["made_at"]}
    assert "key is mistyped" in Visitor(server).post(CLAIM, {"code": first}, 404)["detail"]
    claimed(server, second["key"]).http.delete("/api/visitor")
    claimed(server, second["key"], 404)
    assert you.get(KEY) == {"made_at": None}


def test_two_visitors_who_are_joined_keep_both_keys_and_the_settings_of_both(server):
    (phone, phones), (laptop, laptops) = with_a_key(server), with_a_key(server)
    save(phone, {"felt": "blue", "name": "North"})
    save(laptop, {"felt": "wine", "sound": False})
    phone.post(CLAIM, {"code": laptops}, 200)
    for key in (phones, laptops):
        device = claimed(server, key)
        assert len(device.get("/api/matches")["matches"]) == 2
        assert device.get(SETTINGS)["settings"] == {"felt": "wine", "name": "North", "sound": False}


def test_a_key_gives_back_a_seat_at_a_full_table(server):
    pair = Friends(server)
    device = claimed(server, pair.joiner.post(KEY)["key"])
    assert device.post(pair.link, {}, 200) == pair.joiner.view


def test_the_hourly_pruning_spares_a_key_and_settings(server, db, sql):
    keyed, choosy, idle = (Visitor(server) for _ in range(3))
    key = keyed.post(KEY)["key"]
    save(choosy, {"name": "North"})
    idle.start()
    sql("UPDATE devices SET seen_at = 1")
    admin.prune(db=db)
    assert sql("SELECT count(*) FROM devices") == [(2,)]
    claimed(server, key)
    assert choosy.get(SETTINGS) == {"settings": {"name": "North"}}


def test_settings_come_back_as_they_were_put_for_their_visitor_alone(server):
    you, key = with_a_key(server)
    assert you.get(SETTINGS) == Visitor(server).get(SETTINGS) == {"settings": {}}
    device = claimed(server, key)
    for putting, settings in ((you, {"a": [1, None], "name": "\0<é🂡>'"}), (device, {"b": 2.5})):
        save(putting, settings)
        assert you.get(SETTINGS) == device.get(SETTINGS) == {"settings": settings}
    assert Visitor(server).get(SETTINGS) == {"settings": {}}
    you.http.delete("/api/visitor")
    assert device.get(SETTINGS) == {"settings": {}}


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("[]", "settings: "),
        ('{"a": "%s"}' % ("x" * 4096), "at most 4096 bytes"),
        ('{"a": NaN}', "JSON lacks"),
        ('{"a": "\\ud800"}', "JSON lacks"),
        ('{"a": %s}' % ("[" * 300 + "]" * 300), "nested too deeply"),
    ],
    ids=["list", "large", "nan", "surrogate", "deep"],
)
def test_bad_settings_are_refused_and_the_old_ones_stay(plain_server, settings, cause):
    you = Visitor(plain_server, headers={"Content-Type": "application/json"})
    save(you, {"felt": "wine"})
    response = you.http.put(SETTINGS, content=f'{{"settings": {settings}}}')
    assert (response.status_code, cause in response.json()["detail"]) == (422, True)
    assert you.get(SETTINGS) == {"settings": {"felt": "wine"}}


def test_the_download_has_the_settings_the_rating_the_leaks_and_the_streak(tmp_path):
    with Server(tmp_path, engine=True) as server:
        you = Visitor(server)
        save(you, {"name": "North"})
        for ago in (2, 3):
            answer_daily(you, ago)
        for _ in range(4):
            you.start(house={"target": 200})
            you.finish_match()
        download = you.get(f"/api/visitor/export?date={day(2)}")
        progress = you.get("/api/progress")
    assert (download["settings"], download["streak"], download["pending"]) == (
        {"name": "North"},
        2,
        0,
    )
    for key in ("rating", "ratings", "leaks"):
        assert download[key] == progress[key] and download[key]
