"""Every state at every size: nothing scrolls, jumps, overlaps or hides, and axe finds nothing."""

import pytest
from playwright.sync_api import expect

from tests.support.table import PHONE, SIZES
from tests.support.table_fonts import enlarge_text, use_wide_font
from tests.support.table_tour import (
    TEN_PICKUPS,
    TOURS,
    TWO_WAYS,
    feed_the_computer,
    to_the_knock,
)

EXTREMES = [(360, 560), (560, 360), (683, 330), (667, 375), (1366, 625), (2560, 1440)]
ALWAYS_SHOWN = """#new-match, body:not(.inviting) :is(#score-you, #score-opponent, #limit, #target,
    #games:not([hidden]), #doubled, #pickups .card)"""
# Only boxes are measured, and painting a large screen in software is half of the cost.
PAINT = "(on) => { document.documentElement.style.opacity = on ? '' : 0; }"
# As if they had been set in another tab.
EXTRAS = """(on) => {
    const key = "ginrummy.settings", settings = JSON.parse(localStorage.getItem(key));
    localStorage.setItem(key, JSON.stringify({...settings, deadOuts: on, fourColour: on}));
    dispatchEvent(new StorageEvent("storage", {key}));
}"""
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"

FAULTS = """async (alwaysShown) => {
    for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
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
    const parts = `.top button, main button, main a, .slot .card, .table-note, .aid, dialog,
        #invitation > *`;
    for (const node of all(`${alwaysShown}, ${parts}`).filter(visible)) {
        const {left, top, right, bottom} = box(node);
        if (Math.min(left, top, innerWidth - right, innerHeight - bottom) < -0.5) {
            faults.push(`${name(node)} is off the screen`);
        }
    }
    const texts = `.top, .side, .terms, #discards p, #dead-outs, .table-note, .sentence, .verdict,
        .shown h3, .onward p, .button, .segments > *, #sheet :is(th, td)`;
    for (const node of all(texts).filter(visible).filter((node) => !node.dataset.tag)) {
        const spill = [node.scrollWidth - node.clientWidth, node.scrollHeight - node.clientHeight];
        if (spill[0] > 1 || spill[1] > 3) faults.push(`${name(node)} spills by ${spill}`);
    }
    for (const node of all("dialog[open]")) {
        if (node.scrollWidth > node.clientWidth) faults.push(`${name(node)} scrolls sideways`);
    }
    const apart = all(`.slot .card, .board-pile, .table-note, .sentence, .verdict > *,
        .shown h3, .onward, .tool, .controls > *, .side > b, .terms > *, .aid, .top .button,
        #invitation > *`).filter(visible);
    for (const [at, first] of apart.entries()) {
        for (const second of apart.slice(at + 1)) {
            const [a, b] = [box(first), box(second)];
            const shared = [a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top];
            if (Math.min(...shared) > 1 && !(first.matches(".card") && second.matches(".card"))) {
                faults.push(`${name(first)} meets ${name(second)}`);
            }
        }
    }
    if (!all("dialog[open]").length) {
        for (const card of all("[data-card]").filter(visible)) {
            if (box(card).width < 43.9) faults.push(`${name(card)} is under 44 px`);
        }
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

# A tag hangs from the top of its card, moved up by all its height but for some pixels.
CLEAR_OF_RANK = """(slots) => slots.map((slot) => {
    const {translate} = getComputedStyle(slot, "::after");
    const reach = Number(translate.match(/-100% . ([\\d.]+)px/)[1]);
    const top = (node) => node.getBoundingClientRect().top;
    return top(slot) + reach < top(slot.querySelector(".compact .index"));
})"""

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


def faults_at_every_size(table, state):
    """With large text, and then with normal."""
    page, faults = table.page, []
    size_before = page.viewport_size
    page.evaluate(PAINT, False)
    for pixels in (21, 16):
        enlarge_text(page, pixels)
        expect(page.locator("html")).to_have_css("font-size", f"{pixels}px")
        for size in (*EXTREMES, *SIZES):
            resize(page, size)
            found = page.evaluate(FAULTS, ALWAYS_SHOWN)
            faults += [f"{state} at {size}, text {pixels} px: {fault}" for fault in found]
        page.set_viewport_size(size_before)
    page.evaluate(PAINT, True)
    return faults


@pytest.mark.usefixtures("failed_requests")
@pytest.mark.parametrize("name", TOURS)
def test_every_state_fits_every_size_and_axe_finds_nothing(sit, axe_violations, name):
    decks, tour = TOURS[name]
    table, faults = sit(*decks, size=(1024, 768)), []
    use_wide_font(table.page)
    for state in tour(table):
        faults += faults_at_every_size(table, state)
        table.page.evaluate(EXTRAS, True)
        faults += [f"{state}: {fault}" for fault in axe_violations(table.page)]
        table.page.evaluate(EXTRAS, False)
    assert not faults, "\n".join(faults)


def test_ten_pickups_fit_with_every_aid_and_in_practice(sit):
    table = sit(TEN_PICKUPS)
    use_wide_font(table.page)
    table.choose("rules", "oklahoma")
    table.set("Show dead cards you need")
    table.press("menu", "guide-again")
    feed_the_computer(table)
    assert len(table.cards("#pickups .card")) == 10
    faults = faults_at_every_size(table, "ten pickups")

    view = table.view()
    table.skip_to_the_end(view["id"])
    practice = table.page.request.post(
        f"{table.url}/api/matches/{view['id']}/hands/1/practice", data={"step": len(view["events"])}
    )
    table.page.goto(f"{table.url}/?match={practice.json()['id']}")
    use_wide_font(table.page)
    expect(table["practice"]).to_be_visible()
    faults += faults_at_every_size(table, "practice")
    assert not faults, "\n".join(faults)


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


def test_no_label_is_covered_by_a_lifted_card_nor_a_rank_by_a_tag(sit):
    table = sit(TWO_WAYS, **PHONE)
    to_the_knock(table)
    table.hit(table.card("As"))
    band = table["hand"].locator(".band").first.bounding_box()
    assert band["y"] + band["height"] < table.card("As").locator(".card").bounding_box()["y"]
    table.press("knock", "knock")
    assert table.page.eval_on_selector_all('#showdown [data-tag="+"]', CLEAR_OF_RANK) == [True] * 3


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
