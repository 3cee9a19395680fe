"""The puzzles page, and the menu that it sits in."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from ginrummy.coach.puzzles.library import daily, library
from ginrummy.coach.puzzles.position import read_view
from ginrummy.rules.cards import codes
from ginrummy.rules.moves import Kind, Move
from tests.support import decks
from tests.support.pages import SMALL_PHONE, become, faces, spills, visit
from tests.support.puzzles import break_a_set
from tests.support.servers import Server
from tests.support.table import Table
from tests.support.visitors import Visitor

MENU = ["Play", "Puzzles", "Analysis", "Progress", "Learn"]
WITHOUT_CLIPBOARD = """delete Navigator.prototype.clipboard;
    addEventListener("copy", ({target}) => {
        window.copied = target.value.slice(target.selectionStart, target.selectionEnd);
    });"""
# It lands on whatever takes the place of the answer's button.
SECOND_TAP = """() => new MutationObserver(() => document.querySelector("#moves .primary")
    ?.dispatchEvent(new MouseEvent("click", {detail: 1, bubbles: true})),
).observe(document.getElementById("moves"), {childList: true})"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("puzzles"), [decks.gin()], engine=True) as server:
        yield server


def play(page, move):
    """By keys, which no guard against double taps holds up."""
    kind, card, _ = Move.parse(str(move))
    if card:
        page.locator(f"[data-card='{card}']").press("Enter")
        page.get_by_role("button", name="Knock," if kind is Kind.KNOCK else "Discard").first.press(
            "Enter"
        )
    else:
        page.locator("#pile" if kind is Kind.TAKE else "#stock").press("Enter")
    expect(page.locator("#why")).to_be_visible()


def test_the_daily_puzzle_follows_the_players_date_and_its_result_is_copied_without_a_clipboard(
    new_page, server, axe_violations
):
    page = new_page(SMALL_PHONE, timezone_id="Pacific/Auckland")
    page.add_init_script(WITHOUT_CLIPBOARD)
    noon = datetime.now(UTC).replace(hour=12, minute=30)  # already tomorrow in Auckland
    page.clock.set_fixed_time(noon)
    date = noon.date().fromordinal(noon.toordinal() + 1)
    entry = library()[daily(date)]
    visit(page, f"{server.url}/puzzles")
    assert set(faces(page, "#hand")) == set(codes(read_view(entry.position).hand))
    expect(page.locator("#why")).to_be_hidden()
    page.evaluate(SECOND_TAP)
    play(page, entry.best)
    expect(page.locator("#prompt")).to_have_text("✓ Right.")
    expect(page.locator("#streak")).to_have_text("1-day streak")

    page.reload()
    expect(page.locator("#prompt")).to_have_text("✓ Right.")
    page.get_by_role("button", name="Copy my result").press("Enter")
    expect(page.locator("#copied")).to_have_text("Copied.")
    assert page.evaluate("window.copied").splitlines() == [
        f"Gin Rummy puzzle {date}: solved",
        "✅ 1-day streak",
        f"{server.url}/puzzles",
    ]
    expect(page.locator("#sharing")).to_contain_text("This link will not work on another device")
    assert axe_violations(page) == []


def test_the_fullest_position_is_all_in_sight_on_a_small_phone(new_page, server, axe_violations):
    puzzle, entry = max(library().items(), key=lambda item: len(item[1].position))
    page, view = new_page(SMALL_PHONE), read_view(entry.position)
    visit(page, f"{server.url}/puzzles?id={puzzle}")
    listed = page.locator("#seen .chip, #terms .chip").all_text_contents()
    assert {card.label for card in view.pile + view.pickups} <= set(listed)
    expect(page.locator("#score")).to_contain_text(f"You {view.score}, they {view.opponent_score}")
    assert axe_violations(page) == []
    assert spills(page) == []
    expect(page.locator("#moves")).to_be_in_viewport(ratio=1)


def test_a_drill_begins_with_your_own_mistake_and_leads_to_its_analysis(page, server):
    you = Visitor(server)
    hand = break_a_set(you)
    you.finish_hand()
    become(page, you)
    visit(page, f"{server.url}/puzzles?theme=knocks-too-late")
    assert set(faces(page, "#hand")) == hand
    play(page, "discard 7d")
    expect(page.locator("#prompt")).to_contain_text("Best: knock, discarding K♣.")
    expect(page.locator("#about")).to_contain_text("Discard 7♣. This puzzle comes back in 1 day.")
    page.locator("[data-card=Kc]").press("Enter")
    expect(page.locator("#verdict h2").first).to_have_text("Knock, discarding K♣ best")

    page.get_by_role("link", name="Analyse").press("Enter")
    expect(page.locator("#verdict h2")).to_have_text("Knock, discarding K♣ best")
    page.go_back()
    page.get_by_role("button", name="Next puzzle").first.press("Enter")
    expect(page.locator("#why")).to_be_hidden()
    expect(page.locator("#title")).to_have_text("Drill: Knocking too late")
    visit(page, f"{server.url}/puzzles?from=mistakes&theme=knocks-too-late")
    expect(page.locator("#content")).to_contain_text("The next is due in 1 day.")


def test_the_table_and_the_pages_have_the_same_menu(page, server):
    Table(page, server.url)
    expect(page.get_by_role("navigation", name="Menu").locator("> *")).to_have_text(MENU)
    page.get_by_role("link", name="Learn").press("Enter")
    page.get_by_role("link", name="Strategy", exact=True).press("Enter")
    menu = page.get_by_role("navigation", name="Menu")
    expect(menu.get_by_role("link")).to_contain_text(MENU)
    expect(menu.locator("[aria-current]")).to_have_text("Learn")
    expect(page.locator("footer a")).to_have_text(["Fair deals", "Your data"])
