"""No press does what nobody meant."""

import time

import pytest
from playwright.sync_api import expect

from tests.support import decks
from tests.support.table import PHONE, Table, centre
from tests.support.table_tour import TWO_WAYS, to_the_knock

# Whatever the layout, puts a control where the finger is as soon as the first press has been made.
PUT_UNDER = """([id, x, y]) => addEventListener("click", () => {
    const place = `left: ${x - 30}px; top: ${y - 22}px; width: 60px; height: 44px; z-index: 9`;
    const node = document.getElementById(id);
    node.style.cssText = `position: fixed; visibility: visible; ${place}`;
    const {left, top} = node.getBoundingClientRect();
    node.style.translate = `${x - 30 - left}px ${y - 22 - top}px`;
    window.under = document.elementFromPoint(x, y).closest("button").id;
}, {once: true})"""


def double_press(table, target, uncovered):
    """Press twice, with the control `uncovered` under the second press."""
    spot = centre(target)
    table.page.wait_for_timeout(300)
    table.page.evaluate(PUT_UNDER, [uncovered, *spot])
    if table.touch:
        table.tap_at(spot, 0, 0.2)
    else:
        table.page.mouse.dblclick(*spot)
    assert table.page.evaluate("under") == uncovered
    table[uncovered].evaluate("(node) => node.removeAttribute('style')")


@pytest.mark.parametrize("device", [PHONE, {}], ids=["finger", "mouse"])
def test_a_second_press_never_reaches_the_control_that_the_first_uncovered(sit, device):
    table = sit(TWO_WAYS, **device)
    to_the_knock(table)
    match = table.match()
    for menu, option in (("rules", "oklahoma"), ("level", "advanced")):
        table.press(f"{menu}-menu")
        double_press(table, table.page.locator(f'[value="{option}"]'), "knock")
        table.press("keep-playing")
        table.says(knock="Knock with 5")
    assert table.match() == match

    table.drag(table.card("Kc"), table.card("9d"))
    order = table.cards()
    table.press("knock")
    double_press(table, table["back"], "sort-rank")
    assert table.cards() == order

    double_press(table, table["knock"], "knock")
    table.says(knock="Confirm knock")
    double_press(table, table["knock"], "next")
    assert (table.phase(), table.match()) == ("over", match)
    assert table.view()["hand_number"] == 1


def test_a_double_tap_on_a_link_to_the_table_plays_nothing(sit):
    table = sit(decks.wall(), **PHONE)
    spot = centre(table["pile"])
    table.page.goto(f"{table.url}/rules")
    with table.page.expect_navigation():
        table.page.get_by_role("link", name="Back to the table").tap()
    table.phase()
    arrival = table.page.evaluate("performance.timeOrigin") / 1000
    table.tap_at(spot, 0.15, since=arrival)
    assert table.own_moves() == []
    table.press("pile")
    assert table.own_moves() == ["take"]


def test_the_gin_warning_comes_again_after_back(sit):
    table = sit(decks.gin())
    table.press("pile")
    for _ in range(2):
        table.discard("Kc")
        table.says(prompt="You have gin. Discard K♣ and play on anyway?")
        table.press("back")
    table.discard("Ah")
    table.discard("Kc")
    assert table.own_moves() == ["take"]


def test_a_card_dropped_short_of_the_pile_comes_back(sit):
    table = sit(decks.knock(), size=(844, 390))
    table.press("pile")
    box = table["pile"].bounding_box()
    table.drag(table.card("Kc"), (box["x"] + box["width"] / 2, box["y"] + box["height"] + 8))
    assert (table.own_moves(), len(table.cards())) == (["take"], 11)


def test_moving_a_card_leaves_every_other_in_its_row(sit):
    def rows():
        tops = table.page.eval_on_selector_all(
            "[data-card]", "all => all.map((node) => node.getBoundingClientRect().top)"
        )
        return {card: int(top > min(tops)) for card, top in zip(table.cards(), tops, strict=True)}

    table = sit(decks.wall(), size=(390, 844))
    table.press("pass", "stock")
    for card, onto in (("Kc", "2h"), ("Ah", "Ac"), ("7c", "7s"), ("9d", "Kc"), ("3h", "Ah")):
        before = rows()
        table.drag(table.card(card), table.card(onto))
        assert rows() == {**before, card: before[onto]}

    before = rows()
    last = [card for card, row in before.items() if row == 0][-1]
    table.card(last).press("Shift+ArrowRight")
    assert rows() == {**before, last: 1}
    table.page.reload()
    table.phase()
    assert rows() == {**before, last: 1}


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_presses_during_a_result_only_finish_showing_it(serve, new_page, motion):
    page = new_page(reduced_motion=motion)
    page.clock.install(time=0)
    table = Table(page, serve(decks.knock()).url)
    table.press("pile", "knock")
    match = table.match()
    page.clock.pause_at(3600)
    with page.expect_response("**/moves"):
        page.keyboard.press("k")
    for _ in range(100):
        page.keyboard.press("Enter")
        if table["sum"].text_content():
            break
    table.says(sum="Knock: 57 − 2 = 55")
    expect(table["next"]).to_be_hidden()
    for key in ("Enter", "n"):
        page.keyboard.press(key)
    table["new-match"].click()
    expect(table["confirm-dialog"]).to_be_hidden()
    page.clock.resume()
    assert (table.phase(), table.match(), table.view()["hand_number"]) == ("over", match, 1)


def test_a_run_of_enters_stops_at_the_result(sit):
    table = sit(decks.knock())
    table.press("pile", "knock")
    table.page.keyboard.press("k")
    expect(table["next"]).to_be_focused()
    table["headline"].focus()
    keys, start = table.page.context.new_cdp_session(table.page), time.time()
    for after in (0, 0.2, 0.4, 0.6):
        enter = {"type": "keyDown", "key": "Enter", "text": "\r", "timestamp": start + after}
        keys.send("Input.dispatchKeyEvent", enter)
        table["next"].focus()
    assert (table.phase(), table.view()["hand_number"]) == ("over", 1)


def test_spare_enters_keep_the_card_drawn_and_a_move_leads_the_focus_off_the_menu(sit):
    table = sit(decks.wall())
    table["menu"].focus()
    table.page.keyboard.press("p")
    expect(table["stock"]).to_be_focused()
    keys, start = table.page.context.new_cdp_session(table.page), time.time()
    for after in (0, 0.13, 0.27):
        enter = {"type": "keyDown", "key": "Enter", "text": "\r", "timestamp": start + after}
        keys.send("Input.dispatchKeyEvent", enter)
        table.phase()
    assert (table.own_moves(), table.lifted()) == (["pass", "stock"], [])
