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
NOTE_PAUSES = """() => {
    window.pauses = 0;
    const wait = setTimeout;
    window.setTimeout = (then, ms) => {
        pauses += ms === 600;
        return wait(then, ms);
    };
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
    page.evaluate(NOTE_PAUSES)
    table.card("Kc").click()
    table["pile"].click()
    wait_until(lambda: page.evaluate("pauses") > 0)
    return table


def test_the_computers_steps_are_600_ms_apart(computers_turn):
    table = computers_turn
    table.page.clock.run_for(599)
    table.says(last_turn="Computer dealt hand 1", prompt="Computer’s turn…")
    table.page.clock.run_for(1)
    table.says(last_turn="Computer drew from the stock")
    table.page.clock.run_for(600)
    table.says(last_turn="Computer drew from the stock and discarded A♣")


@pytest.mark.parametrize("key", ["d", "t"])
def test_a_press_during_the_computers_turn_only_hurries_it(computers_turn, key):
    table = computers_turn
    table.page.keyboard.press(key)
    table.says(prompt="Draw from the stock, or take A♣.")
    table.page.keyboard.press(key)
    assert table.own_moves() == ["take", "discard Kc"]
    table.page.clock.run_for(250)
    table.page.keyboard.press(key)
    expect(table.page.locator("[data-card]")).to_have_count(11)
