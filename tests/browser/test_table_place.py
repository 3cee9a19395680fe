"""Every way back leads to the match that was left, finished or not."""

import pytest
from playwright.sync_api import expect

from tests.support import decks
from tests.support.reviews import play_the_other_seat
from tests.support.table import Table
from tests.support.table_tour import LOOSE, MELDS

# Gin twice, for 92 each.
TWO_GINS = [decks.gin(), decks.stacked(f"{MELDS} Kc", LOOSE, "7h", dealer="you", script=decks.IDLE)]


@pytest.fixture
def about_to_win(serve, page):
    table = Table(page, serve(*TWO_GINS, engine=True).url)
    table.press("pile", "knock", "next", "pile")
    return table


def test_practising_the_last_hand_leads_back_to_the_finished_match(about_to_win):
    table = about_to_win
    table.press("knock")
    finished = table.shown()
    assert finished[1:] == ("184", "0")
    play_the_other_seat(table)
    assert table.match() != finished[0]
    with table.page.expect_navigation():
        table.hit(table["leave-practice"])
    assert table.shown() == finished

    play_the_other_seat(table)
    table.page.go_back()
    table.page.go_back()
    table.says(next="Play again")
    assert table.shown() == finished


def test_the_sheet_of_a_practice_hand_adds_up(about_to_win):
    table = about_to_win
    table.press("knock")
    play_the_other_seat(table)
    table.skip_to_the_end(table.match())
    table.hit(table["hand-sheet"])
    expect(table["sheet"]).to_contain_text("Before this hand")
    before, hand, total = (
        [int(cell or 0) for cell in row.locator("td").all_text_contents()]
        for row in table["sheet"].locator("tbody tr, tfoot tr").all()
    )
    result = table.view()["result"]
    points = [result["points"] * (result["winner"] == who) for who in ("you", "computer")]
    assert sorted(before) == [0, 92]
    assert [a + b for a, b in zip(before, points, strict=True)] == total
    assert hand == [after if won else 0 for after, won in zip(total, points, strict=True)]


@pytest.mark.usefixtures("failed_requests")
def test_a_win_whose_answer_was_lost_is_shown_after_a_reload(about_to_win):
    table = about_to_win
    match = table.match()
    table.page.route("**/moves", lambda route: (route.fetch(), route.abort()))
    table.hit(table["knock"])
    expect(table["prompt"]).to_contain_text("Connection lost")
    table.page.reload()
    assert table.shown() == (match, "184", "0")
    table.page.unroute_all(behavior="ignoreErrors")

    fresh = Table(table.page.context.new_page(), table.url)
    assert fresh.shown() == (match, "184", "0")


def test_a_side_page_leads_back_to_the_match_that_was_left(about_to_win):
    table = about_to_win
    table.press("knock")
    older = table.match()
    table.press("next", "pile", "knock", "next", "pile", "knock")
    finished = table.shown()
    for page in ("deals", "review"):
        table.page.goto(f"{table.url}/{page}?match={older}&hand=1")
        with table.page.expect_navigation():
            table.page.get_by_role("link", name="Back to the table").click()
        assert table.shown() == finished


def test_a_match_started_from_practice_replaces_the_old_one_in_every_tab(serve, page):
    table = Table(page, serve(*TWO_GINS, engine=True).url)
    table.press("pile", "knock")
    old = table.match()
    other = Table(table.page.context.new_page(), table.url)
    play_the_other_seat(table)
    table.press("new-match", "confirm-new")
    new = table.match()
    other.says(prompt="A new match was started in another tab.")
    table.page.reload()
    assert table.shown() == other.shown() == (new, "0", "0")
    assert new != old


def test_the_other_seat_goes_by_the_name_that_the_view_gives_it(sit):
    def as_a_friend(route):
        response = route.fetch()
        route.fulfill(response=response, body=response.text().replace('"computer"', '"friend"'))

    table = sit(decks.undercut())
    table.page.route("**/api/**", as_a_friend)
    table.page.reload()
    table.phase()
    table.press("menu", "guide-again", "pile", "knock", "knock")
    table.says(award="Friend scores 28", score_opponent="28")
    assert "omputer" not in table.page.locator(".screen").inner_text()
