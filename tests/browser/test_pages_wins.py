"""A win is told first, in a match's summary and on the progress page."""

import re

from playwright.sync_api import expect

from tests.support import decks
from tests.support.pages import become, spills, visit
from tests.support.table import Table
from tests.support.visitors import Friends, Visitor


def win(visitor, level, *, helped=False):
    visitor.start("oklahoma", level, house={"target": 50})
    if helped:
        visitor.play("take")
        visitor.take_back()
    visitor.play("take", "knock Kc")


def summary_of(page, server, visitor):
    become(page, visitor)
    table = Table(page, f"{server.url}/?match={visitor.view['id']}")
    table.press("open-summary")
    return table, table["summary"]


def test_a_win_is_told_without_the_coach_and_leads_to_another_match(
    page, serve, axe_violations, failed_requests
):
    server = serve(decks.gin(), cold=True)
    you = Visitor(server)
    win(you, "expert")
    page.set_viewport_size({"width": 360, "height": 560})
    table, summary = summary_of(page, server, you)
    lead = ["You beat Vera (Expert)!", "You won 92–0 · 1 hand", "Your first win at Expert level!"]
    expect(summary.locator(".summary-result > :is(h3, p)")).to_have_text(lead)
    expect(summary.get_by_role("status")).to_contain_text("Trying again…")
    best = summary.get_by_role("link", name="You went gin for 92 points")
    expect(best).to_have_attribute("href", f"/review?match={you.view['id']}&hand=1")
    beaten = summary.get_by_role("listitem").filter(has=page.get_by_label("Beaten", exact=True))
    expect(beaten).to_have_text(["Vera Expert"])
    expect(table["summary-again"]).to_be_in_viewport(ratio=1)
    assert axe_violations(page) == []
    table.press("summary-again")
    expect(summary).to_be_hidden()
    table.says(score_you="0")
    view = table.view()
    assert (view["level"], view["house"], view["winner"]) == ("expert", you.view["house"], None)

    visit(page, f"{server.url}/progress")
    expect(page.locator("#content h2").first).to_have_text("1 match won")
    win(you, "expert", helped=True)
    _, summary = summary_of(page, server, you)
    expect(summary).to_contain_text("At this level you have won 2 of 2, one with help.")

    friends = Friends(server, names=("North", "<b>South"))
    friends.joiner.play("resign")
    _, summary = summary_of(page, server, friends.host)
    expect(summary).to_have_text(
        "You beat <b>South!<b>South resignedYour first win against a friend!"
    )


def test_progress_leads_with_wins_and_has_nothing_empty(page, serve, axe_violations):
    server = serve(decks.gin(), engine=True)
    you = Visitor(server)
    you.start()
    you.play("take")
    become(page, you)
    visit(page, f"{server.url}/progress")
    titles = page.locator("#content h2")
    expect(titles).to_have_text(["Your first match win is still to come", "Your rating", "Matches"])

    win(you, "advanced", helped=True)
    # As in a long history, the best hand is found only among older matches.
    you.start()
    newer = {"best_hand": None, "next": you.play("take")["id"]}
    page.route("**/api/best-hand", lambda route: route.fulfill(json=newer))
    visit(page, f"{server.url}/progress")
    expect(page.locator(".best-hand")).to_contain_text(re.compile("Gus .*gin for 92 points"))
    expect(page.locator(".ladder li")).to_have_text(
        ["Ben Beginner", "Rita Intermediate", "Gus Advanced Won 1 of 1, with help", "Vera Expert"]
    )
    expect(page.locator("#mistakes")).to_contain_text("In your last match")
    expect(page.locator(".plot, .bar")).to_have_count(0)
    assert spills(page) == []
    assert axe_violations(page) == []
