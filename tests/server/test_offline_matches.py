"""A match that was played on a device joins the history once, and counts like any other."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime
from itertools import count
from random import Random

import pytest

from ginrummy import STANDARD, house_rules
from ginrummy.cli.verify import verify
from ginrummy.players.levels import player
from ginrummy.rules.shuffle import Deal
from ginrummy.rules.verify import VerifyError, verify_match
from ginrummy.server.errors import TooLarge
from ginrummy.server.http.guard import JOURNAL_PATH, MAX_JOURNAL_BYTES
from ginrummy.server.services import offline, restoring
from ginrummy.server.store.database import Database
from ginrummy.table import log, notation
from ginrummy.table.shapes import timestamp
from tests.support.decks import Stacked
from tests.support.journals import NOON, played
from tests.support.releases import read
from tests.support.servers import wait_until
from tests.support.visitors import BROWSER, Visitor

RELEASED = read("1.2.0/journal.json")
SHORT, _ = played(house_rules(target=20), 3)
_IDS = count(1)
# All that may tell a match that was played offline from its twin.
UNLIKE = {"offline", "note", "id", "latest", "match", "token", "url", "next_commitment"}


def fresh(journal=SHORT, **changes):
    return {**journal, "id": f"{next(_IDS):020x}", **changes}


def send(you, journal, status=201):
    answer = you.post(JOURNAL_PATH, journal, status)
    if status < 300:
        assert answer == {"id": journal["id"]}
        you.view = you.get(f"/api/matches/{journal['id']}")
    return answer


def alike(answer):
    if isinstance(answer, dict):
        kept = (key for key in answer if key not in UNLIKE and key.split("_")[-1] != "at")
        return {key: alike(answer[key]) for key in kept}
    return list(map(alike, answer)) if isinstance(answer, list) else answer


def stacked(journal):
    return [
        Stacked(Deal(notation.read_cards(hand["deck"]), journal["dealer"]), ())
        for hand in journal["hands"]
    ]


def servers_computer(level, view):
    """Seeded by the view, as a test server's is."""
    made = sum(action.seat == view.seat for action in view.history)
    return player(level)(view, Random(f"{view.hand}{made}"))


def play_online(you, journal):
    you.start("custom", house=journal["terms"], level=journal["level"])
    for number, hand in enumerate(journal["hands"]):
        if number:
            you.play("deal")
        for entry in hand["log"][1:]:
            if len(you.view["events"]) in hand["hints"]:
                you.get(f"{you.path}/hint")
            if entry == log.TAKEBACK:
                you.take_back()
            else:
                you.play(str(notation.read_moves(entry)[0]))


def everything(you):
    hand = f"{you.path}/hands/1"
    parts = ["", "/sheet", "/export", "/result", "/review", "/summary", "/hands/1/review"]
    paths = [you.path + part for part in parts] + [
        f"/api/{path}"
        for path in ("matches", "progress", "best-hand", "table", "puzzles/next?source=mistake")
    ]
    answers = {path.removeprefix(you.path): you.get(path) for path in paths}
    answers["shared"] = you.get(f"/api/shared/{you.post(f'{hand}/share')['token']}")
    answers["practice"] = you.post(f"{hand}/practice", {"step": 2})
    return answers | {"download": you.get("/api/visitor/export")}


def test_it_counts_exactly_as_the_same_play_on_the_server(serve):
    journal, _ = played(house_rules(target=45), 5, 0.08, servers_computer)
    server = serve(stacked(journal), engine=True)
    online, device = Visitor(server), Visitor(server)
    play_online(online, journal)
    send(device, journal)
    there, here = everything(online), everything(device)
    for name, answer in there.items():
        assert alike(here[name]) == alike(answer), name

    assert {aid["kind"] for aid in here["download"]["matches"][0]["aids"]} == {"hint", "takeback"}
    assert here["/api/progress"]["rating"]
    assert here["/api/progress"]["records"][0]["won_with_help"] == 1
    assert here["/api/puzzles/next?source=mistake"]
    for answers, marked in ((here, True), (there, False)):
        places = answers[""], answers["/summary"], answers["/api/matches"]["matches"][0]
        assert [place["offline"] for place in places] == [marked] * 3
        assert answers["/export"].get("offline", False) is marked
    assert not here["practice"]["offline"]
    assert server.log == ""


