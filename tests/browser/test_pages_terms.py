"""Progress, the history, the deal check and the review under house rules."""

import re

import pytest
from playwright.sync_api import expect

from ginrummy.rules.cards import codes
from tests.support import decks
from tests.support.pages import become, faces, spills, visit
from tests.support.servers import Server
from tests.support.visitors import Visitor

# Stands in for the shuffle, so that the page's check can follow a stacked deck's cards.
TRACE = """async ([deck, {dealer, events}]) => {
    const {trace} = await import("/static/common/fair/trace.js");
    return trace(deck, dealer, events).hands;
}"""
TRANSFERRED = (
    """() => performance.getEntries().reduce((sum, e) => sum + (e.transferSize ?? 0), 0)"""
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("terms"), [decks.big_gin()], engine=True) as server:
        yield server


def test_big_gin_is_reviewed_and_traced_with_eleven_cards(page, server):
    visitor = Visitor(server)
    visitor.start("modern")
    result = visitor.play("take", "biggin")["result"]
    become(page, visitor)
    visit(page, f"{server.url}/review#1")
    expect(page.get_by_role("heading", level=1)).to_have_text("Review: Modern against Beginner")
    expect(page.locator("#notes dd")).to_have_text("Declare big gin")
    expect(page.locator("#moves li").first).to_contain_text("laid down all eleven cards")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#notes h2")).to_have_text(
        f"You went big gin for {result['points']} points"
    )
    assert set(faces(page, "#seat-you")) == set(result["hands"]["you"])

    traced = page.evaluate(TRACE, [codes(decks.big_gin().deal.deck), visitor.view])
    assert len(traced["you"]) == 11
    assert set(traced["you"]) == set(result["hands"]["you"])


def test_progress_keeps_each_set_of_rules_apart(page, server, axe_violations):
    visitor = Visitor(server)
    visitor.start("hollywood", house={"target": 1})
    hollywood = visitor.finish_match()
    visitor.start("modern", house={"target": 50})
    visitor.play("take")
    visitor.take_back()
    modern = visitor.play("take", "biggin")
    become(page, visitor)
    visit(page, f"{server.url}/progress")

    names = ["Hollywood (target: one hand)", "Modern (target: 50)"]
    assert sorted(page.locator("#records caption").all_inner_texts()) == names
    expect(page.locator("#endings h2")).to_have_text("How 1 hand ended")
    expect(page.locator("#mistakes")).to_contain_text("What the help probably saved")
    page.get_by_label("Hands and mistakes under").select_option(names[0])
    expect(page.locator("#endings h2")).to_have_text(f"How {hollywood['hand_number']} hands ended")
    expect(page.locator("#mistakes")).to_contain_text(re.compile(r"luck plays no part\.$"))

    latest, first = page.locator(".history li").all()
    expect(latest.locator(".tag")).to_have_text("1 takeback")
    expect(latest).to_contain_text(f"Settled at {modern['settlement']['you']}–0")
    won = sum(game["winner"] == "you" for game in hollywood["games"])
    expect(first.locator(".outcome")).to_have_text(re.compile(f"{won}–{3 - won} in games"))
    assert spills(page) == []
    assert axe_violations(page) == []


def test_progress_is_under_100_kb_at_its_fullest(page, server):
    visitor = Visitor(server)
    for target in range(1, 61):
        visitor.start("modern", house={"target": target})
        visitor.play("take", "biggin")
    while visitor.get("/api/progress")["pending"]:
        pass
    become(page, visitor)
    visit(page, f"{server.url}/progress")
    expect(page.locator("#records")).to_contain_text("These are your 50 most played.")
    assert 25_000 < page.evaluate(TRANSFERRED) < 100_000
