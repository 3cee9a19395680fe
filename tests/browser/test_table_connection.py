"""Lost answers, restarts, other tabs, upgrades and the engine's warm-up."""

import pytest
from playwright.sync_api import expect

from tests.support import decks
from tests.support.table import Table
from tests.support.table_bench import first_hand
from tests.support.table_tour import TAKE_FIRST


def own_moves(table):
    return [event["action"] for event in table.view()["events"] if event["who"] == "you"]


@pytest.mark.usefixtures("failed_requests")
def test_play_carries_on_after_the_server_is_killed(serve, page):
    server = serve(TAKE_FIRST)
    table = Table(page, server.url)
    table.press("pile")
    server.kill()
    table.card("Kc").dblclick()
    expect(table["trouble"]).to_contain_text("Connection lost")
    assert table.cards("#pile .card") == ["Kc"]
    server.start()
    assert table.phase() == "draw"
    table.says(trouble="")
    assert own_moves(table) == ["take", "discard"]


@pytest.mark.usefixtures("failed_requests")
def test_a_move_whose_answer_was_lost_is_not_played_twice(sit):
    table = sit(decks.wall())
    table.press("pass")
    table.page.route("**/moves", lambda route: (route.fetch(), route.abort()), times=1)
    table.press("stock")
    assert own_moves(table) == ["pass", "stock"]
    assert sorted(table.cards()) == sorted(table.view()["hand"])


def test_a_second_tab_keeps_up(serve, page):
    server = serve(TAKE_FIRST)
    first = Table(page, server.url)
    second = Table(page.context.new_page(), server.url)
    first.press("pile")
    expect(second.card("8c")).to_be_visible()
    second.discard("Kc")
    first.says(last_turn="Computer drew from the stock and discarded A♣")
    second.choose("level", "beginner")
    second.press("confirm-new")
    first.says(level_name="Beginner")


@pytest.mark.usefixtures("failed_requests")
def test_a_device_that_is_behind_catches_up_when_it_moves(serve, new_page):
    server = serve(TAKE_FIRST)
    first = Table(new_page(), server.url)
    first.press("pile")
    second = Table(new_page(storage_state=first.page.context.storage_state()), server.url)
    first.discard("Kc")
    second.discard("Jd")
    assert second.cards() == first.cards()
    assert own_moves(second) == ["take", "discard"]


def test_the_page_reloads_once_when_the_server_has_newer_scripts(sit):
    def upgraded(route):
        response = route.fetch()
        route.fulfill(response=response, headers={**response.headers, "x-ginrummy-build": "newer"})

    table = sit(TAKE_FIRST)
    table.page.route("**/api/**", upgraded)
    with table.page.expect_event("load"):
        table["pile"].click()
    assert table.phase() == "discard"
    table.page.evaluate("window.reloaded = false")
    table.discard("Kc")
    assert table.page.evaluate("window.reloaded") is False


@pytest.mark.usefixtures("failed_requests")
def test_the_page_says_that_the_engine_is_warming_up(serve, page):
    server = serve(TAKE_FIRST, cold=True)
    table = Table(page, server.url)
    table.choose("level", "expert")
    table["pass"].click()
    expect(table["trouble"]).to_contain_text("The engine is warming up")
    server.warm_up()
    table.says(trouble="", last_turn="Computer passed")


@pytest.mark.usefixtures("failed_requests")
def test_an_unknown_match_leads_to_the_visitors_own(serve, page):
    table = Table(page, f"{serve(TAKE_FIRST).url}/?match=nonsense")
    expect(table["prompt"]).to_contain_text("That match was not found")
    assert len(table.cards()) == 10


def test_the_first_hand_takes_under_150_kb_from_this_host_alone(serve, page):
    server = serve()
    _, loaded = first_hand(page, server.url)
    assert [url for url, _ in loaded if not url.startswith(server.url)] == []
    assert 0 < sum(size for _, size in loaded) < 150_000


def test_the_page_can_be_put_on_a_home_screen(sit):
    page = sit().page
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["display"] == "kStandalone"
    widths = page.evaluate(
        """(icons) => Promise.all(icons.map(async ({url}) => {
            const image = Object.assign(new Image(), {src: url});
            await image.decode();
            return image.naturalWidth;
        }))""",
        manifest["manifest"]["icons"],
    )
    assert {192, 512} <= set(widths)
