"""Measures the game page for docs/page.md: `python -m tests.support.table_bench`."""

import json
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.support import decks
from tests.support.chromium import launch
from tests.support.servers import Server
from tests.support.table import Table, centre

TAPS = 44
TIMELINE = ["devtools.timeline", "disabled-by-default-devtools.timeline"]


def first_hand(page, url):
    """Open the page; return the table, and each request made with the bytes that it brought."""
    requests = []
    page.on("request", lambda request: requests.append(request))
    table = Table(page, url)
    sizes = [(request.url, request.sizes()) for request in requests]
    return table, [(url, s["responseHeadersSize"] + s["responseBodySize"]) for url, s in sizes]


def lift_times(browser, table):
    """Main-thread CPU milliseconds from each tap's click to the frame that shows the lift."""
    spots = [centre(table.card(code)) for code in table.cards()]
    browser.start_tracing(page=table.page, categories=TIMELINE)
    for tap in range(TAPS):
        table.page.touchscreen.tap(*spots[tap % len(spots)])
        table.page.wait_for_timeout(250)
    events = [e for e in json.loads(browser.stop_tracing())["traceEvents"] if "tdur" in e]
    frames = sorted((e for e in events if e["name"] == "Commit"), key=lambda e: e["ts"])
    for click in events:
        if click["name"] == "EventDispatch" and click["args"]["data"]["type"] == "click":
            frame = next(e for e in frames if e["tid"] == click["tid"] and e["ts"] > click["ts"])
            yield (frame["tts"] + frame["tdur"] - click["tts"]) / 1000


def main():
    with (
        TemporaryDirectory() as folder,
        Server(folder, [decks.wall()]) as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        page = browser.new_page(viewport={"width": 390, "height": 844}, has_touch=True)
        table, loaded = first_hand(page, server.url)
        kilobytes = sum(size for _, size in loaded) / 1000
        print(f"First hand: {kilobytes:.0f} KB in {len(loaded)} requests")
        table.press("pass", "stock")
        times = list(lift_times(browser, table))
        print(f"Lift, {len(times)} taps: median {median(times):.1f} ms, worst {max(times):.1f} ms")


if __name__ == "__main__":
    main()
