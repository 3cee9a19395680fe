"""`ginrummy restore`: everything in the backup comes back, but no seed that may have been shown."""

import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from ginrummy.cli import admin
from ginrummy.cli.errors import UsageError
from ginrummy.rules.verify import verify_match
from tests.support import decks
from tests.support.releases import FIXTURES, read
from tests.support.visitors import Friends, Visitor

LONG = {"target": 500}


def player(server, level="beginner"):
    you = Visitor(server)
    you.start(level=level, house=LONG)
    return you


def commitments(view):
    return {view["commitment"], view.get("next_commitment")}


def test_no_seed_of_a_backup_is_played_after_its_restore(serve, db, tmp_path, request):
    server, backup = serve(db=db), tmp_path / "backup"
    unplayed, first_hand, between, second_hand = solo = [player(server) for _ in range(4)]
    first_hand.play()
    between.finish_hand()
    second_hand.finish_hand()
    second_hand.play("deal")
    invited, playing, over = (Friends(server, house=LONG, join=join) for join in (0, 1, 1))
    playing.play()
    over.host.play("resign", "rematch")
    promised = unplayed.post("/api/commitments")
    everyone = [*solo, invited.host, playing.host, over.host]
    before = [you.stored() for you in everyone]
    progress = [you.get("/api/progress")["records"] for you in solo]

    if "://" in db:
        cluster = request.getfixturevalue("cluster")
        subprocess.run([cluster.programs / "pg_dump", "-Fc", "-f", backup, db], check=True)
    else:
        admin.backup(backup, db)
    first_hand.finish_hand()
    server.kill()
    if "://" in db:
        subprocess.run([cluster.programs / "pg_restore", "--clean", "-d", db, backup], check=True)
        admin.restore(db=db, in_place=True)
    else:
        admin.restore(backup, db)
    server.start()

    assert first_hand.send("deal").status_code == 409
    assert [you.get("/api/progress")["records"] for you in solo] == progress
    for you, old in zip(everyone, before, strict=True):
        you.view = you.stored()
        assert you.view["scores"] == old["scores"]
        stays = {old["commitment"]} if old["result"] or old["winner"] else {None}
        assert commitments(you.view) & commitments(old) <= stays
    assert [you.view["restored"]["hand"] for you in solo] == [1, 1, 2, 2]
    assert second_hand.view["dealer"] == before[3]["dealer"]
    assert between.view["result"] == before[2]["result"]
    unplayed.post("/api/matches", {"rules": "standard", "level": "beginner", **promised}, 422)

    between.play("deal")
    for you in solo:
        you.finish_hand()
        verify_match(you.get(f"{you.path}/export"))
    assert invited.joiner.post(invited.link, {}, 200)["restored"]["hand"] == 1
    playing.look()
    playing.finish_hand()
    verify_match(playing.host.get(f"{playing.host.path}/export"))
    over.look()
    rematch = over.joiner.get(f"/api/matches/{over.joiner.play('rematch')['rematch']}")
    assert rematch["commitment"] == over.host.view["next_commitment"]


def test_a_running_server_plays_no_move_into_a_hand_that_was_dealt_again(serve, cluster):
    db = cluster.new_database()
    you = player(serve([decks.wall()], db=db))
    admin.restore(db=db, in_place=True)
    you.view = you.stored()
    assert you.play() == you.stored()


def test_the_replaced_database_is_kept_and_one_in_use_is_left_alone(serve, tmp_path, capsys):
    server, backup = serve(), tmp_path / "backup.db"
    admin.backup(backup, server.settings.db)
    you = player(server)
    for arguments in ({"file": backup}, {"in_place": True}):
        with pytest.raises(UsageError, match="stop every server"):
            admin.restore(db=server.settings.db, **arguments)
    assert you.stored() == you.view
    server.kill()
    admin.restore(backup, server.settings.db)
    [kept] = server.folder.glob("*.replaced-*[0-9]")
    assert str(kept) in capsys.readouterr().out
    assert Visitor(serve(db=str(kept)), cookies=you.http.cookies).get(you.path) == you.view
    assert Path(server.settings.db).stat().st_mode & 0o077 == 0


def test_a_backup_of_an_old_release_replaces_a_damaged_database(serve, tmp_path):
    db, old = tmp_path / "gin.db", read("1.0.0/visitor.json")
    db.write_text("Not a database. " * 100)
    Path(f"{db}-journal").write_text("From a migration that was killed.")
    admin.restore(FIXTURES / "1.0.0" / "ginrummy.db", str(db))
    you = Visitor(serve(db=str(db)), cookies={"ginrummy": old["cookie"]})
    you.view = you.get("/api/table")["match"]
    assert you.view["restored"] and you.finish_match()["winner"]
    verify_match(you.get(f"{you.path}/export"))


def test_a_restore_that_cannot_be_done_changes_nothing(tmp_path):
    db, whole = tmp_path / "gin.db", (FIXTURES / "1.1.0" / "sqlite.db").read_bytes()
    db.write_bytes(whole)
    (tmp_path / "cut.db").write_bytes(whole[: len(whole) // 2])
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE recipes (name)")
    files = set(tmp_path.iterdir())
    for name, cause in {
        "none": "no backup",
        "cut.db": "malformed",
        "other.db": "not a gin",
    }.items():
        with pytest.raises(UsageError, match=cause):
            admin.restore(tmp_path / name, str(db))
    with pytest.raises(UsageError, match="either the backup's file"):
        admin.restore(db=str(db))
    assert (db.read_bytes(), set(tmp_path.iterdir())) == (whole, files)