def test_it_is_kept_once_survives_a_restore_and_is_deleted(serve, db, sql):
    server = serve(db=db, cold=True)  # it needs no engine
    you, other = Visitor(server), Visitor(server)
    you.post("/api/commitments")  # for a cookie
    with ThreadPoolExecutor(4) as tabs:
        sent = tabs.map(lambda _: you.http.post(JOURNAL_PATH, json=RELEASED), range(4))
        assert sorted(answer.status_code for answer in sent) == [200, 200, 200, 201]
    send(you, RELEASED, 200)
    assert sql("SELECT matches, hands FROM tallies") == [(1, len(RELEASED["hands"]))]
    assert "someone else's" in send(other, RELEASED, 409)["detail"]
    assert "different match" in send(you, {**SHORT, "id": RELEASED["id"]}, 409)["detail"]
    assert "different match" in send(you, {**SHORT, "id": you.start()["id"]}, 409)["detail"]

    send(you, RELEASED, 200)
    before = you.view, you.get(f"{you.path}/export")
    with closing(Database(db)) as restored:
        restoring.reseed(restored)
    assert (you.stored(), you.get(f"{you.path}/export")) == before

    assert you.http.delete("/api/visitor").status_code == 200
    wait_until(lambda: sql("SELECT count(*) FROM matches") == [(0,)])
    send(other, {**RELEASED, "level": "advanced"})
    assert other.view["level"] == "advanced"  # and not the deleted match, from memory


def test_the_journal_of_release_1_2_0_opens(plain_server):
    you = Visitor(plain_server)
    send(you, fresh(RELEASED))
    assert (you.view["seq"], you.view["takebacks"], you.view["hand_number"]) == (66, 4, 4)
    assert you.view["settlement"] == {"you": 0, "computer": 833}
    assert you.view["hinted"]
    assert you.view["house"] == RELEASED["terms"]


def test_it_displaces_no_match_in_progress_on_any_device(plain_server):
    phone, laptop = Visitor(plain_server), Visitor(plain_server)
    laptop.start(house={"target": 1})
    laptop.play()
    phone.post("/api/visitor/claim", {"code": laptop.post("/api/visitor/code")["code"]}, 200)
    send(phone, fresh(played_at=time.time()))
    assert phone.get("/api/table")["match"]["id"] == laptop.view["id"]

    laptop.finish_match()
    send(phone, fresh(level="advanced"))  # played long before
    for device in (phone, laptop):
        table = device.get("/api/table")
        assert (table["match"], table["latest"]) == (None, phone.view["id"])
        assert (table["last"]["level"], table["last"]["house"]["target"]) == ("advanced", 20)


