"""The page tells a server that was restored from one that cheats."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ginrummy.cli import admin
from tests.support.reviews import deal_check_is
from tests.support.table import Table
from tests.support.table_friends import invite, join

pytestmark = pytest.mark.usefixtures("failed_requests")
RESTORED = "The server was restored from a backup. Any hand in play has been dealt again."


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def table(server, page):
    table = Table(page, server.url)
    table.edit_rules(target="500")
    table.press("own-play")
    return table


def play_a_hand(table, status):
    table.skip_to_the_end(table.match())
    deal_check_is(table, status)


@pytest.mark.parametrize("hands_before", [0, 1], ids=["in mid-hand", "between hands"])
def test_after_a_restore_the_page_says_so_and_blames_nobody(table, server, tmp_path, hands_before):
    if hands_before:
        play_a_hand(table, "passed")
    admin.backup(tmp_path / "backup.db", server.settings.db)
    for _ in range(2):
        play_a_hand(table, "passed")
        table.press("next")
    server.kill()
    admin.restore(tmp_path / "backup.db", server.settings.db)
    server.start()

    table.page.evaluate("dispatchEvent(new Event('focus'))")
    table.says(**{"afterword" if hands_before else "prompt": RESTORED})
    assert table.view()["hand_number"] == 1
    if hands_before:
        deal_check_is(table, "passed")
        table.press("next")
    assert sorted(table.cards()) == sorted(table.view()["hand"])
    for _ in range(3 - hands_before):  # each that had been dealt before
        play_a_hand(table, "restored")
        table.press("next")
    play_a_hand(table, "passed")
    table.page.goto(f"{server.url}/deals?hand={hands_before + 1}")
    expect(table["verdict"].locator("h2")).to_have_text(
        "This hand was dealt afresh after a restore"
    )


def test_a_backup_that_was_only_copied_back_is_noticed_too(table, server, tmp_path):
    play_a_hand(table, "passed")
    admin.backup(tmp_path / "backup.db", server.settings.db)
    table.press("next")
    play_a_hand(table, "passed")
    server.kill()
    for ending in ("-wal", "-shm"):
        Path(server.settings.db + ending).unlink()
    shutil.copy(tmp_path / "backup.db", server.settings.db)
    server.start()

    table.press("next")
    expect(table["afterword"]).to_contain_text("The server has gone back in this match")
    table.phase()
    table.press("next")
    play_a_hand(table, "restored")


def test_a_restore_that_is_claimed_in_answer_to_a_move_excuses_nothing(table):
    def claim_a_restore(route):
        answer = route.fetch().json()
        view = answer.get("match", answer)
        view.update(restored={"at": "2030-01-01T00:00:00Z", "hand": 1})
        if view.get("result"):
            view["result"]["proof"]["nonce"] = "chosen-by-the-server"
        route.fulfill(json=answer)

    table.press("pass" if table.phase() == "offer" else "stock")
    table.page.route(f"**/api/matches/{table.match()}{{,/moves}}", claim_a_restore)
    if table.phase() == "discard":
        table.discard(table.drawn())
    else:
        table.press("stock")
    play_a_hand(table, "failed")
    table.page.unroute_all(behavior="ignoreErrors")


def test_a_deal_that_was_refused_under_the_claim_of_a_restore_is_never_called_checked(table):
    play_a_hand(table, "passed")
    claim = {**table.view(), "restored": {"at": "2030-01-01T00:00:00Z", "hand": 1}}
    table.page.route("**/moves", lambda route: route.fulfill(status=409, json=claim), times=1)
    path = f"**/api/matches/{table.match()}"
    table.page.route(path, lambda route: route.fulfill(json=claim), times=1)
    table.press("next")
    table.says(afterword=RESTORED)
    table.phase()
    table.press("next")
    play_a_hand(table, "restored")


def test_a_restore_to_before_the_friend_joined_leads_back_to_the_invitation(
    table, server, new_page, tmp_path
):
    link = invite(table)
    admin.backup(tmp_path / "backup.db", server.settings.db)
    guest = join(new_page(), link)
    expect(table["hand"].locator("[data-card]")).to_have_count(10)
    server.kill()
    admin.restore(tmp_path / "backup.db", server.settings.db)
    server.start()
    expect(table["invitation-status"]).to_contain_text("Your friend must join again")
    expect(guest["prompt"]).to_contain_text("your friend’s link may open it again")
    assert join(guest.page, link).match() == table.match()
