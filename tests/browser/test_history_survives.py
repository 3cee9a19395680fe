"""A history, its settings and a seat, through lost cookies, cleared storage and new devices."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support import decks
from tests.support.pages import become, spills, visit
from tests.support.servers import wait_until
from tests.support.table import PHONE, Table
from tests.support.table_friends import FRIEND_DECKS, invite, join
from tests.support.table_tour import TAKE_FIRST
from tests.support.visitors import BROWSER, Friends, Visitor

AS_HOME_SCREEN_APP = """
    navigator.standalone = true;
    navigator.canShare = () => true;
    window.shared = [];
    navigator.share = async ({files: [file]}) => {
        if (window.lateTaps-- > 0) throw new DOMException("", "NotAllowedError");
        shared.push([file.name, await file.text()]);
    };
"""
AS_IN_FIREFOX_WITHOUT_COOKIES = "BroadcastChannel = function () { throw new DOMException(); };"


def kept(page, url):
    return page.request.get(f"{url}/api/visitor/settings").json()["settings"]


def make_key(page, url):
    page.goto(f"{url}/data")
    page.get_by_role("button", name="Make my key").click()
    expect(page.locator("#key")).to_have_value(re.compile("-"))
    return page.locator("#key").input_value()


def enter(page, key):
    page.locator("#code").fill(key.lower())
    page.keyboard.press("Enter")


def delete_everything(page, url):
    page.goto(f"{url}/data")
    page.get_by_role("button", name="Delete my data").click()
    page.get_by_role("button", name="Delete for good").click()
    expect(page.locator("#deleted")).to_have_text("All your data has been deleted.")


def test_a_load_without_the_cookie_and_a_deletion_on_another_port_lose_nothing(
    serve, page, tmp_path
):
    server, other = serve(TAKE_FIRST), serve(db=str(tmp_path / "other.db"))
    table, context = Table(page, server.url), page.context
    table.press("pile")
    match, withheld = table.match(), context.cookies()
    page.goto("about:blank")  # so that no late answer renews a cookie
    context.clear_cookies()
    assert Table(page, server.url).match() != match
    page.goto("about:blank")
    given = context.cookies()
    context.clear_cookies()
    context.add_cookies(withheld + given)  # the later of two with one name overwrites the other
    assert Table(page, server.url).match() == match

    there = Table(page, other.url)
    there.press("pile")
    deleted = there.match()
    delete_everything(page, other.url)
    assert Table(page, server.url).match() == match
    assert page.request.get(f"{other.url}/api/matches/{deleted}").status == 404


def test_a_key_brings_the_match_the_settings_the_rules_and_the_name_to_a_new_phone(
    serve, new_page, axe_violations
):
    server = serve(TAKE_FIRST, listening=("192.168.1.7", 8000))
    laptop = Table(new_page(), server.url)
    laptop.set("Wine")
    laptop.edit_rules("classic", target="250")
    laptop.press("own-play", "pile")
    match = laptop.match()
    invite(laptop, "North")
    wait_until(lambda: "name" in kept(laptop.page, server.url))
    key = make_key(laptop.page, server.url)
    laptop.page.reload()
    expect(laptop["key"]).to_have_value(key)
    expect(laptop["key-place"]).to_have_text("Enter it at http://192.168.1.7:8000/data")
    expect(laptop["key-code"]).to_be_visible()
    with laptop.page.expect_download() as download:
        laptop["save-key"].click()
    assert key in download.value.path().read_text()
    assert (axe_violations(laptop.page), spills(laptop.page)) == ([], [])
    laptop.page.emulate_media(media="print")
    assert laptop.page.locator("body").inner_text() == laptop["key-card"].inner_text()

    phone = Table(new_page(**PHONE), server.url, touch=True)
    phone.set("Blue")
    wait_until(lambda: kept(phone.page, server.url))
    phone.page.goto(f"{server.url}/data#key={key}")
    expect(phone["code"]).to_have_value(key)
    assert (phone.page.url, kept(phone.page, server.url)) == (
        f"{server.url}/data",
        {"felt": "blue"},
    )
    phone.page.get_by_role("button", name="Use it here").tap()
    expect(phone["key-elsewhere"]).to_contain_text("still works")
    phone.page.get_by_role("link", name="Back to the table").press("Enter")
    phone.page.wait_for_url(f"**/?match={match}")

    for _ in ("after joining", "after the storage was cleared"):
        expect(phone.page.locator("html")).to_have_attribute("data-felt", "wine")
        phone.phase()
        phone.edit_rules()
        expect(phone.term("target")).to_have_value("250")
        phone.close_dialog()
        phone.choose("level", "friend")
        expect(phone["friend-name"]).to_have_value("North")
        phone.page.evaluate("localStorage.clear()")
        phone.page.reload()


@pytest.mark.usefixtures("failed_requests")
def test_a_deleted_key_is_no_longer_said_to_be_copied(serve, page):
    make_key(page, serve().url)
    page.locator("#copy-key").press("Enter")
    expect(page.locator("#key-message")).to_have_text("Copied.")
    page.get_by_role("button", name="Delete my data").press("Enter")
    page.get_by_role("button", name="Delete for good").press("Enter")
    expect(page.locator("#key-message")).to_be_empty()


@pytest.mark.usefixtures("failed_requests")
def test_a_setting_changed_offline_is_sent_later_and_a_deleted_one_is_not(serve, new_page):
    server = serve(TAKE_FIRST)
    table = Table(new_page(), server.url)
    table.set("Blue")
    wait_until(lambda: kept(table.page, server.url))
    server.kill()
    table.set("Wine")
    table.page.goto("about:blank")
    server.start()
    table.page.goto(f"{server.url}/rules")
    wait_until(lambda: kept(table.page, server.url) == {"felt": "wine"})

    elsewhere = new_page()
    elsewhere.context.add_cookies(table.page.context.cookies())
    table.page.wait_for_function("() => localStorage['ginrummy.unsent'] === '{}'")
    delete_everything(elsewhere, server.url)
    table.page.reload()
    table.page.evaluate("async () => (await import('/static/common/remembered.js')).synced()")
    assert kept(table.page, server.url) == {}
    table = Table(table.page, server.url)
    table.set("Sound")
    assert wait_until(lambda: kept(table.page, server.url)) == {"sound": False}


def test_the_key_is_offered_once_on_joining_and_once_after_a_match(serve, new_page):
    host = Table(new_page(), serve(*FRIEND_DECKS).url)
    guest = join(new_page(), invite(host))
    expect(guest["key-offer"]).to_be_visible()
    wait_until(lambda: kept(guest.page, guest.url))
    guest.page.reload()
    expect(guest["guide-offer"]).to_be_visible()
    guest.phase()
    guest.press("menu", "menu-resign", "confirm-resign")
    expect(guest["key-offer"]).to_be_visible()
    wait_until(lambda: kept(guest.page, guest.url)["keyOfferedAt"] == ["friend", "match"])
    asked = []
    guest.page.on("request", lambda request: asked.append(request.url))
    guest.page.reload()
    guest.says(next="Rematch")
    guest.phase()
    guest.page.evaluate("async () => (await import('/static/common/remembered.js')).synced()")
    assert f"{guest.url}/api/visitor/key" not in asked and not guest["key-offer"].is_visible()

    host.phase()
    host.page.get_by_role("link", name="Get my key").press("Enter")
    expect(host["key"]).to_have_value(re.compile("-"))


@pytest.mark.usefixtures("failed_requests")
def test_a_full_table_and_a_missing_match_take_a_key_and_deal_nothing(
    serve, new_page, axe_violations
):
    server = serve()
    pair = Friends(server, join=False)
    link = f"{server.url}/join?invite={pair.host.view['invite']}"
    view = pair.joiner.post(pair.link, {}, 200)
    key = pair.joiner.post("/api/visitor/key")["key"]
    for url, title in {
        link: "This table is full",
        f"{server.url}/?match={view['id']}": "That match was not found",
    }.items():
        page = new_page()
        page.goto(url)
        expect(page.locator("#content h2")).to_have_text(title)
        assert page.context.cookies() == []
        assert (axe_violations(page), spills(page)) == ([], [])
        enter(page, key[:-1])
        expect(page.locator("#claimed")).to_contain_text("That key is mistyped")
        enter(page, Visitor(server).post("/api/visitor/key")["key"])
        expect(page.locator("#claimed")).to_contain_text("still out of reach")
        enter(page, key)
        page.wait_for_url(f"**/?match={view['id']}")
        assert sorted(Table(page).cards()) == sorted(view["hand"])


@pytest.mark.usefixtures("failed_requests")
def test_with_cookies_blocked_join_says_so_and_leaves_the_seat_free(serve, page):
    def forgetting(route):
        sent = route.request
        response = Visitor(server, headers=BROWSER).http.request(
            sent.method, sent.url, json=sent.post_data_json
        )
        route.fulfill(status=response.status_code, json=response.json())

    server = serve()
    pair = Friends(server, join=False)
    page.route("**/api/**", forgetting)
    page.goto(f"{server.url}/join?invite={pair.host.view['invite']}")
    page.locator("#join").click()
    expect(page.get_by_role("alert")).to_contain_text("Allow cookies for this site")
    assert not pair.host.get(pair.link)["full"]

    page.goto(f"{server.url}/data")
    page.get_by_role("button", name="Make my key").click()
    enter(page, f"My key: {pair.host.post('/api/visitor/key')['key']}")
    for message in ("#key-message", "#claimed"):
        expect(page.locator(message)).to_contain_text("Allow cookies for this site")

    page.add_init_script(AS_IN_FIREFOX_WITHOUT_COOKIES)
    table = Table(page, server.url)
    table.press("pile")
    expect(table["prompt"]).to_contain_text("Allow cookies for this site")

    page.unroute_all(behavior="wait")
    page.goto(f"{server.url}/join?invite={pair.host.view['invite']}")
    page.locator("#join").click()
    page.wait_for_url("**/?match=*")


def test_a_home_screen_app_saves_files_by_the_share_sheet(serve, page):
    server, downloads = serve(decks.gin()), []
    you = Visitor(server)
    you.start()
    you.play("take", "knock Kc")
    become(page, you)
    page.add_init_script(AS_HOME_SCREEN_APP)
    page.on("download", lambda download: downloads.append(download))

    def shared():
        return page.wait_for_function("() => shared.pop()").json_value()

    key = make_key(page, server.url)
    page.locator("#save-key").click()
    assert key in shared()[1]
    page.evaluate("window.lateTaps = 1")
    page.get_by_role("link", name="Download my data").click()
    page.get_by_role("button", name="Save it").click()
    name, text = shared()
    assert (name, json.loads(text)["matches"][0]["view"]) == ("ginrummy-data.json", you.view)
    visit(page, f"{server.url}/progress")
    page.get_by_role("link", name="Export").click()
    assert json.loads(shared()[1]) == you.get(f"{you.path}/export")
    assert downloads == []
