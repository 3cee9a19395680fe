"""A match that was played offline is marked, and no page claims to have checked its deals."""

from playwright.sync_api import expect

from ginrummy import house_rules
from tests.support.journals import played
from tests.support.pages import become, visit
from tests.support.visitors import Visitor


def test_the_history_the_review_and_the_deals_say_where_it_was_dealt(page, serve):
    server = serve()
    you = Visitor(server)
    you.post("/api/offline-matches", played(house_rules(target=1), 3)[0])
    become(page, you)

    visit(page, f"{server.url}/progress")
    listed = page.locator(".history li")
    expect(listed).to_contain_text("Played offline")
    expect(listed).to_contain_text("Dealt on your device")

    listed.get_by_role("link", name="Review").click()
    expect(page.locator("#summary")).to_contain_text("Match played offline")
    expect(page.locator("#deal-check")).to_have_count(0)

    page.get_by_role("link", name="Dealt on your device").click()
    expect(page.locator("#verdict h2")).to_have_text("This hand was dealt on your device")
    expect(page.locator(".checks")).to_have_count(0)
    expect(page.locator("#deck [data-face]")).to_have_count(52)
