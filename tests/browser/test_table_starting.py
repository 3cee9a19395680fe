"""No way of starting a match leaves one in progress unasked, however stale the tab."""

import json
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.support import decks
from tests.support.table import Table

CHOICES = ("rules", "level")


def dealt(page):
    """The matches that the page asks for from now on."""
    asked = []

    def note(request):
        if request.method == "POST" and request.url.endswith("/api/matches"):
            asked.append(" ".join(request.post_data_json[key] for key in CHOICES))

    page.on("request", note)
    return asked


@pytest.mark.usefixtures("failed_requests")
def test_a_stale_result_asks_before_leaving_the_match_on_another_device(serve, new_page):
    server = serve(decks.gin())
    stale = Table(new_page(), server.url)
    stale.edit_rules(target="50")
    stale.press("own-play", "pile", "knock")
    other = Table(new_page(storage_state=stale.page.context.storage_state()), server.url)
    other.choose("level", "advanced")
    other.press("pile")
    asked = dealt(stale.page)

    for way in (
        lambda: stale.press("open-summary", "summary-again"),
        lambda: stale.press("new-match"),
        lambda: stale.choose("rules", "oklahoma"),
        lambda: stale.choose("level", "beginner"),
        lambda: (stale.edit_rules(target="60"), stale.press("own-play")),
    ):
        way()
        expect(stale["confirm-dialog"]).to_be_visible()
        expect(stale["confirm-text"]).to_contain_text("in progress against Gus (Advanced), at 0–0")
        stale.page.keyboard.press("Escape")
    stale.press("next", "keep-playing")
    assert (stale.match(), stale.cards(), asked) == (other.match(), other.cards(), [])

    # Now the tab shows a match under way, which has ended elsewhere. Nothing is left.
    other.press("knock")
    stale.page.evaluate("for (const _ of 'ab') document.getElementById('new-match').click()")
    assert stale.phase() == "offer"
    assert asked == ["custom advanced"]

    # Without the server's word, it asks.
    stale.page.context.set_offline(True)
    stale.press("new-match")
    expect(stale["confirm-dialog"]).to_be_visible()


def test_a_link_to_a_level_deals_once_and_asks_if_a_match_is_in_progress(serve, page):
    url, asked = serve(decks.wall()).url, dealt(page)
    table = Table(page, f"{url}/?level=beginner")
    first = table.match()
    page.reload()
    table.press("pile")
    assert (table.match(), asked) == (first, ["standard beginner"])

    page.goto(f"{url}/?level=advanced&rules=oklahoma")
    table.says(new_terms="Oklahoma, against Gus (Advanced).")
    table.press("keep-playing")
    assert (page.url, table.phase()) == (f"{url}/?match={first}", "discard")
    page.goto(f"{url}/?level=advanced&rules=oklahoma")
    table.press("confirm-new")
    page.go_back()
    assert table.shown()[0] == first

    page.goto(f"{url}/?level=friend")
    table.says(prompt="That link names no level. Choose one at the top.")
    assert asked == ["standard beginner", "oklahoma advanced"]

    house = table.view()["house"] | {"target": 75}
    terms = {term: json.dumps(value).strip('"') for term, value in house.items()}
    link = urlencode({"level": "beginner", "rules": "custom", **terms}).replace("null", "")
    page.goto(f"{url}/?{link}")
    assert table.phase() == "offer"
    assert table.view()["house"] == house
    table.press("level-menu")
    expect(table["level-options"].locator("strong").first).to_have_text("Ben (Beginner)")
