"""Animation: its pace, reduced motion, and taps made while it runs."""

import pytest
from playwright.sync_api import expect

from tests.support.servers import wait_until
from tests.support.table import Table
from tests.support.table_tour import TAKE_FIRST

NOTE_FLIGHTS = """() => {
    window.flights = new Set();
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (frames, timing) {
        flights.add(timing.duration);
        return animate.call(this, frames, timing);
    };
}"""
EVENTS_RECEIVED = """async () => {
    const {state} = await import(document.querySelector("script").src.replace("main", "state"));
    return state.view.events.length;
}"""


def test_cards_fly_at_the_chosen_speed_unless_motion_is_reduced(sit):
    table = sit(TAKE_FIRST, reduced_motion="no-preference")
    table.page.evaluate(NOTE_FLIGHTS)

    def durations(order):
        table.page.evaluate("flights.clear()")
        table.press(order)
        return table.page.evaluate("[...flights]")

    assert durations("pile") == [250]
    table.set("Fast")
    assert durations("sort-suit") == [125]
    table.set("Slow")
    assert durations("sort-rank") == [400]
    table.page.emulate_media(reduced_motion="reduce")
    assert durations("sort-suit") == []


@pytest.fixture
def computers_turn(serve, new_page):
    """The player has discarded, and time stands still until the test moves it on."""
    page = new_page(reduced_motion="no-preference")
    page.clock.install(time=0)
    table = Table(page, serve(TAKE_FIRST).url)
    table.press("pile")
    page.clock.pause_at(3600)
    table.card("Kc").click()
    table["pile"].click()
    wait_until(lambda: page.evaluate(EVENTS_RECEIVED) == 4)
    return table


def test_the_computers_steps_are_600_ms_apart(computers_turn):
    table = computers_turn
    table.page.clock.run_for(599)
    table.says(last_turn="Computer dealt hand 1", prompt="Computer’s turn…")
    table.page.clock.run_for(1)
    table.says(last_turn="Computer drew from the stock", stock_count="30")
    table.page.clock.run_for(600)
    table.says(last_turn="Computer drew from the stock and discarded A♣")


def test_taps_during_the_computers_turn_are_not_swallowed(computers_turn):
    table = computers_turn
    table.card("8c").click()
    expect(table.card("8c")).to_have_attribute("aria-pressed", "true")
    table["stock"].click()
    expect(table.page.locator("[data-card]")).to_have_count(11)
    assert table.view()["events"][-1] == {"who": "you", "action": "stock", "card": "3c"}


def test_a_tap_on_the_pile_never_takes_a_card_not_yet_shown(computers_turn):
    table = computers_turn
    table.press("pile")
    table.says(prompt="Draw from the stock, or take A♣.")
    assert table.view()["phase"] == "draw"
