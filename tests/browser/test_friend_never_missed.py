"""Whatever the screen, a friend who waits is noticed and within reach."""

import pytest
from playwright.sync_api import expect

from tests.support import decks
from tests.support.pages import become, spills, visit
from tests.support.table import PHONE, Table
from tests.support.table_friends import (
    FRIEND_DECKS,
    HIDE_TAB,
    TWO_NETWORKS,
    invite,
    join,
    look_again,
    turn_comes,
)
from tests.support.table_tour import LOOSE
from tests.support.visitors import Friends, Visitor

COUNT_NOTES = """window.notes = 0;
    window.OscillatorNode = class extends OscillatorNode {
        start(at) { notes++; super.start(at); }
    };
"""
SHARE_SHEET = "navigator.share = async (data) => { window.shared = data; }"


def test_the_home_page_opens_the_match_that_waits_unless_a_hand_is_under_way(serve, page):
    server = serve(decks.knock())
    pair = Friends(server)
    theirs = pair.host.view["id"]
    become(page, pair.host)
    assert Table(page, server.url).match() == theirs

    table = Table(page, f"{server.url}/?opponent=computer")
    table.press("pile")
    solo = table.match()
    assert Table(page, server.url).match() == solo != theirs
    table.press("knock", "knock")
    table.says(award="You score 55", awaited_text="South is waiting for you.")
    assert Table(page, server.url).match() == theirs

    table.press("pass")
    assert Table(page, server.url).match() == solo
    table.press("next", "stock")
    table.says(awaited_text="South is to move in your match.")
    table.press("awaited-close", "menu")
    table.says(menu_matches="South Their turn Standard, 0–0")
    pair.look()
    pair.joiner.play("pass")
    look_again(page)
    table.says(
        menu_matches="South Your turn Standard, 0–0", awaited_text="South is waiting for you."
    )


def test_every_other_page_has_the_open_matches(serve, page, axe_violations):
    server = serve(decks.knock())
    visit(page, f"{server.url}/rules")
    expect(page.locator("#friends")).to_be_hidden()
    pair = Friends(server, names=("North", "W" * 24))
    become(page, pair.host)
    for path in ("rules", "strategy", "puzzles", "analysis", "review", "deals", "data", "progress"):
        visit(page, f"{server.url}/{path}")
        page.get_by_role("button", name="A friend is waiting").click()
        expect(page.locator("#friends-list")).to_contain_text("Your turn")
    assert page.title().startswith("● ")
    assert (axe_violations(page), spills(page)) == ([], [])
    page.locator("#friends-list a").click()
    page.wait_for_url(f"**/?match={pair.host.view['id']}")


def test_a_request_for_a_rematch_is_heard_later_and_stays_until_it_is_answered(serve, new_page):
    server = serve(*FRIEND_DECKS)
    host = Table(new_page(), server.url)
    guest = join(new_page(**PHONE), invite(host, "North"), "South", touch=True)
    match = guest.match()
    guest.press("menu", "menu-resign", "confirm-resign")
    host.says(next="Rematch")
    host.phase()
    with guest.page.expect_response("**/api/friends"):
        guest.page.goto(f"{server.url}/?opponent=computer")
    guest.phase()
    host.press("next")
    guest.says(awaited_text="North wants a rematch.")
    for _ in ("the first look", "the second"):
        guest.page.goto(server.url)
        expect(guest["afterword"]).to_contain_text("North wants a rematch.")
        assert guest.match() == match

    guest.phase()
    guest.press("decline-rematch")
    expect(host["afterword"]).to_contain_text("South declined the rematch.")
    host.phase()
    host.press("next")
    expect(guest["decline-rematch"]).to_be_visible()
    host.press("withdraw-rematch")
    expect(guest["afterword"]).to_contain_text("North no longer asks for a rematch.")
    expect(guest["decline-rematch"]).to_be_hidden()


def test_a_hidden_tab_sounds_when_the_friend_joins_and_when_they_move(serve, page):
    def sounds_after(act):
        page.evaluate("notes = 0")
        act()
        page.wait_for_function("() => notes > 0", polling=100)

    server = serve(decks.stacked("Ah 2h 3h 7c 7d 7s 9d Td Jd Kc", LOOSE, "2s", dealer="you"))
    page.add_init_script(COUNT_NOTES)
    table, friend = Table(page, server.url), Visitor(server)
    token = invite(table).partition("=")[2]
    page.evaluate(HIDE_TAB, True)
    sounds_after(lambda: friend.post(f"/api/invites/{token}", {}, 200))
    turn_comes(table, "waiting")
    friend.view = friend.get(f"/api/matches/{table.match()}")
    sounds_after(lambda: friend.play("pass"))


def test_a_nudge_sends_the_matchs_link_by_the_share_sheet_or_shows_it(serve, page):
    server = serve(decks.knock(), public_url="http://gin.example")
    pair = Friends(server)
    link = f"http://gin.example/?match={pair.host.view['id']}"
    become(page, pair.joiner)
    table = Table(page, server.url)
    table.press("nudge")
    expect(table["nudge-link"]).to_have_value(link)
    table.close_dialog()
    page.evaluate(f"() => {{ {SHARE_SHEET} }}")
    table.press("menu", "menu-nudge")
    assert page.wait_for_function("() => window.shared").json_value()["url"] == link
    expect(page.locator("dialog[open]")).to_have_count(0)


@pytest.mark.usefixtures("failed_requests")
def test_other_rules_withdraw_the_earlier_link_and_the_same_rules_do_not(serve, page):
    server = serve()
    table, friend = Table(page, server.url), Visitor(server)
    links = [invite(table)]
    table.choose("level", "friend")
    for rules in ("standard", "oklahoma"):
        if rules == "oklahoma":
            table.choose("rules", rules)
        table.press("invite")
        expect(table["invite-link"]).not_to_have_value(links[-1])
        links.append(table["invite-link"].input_value())
    table.says(invitation_status="The earlier link is withdrawn. Send this one instead.")
    answers = [friend.http.get(f"/api/invites/{link.partition('=')[2]}") for link in links]
    assert [answer.status_code for answer in answers] == [200, 404, 200]


def test_an_invitation_offers_each_network_and_remembers_the_choice(serve, page):
    table = Table(page, serve().url)
    page.route("**/api/addresses?*", lambda route: route.fulfill(json=TWO_NETWORKS))
    link = invite(table)
    assert link.startswith("http://192.168.1.7:8000/join?")
    code = table["invite-code"].get_attribute("src")
    table.press("invite-copy")
    expect(table["invitation-status"]).to_contain_text("Link copied")
    page.get_by_label("This computer’s address").select_option(label="10.8.0.6 (tun0)")
    expect(table["invitation-status"]).not_to_contain_text("Link copied")
    for _ in ("at once", "after a reload"):
        expect(table["invite-link"]).to_have_value(link.replace("192.168.1.7", "10.8.0.6"))
        assert table["invite-code"].get_attribute("src") != code
        page.reload()
