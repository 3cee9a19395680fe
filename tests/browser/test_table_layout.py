"""Every state at every size: nothing scrolls, jumps, overlaps or hides, and axe finds nothing."""

import pytest
from playwright.sync_api import expect

from tests.support.table import PHONE, SIZES
from tests.support.table_tour import DECKS, TWO_WAYS, to_the_knock, tour

EXTREMES = [(640, 360), (2560, 1440)]
ALWAYS_SHOWN = "#score-you, #score-computer, #limit, #target, #doubled, #pickups .card, #new-match"
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"

FAULTS = """async (alwaysShown) => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const faults = [];
    const name = (node) => node.id || node.dataset.card || node.dataset.face || node.textContent;
    const visible = (node) => node.checkVisibility({visibilityProperty: true});
    const all = (selector) => [...document.querySelectorAll(selector)];
    const box = (node) => node.getBoundingClientRect();

    for (const node of [document.documentElement, document.body]) {
        if (node.scrollHeight > innerHeight) faults.push("scrolls down");
        if (node.scrollWidth > innerWidth) faults.push("scrolls sideways");
    }
    for (const node of all(alwaysShown)) {
        if (!node.matches(":empty") && !visible(node)) faults.push(`${name(node)} is hidden`);
    }
    const parts = ".top button, main button, main a, .fan .card, .note, .aid, dialog";
    for (const node of all(`${alwaysShown}, ${parts}`).filter(visible)) {
        const {left, top, right, bottom} = box(node);
        if (Math.min(left, top, innerWidth - right, innerHeight - bottom) < -0.5) {
            faults.push(`${name(node)} is off the screen`);
        }
    }
    const cards = all(".fan .card, .pile").filter(visible);
    const others = ".note, .verdict > *, .onward, .controls";
    for (const other of all(others).filter(visible)) {
        const a = box(other);
        const covers = (b) =>
            Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 1;
        if (cards.map(box).some(covers)) faults.push(`${name(other)} covers a card`);
    }
    return faults;
}"""

# The controls that cannot be hit over all of a 44 px square.
TOO_SMALL = """(selector) => [...document.querySelectorAll(selector)]
    .filter((button) => button.checkVisibility({visibilityProperty: true}))
    .filter((button) => {
        const {x, y, width, height} = button.getBoundingClientRect();
        const hit = (dx, dy) =>
            button.contains(document.elementFromPoint(x + width / 2 + dx, y + height / 2 + dy));
        const edge = button.dataset.card ? [[-21, -21], [21, -21], [-21, 21], [21, 21]] : [[0, 0]];
        return Math.min(width, height) < 43.99 || !edge.every((corner) => hit(...corner));
    }).map((button) => button.id || button.dataset.card)"""

NOTE_SHIFTS = """() => {
    window.shifts ??= [];
    window.watcher ??= new PerformanceObserver((list) => shifts.push(...list.getEntries()));
    watcher.observe({type: "layout-shift"});
}"""
SHIFTED = """() => [...shifts.splice(0), ...watcher.takeRecords()]
    .flatMap((shift) => shift.sources)
    .map(({node, previousRect}) => node?.outerHTML?.slice(0, 80) ?? JSON.stringify(previousRect))"""


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})


@pytest.mark.usefixtures("failed_requests")
def test_every_state_fits_every_size(sit):
    table = sit(*DECKS)
    faults = []
    for state in tour(table):
        for size in (*EXTREMES, *SIZES):
            resize(table.page, size)
            found = table.page.evaluate(FAULTS, ALWAYS_SHOWN)
            faults += [f"{state} at {size}: {fault}" for fault in found]
        resize(table.page, SIZES[0])
    assert not faults, "\n".join(faults)


@pytest.mark.usefixtures("failed_requests")
def test_axe_finds_nothing_in_any_state(sit, axe_violations):
    table = sit(*DECKS, size=(1024, 768))
    table.set("Show dead cards you need", "Four-colour deck")
    found = [f"{state}: {fault}" for state in tour(table) for fault in axe_violations(table.page)]
    assert not found, "\n".join(found)


def test_axe_finds_nothing_on_a_phone(sit, axe_violations):
    table = sit(TWO_WAYS, **PHONE)
    to_the_knock(table)
    for _ in ("choosing", "confirming"):
        assert axe_violations(table.page) == []
        table.press("knock")
    assert axe_violations(table.page) == []


def test_eleven_cards_on_the_smallest_phone_are_each_44_px_to_the_finger(sit):
    table = sit(TWO_WAYS, **PHONE)
    table.choose("rules", "oklahoma")
    to_the_knock(table)
    assert (len(table.cards()), table.cards("#pickups .card")) == (11, ["9s", "Ks"])
    for aids in ([], ["Show the discards so far", "Show dead cards you need"]):
        table.set(*aids)
        for order in ("rank", "suit", "melds"):
            table.press(f"sort-{order}")
            assert table.page.evaluate(FAULTS, f"{ALWAYS_SHOWN}, #deadwood") == []
            assert table.page.evaluate(TOO_SMALL, "button") == []
    expect(table["doubled"]).to_have_text("spade hand ×2")


def test_nothing_shifts_between_turns(sit):
    table = sit(TWO_WAYS)
    shifted = {}
    for size in SIZES:
        resize(table.page, size)
        table.press("new-match")
        if table["confirm-new"].is_visible():
            table.press("confirm-new")
        table.page.evaluate(TWO_FRAMES)
        table.page.evaluate(NOTE_SHIFTS)
        table.page.evaluate(SHIFTED)
        to_the_knock(table)
        table.discard("Kc")
        table.page.evaluate(TWO_FRAMES)
        shifted[size] = table.page.evaluate(SHIFTED)
    assert shifted == {size: [] for size in SIZES}
