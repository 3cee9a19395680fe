"""The hand calculator, and the page of a visitor's data."""

import json

import pytest
from playwright.sync_api import expect

from ginrummy import parse_cards
from ginrummy.rules.cards import codes
from tests.support.pages import become, faces, refused, spills, visit
from tests.support.servers import Server
from tests.support.visitors import Visitor


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("tools")) as server:
        yield server


@pytest.fixture
def player(page, server):
    """Has a match under way, and the data page open."""
    visitor = Visitor(server)
    visitor.start()
    visitor.play()
    become(page, visitor)
    page.goto(f"{server.url}/data")
    return visitor


def calculate(page, text):
    page.get_by_label("Your cards").fill(text)
    page.keyboard.press("Enter")


def test_the_calculator_melds_a_typed_hand_and_keeps_it_in_the_address(page, server):
    page.goto(f"{server.url}/melds")
    calculate(page, "7♥ 8h, 9H\n10d")
    expect(page.locator("#answer h2")).to_have_text("4 cards, deadwood 10")
    page.reload()
    expect(page.locator("#answer h2")).to_have_text("4 cards, deadwood 10")
    assert (faces(page, ".meld"), faces(page, ".loose")) == (["7h", "8h", "9h"], ["Td"])

    forms = page.locator("#forms code").all_text_contents()
    assert [codes(parse_cards(form)) for form in forms] == [
        ["7h", "8h", "Td"],
        ["As", "Ks", "Qs"],
        ["Qc"],
    ]


def test_the_calculator_picks_the_discard_of_eleven_cards(page, server, axe_violations):
    page.goto(f"{server.url}/melds")
    for example, headings in {
        "Set or run?": ["10 cards, deadwood 14"],
        "A hidden gin": ["Discard 9♣ for gin", "11 cards, deadwood 9"],
        "Eleven cards": ["Discard Q♥ to leave deadwood 7", "11 cards, deadwood 17"],
    }.items():
        page.get_by_role("button", name=example).click()
        expect(page.locator("#answer h2")).to_have_text(headings)
    assert spills(page) == []
    assert axe_violations(page) == []


def test_the_calculator_names_a_bad_card(page, server, console_errors):
    page.goto(f"{server.url}/melds#cards=Ah")
    expect(page.locator("#answer h2")).to_have_text("1 card, deadwood 1")
    for text, named in {"7h 8h 7h": "7h", "7h 11d": "11d"}.items():
        calculate(page, text)
        expect(page.get_by_role("alert")).to_contain_text(named)
        expect(page.locator("#answer")).to_be_empty()
        expect(page.get_by_label("Your cards")).to_have_value(text)
        expect(page.get_by_label("Your cards")).to_have_attribute("aria-invalid", "true")
        refused(console_errors, 422)


def test_a_code_carries_the_matches_to_another_device_once(
    page, new_page, server, player, console_errors, axe_violations
):
    page.clock.install()
    page.get_by_role("button", name="Get a code").click()
    code = page.locator(".transfer-code").inner_text()

    phone = new_page()
    phone.goto(f"{server.url}/data")
    for answer in ("Joined.", "That code is wrong, has expired or has been used."):
        phone.get_by_label("enter the code").fill(code.lower())
        phone.keyboard.press("Enter")
        expect(phone.locator("#claimed")).to_contain_text(answer)
    refused(console_errors, 404)
    assert phone.request.get(f"{server.url}{player.path}").json() == player.stored()

    assert spills(page) == []
    assert axe_violations(page) == []
    page.clock.fast_forward("10:00")
    expect(page.locator("#issued")).to_contain_text("That code has expired")


def test_everything_can_be_downloaded(page, player):
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my data").click()
    matches = json.loads(download.value.path().read_text())["matches"]
    assert [match["view"] for match in matches] == [player.view]


def test_deleting_asks_first_and_then_leaves_nothing(page, server, player, axe_violations):
    page.evaluate("localStorage['ginrummy.deals.x'] = localStorage.unrelated = '{}'")
    delete = page.get_by_role("button", name="Delete my data")
    delete.press("Enter")
    expect(page.get_by_role("button", name="Keep them")).to_be_focused()
    assert axe_violations(page) == []
    page.keyboard.press("Enter")
    expect(delete).to_be_focused()
    assert player.stored() == player.view

    delete.click()
    page.get_by_role("button", name="Delete for good").click()
    expect(page.locator("#deleted")).to_have_text("All your data has been deleted.")
    assert player.http.get(player.path).status_code == 404
    assert page.evaluate("Object.keys(localStorage)") == ["unrelated"]
    assert page.context.cookies() == []

    visit(page, f"{server.url}/progress")
    expect(page.get_by_role("heading", name="No matches yet")).to_be_visible()
