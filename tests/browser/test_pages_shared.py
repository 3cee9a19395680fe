"""Sharing a hand, between two browsers."""

import re

from playwright.sync_api import expect

from tests.support import decks
from tests.support.pages import SMALL_PHONE, become, faces, spills, visit
from tests.support.table import Table
from tests.support.visitors import Visitor


def test_a_shared_deal_is_played_before_it_is_shown_and_then_compared(
    serve, new_page, axe_violations, failed_requests
):
    server, page, guest = serve(decks.gin(), engine=True), new_page(), new_page(SMALL_PHONE)
    owner = Visitor(server)
    dealt = owner.start()
    owner.play("pass", "stock", "discard Td")
    result = owner.finish_hand()["result"]
    theirs = result["points"] * (1 if result["winner"] == "you" else -1)
    become(page, owner)
    visit(page, f"{server.url}/review")
    page.get_by_role("button", name="Share this hand").click()
    expect(page.get_by_label("The link")).to_have_value(re.compile("/shared"))
    link = page.get_by_label("The link").input_value()
    expect(page.locator("#sharing")).to_contain_text("This link will not work on another device")
    assert axe_violations(page) == []

    own = Table(guest, server.url).match()
    visit(guest, link)
    assert sorted(faces(guest, "main")) == sorted(dealt["hand"])
    assert spills(guest) == []
    assert axe_violations(guest) == []
    guest.get_by_role("button", name="Play this deal yourself").press("Enter")
    expect(guest).to_have_url(re.compile(r"/\?match="))
    table = Table(guest, guest.url)
    table.press("pile", "knock")
    expect(guest.get_by_role("link", name="Back to your match")).to_have_attribute(
        "href", f"/?match={own}"
    )
    guest.get_by_role("button", name="Compare the results").press("Enter")
    expect(guest.locator("#comparison h2")).to_have_text(f"You did {92 - theirs} points better")
    expect(guest.locator("#comparison tbody td").first).to_have_text("Won by gin")
    assert spills(guest) == []
    assert axe_violations(guest) == []
    back = guest.get_by_role("link", name="Back to the table")
    expect(back).to_have_attribute("href", f"/?match={own}")
    guest.evaluate("sessionStorage.removeItem('ginrummy.table'); localStorage.clear()")
    visit(guest, link)
    guest.get_by_role("link", name="Review theirs").press("Enter")
    expect(guest.locator("#notes h2")).to_contain_text("Blunder")
    expect(guest.locator("#notes dt").first).to_have_text("They chose")
    guest.locator("[data-card='7c']").press("Enter")
    expect(guest.locator("#notes h2.move-verdict")).to_be_visible()

    visit(page, f"{server.url}/data")
    page.get_by_role("button", name="Withdraw").click()
    expect(page.locator("#shares")).to_contain_text("The link has been withdrawn.")
    visit(guest, link)
    expect(guest.get_by_role("heading", name="This hand is not shared")).to_be_visible()
    guest.get_by_role("link", name="Play a hand").press("Enter")
    guest.wait_for_url(f"**/?match={own}")