def test_plausible_times_are_kept_and_others_become_now(plain_server):
    you, began = Visitor(plain_server), int(time.time())
    later, earlier = fresh(started_at=NOON + 5), fresh(started_at=NOON)
    wrong = [fresh(started_at=at, played_at=at) for at in (0, -1.5, began + 9000, 10**400)]
    for journal in (later, earlier, *wrong):
        send(you, journal)
    listed = you.get("/api/matches")["matches"]
    assert [match["id"] for match in listed] == [j["id"] for j in (*wrong[::-1], later, earlier)]
    assert listed[-1]["started_at"] == timestamp(NOON)
    for match in listed[:4]:
        assert began <= datetime.fromisoformat(match["started_at"]).timestamp() <= time.time()


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (fresh(level="grandmaster"), 422, "Unknown level 'grandmaster': choose from beginner"),
        (fresh(RELEASED, hands=RELEASED["hands"][:1]), 422, "not finished"),
        (fresh(dealer=1 - SHORT["dealer"]), 422, "of hand 1 cannot be played"),
        (fresh(format=2), 422, "newer release"),
        (fresh(terms={"target": json.loads("[" * 50 + "]" * 50)}), 422, "nested too deeply"),
        ([], 422, "not the record of a match"),
        (b"", 422, "not valid JSON"),
        (b"[" * 100_000, 422, "not valid JSON"),
        (b"\xff{}", 422, "not valid JSON"),
        (b" " * (MAX_JOURNAL_BYTES + 1), 413, f"at most {MAX_JOURNAL_BYTES} bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause_and_stores_nothing(plain_server, body, status, cause):
    you, text = Visitor(plain_server), body if isinstance(body, bytes) else json.dumps(body)
    you.post("/api/commitments")
    answer = you.http.post(JOURNAL_PATH, content=text, headers={"Content-Type": "application/json"})
    assert (answer.status_code, cause in answer.json()["detail"]) == (status, True), answer.text
    assert you.get("/api/matches")["matches"] == []


@pytest.mark.parametrize(("limit", "cause"), [("MOST_HANDS", "2 hands"), ("MOST_MOVES", "2 moves")])
def test_the_work_is_bounded(monkeypatch, limit, cause):
    monkeypatch.setattr(offline, limit, 2)
    with pytest.raises(TooLarge, match=f"at most {cause}"):
        offline.check(json.dumps(RELEASED).encode())


def test_hollywood_to_500_with_every_takeback_fits(plain_server):
    journal, tables = played(house_rules("hollywood", target=500), 4, helped=0.45)
    assert tables[-1].takebacks == 1000
    assert len(json.dumps(journal)) < MAX_JOURNAL_BYTES / 2
    you = Visitor(plain_server)
    send(you, fresh(journal))
    assert you.view["seq"] == tables[-1].seq


def test_it_needs_a_cookie_and_spends_the_rate_of_new_matches(serve):
    server = serve(match_rate=1, limit_loopback=True)
    assert "needs a cookie" in send(Visitor(server, headers=BROWSER), fresh(), 403)["detail"]
    you = Visitor(server)
    you.start()
    assert "Too many new matches" in send(you, fresh(), 429)["detail"]


def test_verify_checks_the_play_and_claims_no_deal(plain_server, tmp_path, capsys):
    def verdict(document):
        (tmp_path / "file.json").write_text(json.dumps(document))
        verify(tmp_path / "file.json")
        return capsys.readouterr().out

    you = Visitor(plain_server)
    send(you, fresh(played(STANDARD, 6)[0]))
    export = you.get(f"{you.path}/export")
    assert "dealt on the player's device" in export["note"]
    for said in map(verdict, (export, you.get("/api/visitor/export"))):
        assert "dealt on the player's device, so no deal was checked" in said
        assert "commitment" not in said
    you.start()
    you.finish_hand()
    online, _, offline_line = verdict(you.get("/api/visitor/export")).splitlines()
    assert online.startswith("Verified, of the matches played online: every deal")
    assert offline_line.startswith("Played offline: 1 match, ")

    first, *rest = export["hands"]
    for changes, cause in [
        ({"offline": False}, "seed is null, not text"),
        ({"version": 2}, "version 2 has no term"),
        ({"note": "Checked."}, "note is"),
        ({"hands": [{**first, "seed": "5" * 64}, *rest]}, "seed must be null"),
        ({"hands": [{**first, "deck": first["deck"][1:]}, *rest]}, "not the 52 cards"),
        ({"hands": [{**first, "deck": first["deck"][::-1]}, *rest]}, "hand 1: move"),
        ({"hands": [{**first, "dealer": "friend"}, *rest]}, 'not "you" or "computer"'),
    ]:
        with pytest.raises(VerifyError, match=cause):
            verify_match(export | changes)
