"""What a result at the table leaves to the review, for the browser tests."""

from playwright.sync_api import expect

from tests.support.table import settled


def deal_check_is(table, status):
    """Wait for the table's own check of the deal, which it shows only if something is amiss."""
    expect(table["showdown"]).to_be_visible()  # until then, the verdict is the last hand's
    link = table["deal-check"]
    expect(link).to_have_attribute("data-status", status)
    expect(link).to_be_visible(visible=status in ("failed", "restored"))


def play_the_other_seat(table):
    """From a result. The server needs its engine, for the review."""
    table.hit(table["review"])
    settled(table.page.get_by_role("button", name="Play this hand from the other seat")).click()
    table.phase()
