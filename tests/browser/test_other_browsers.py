"""Play, with a server and without, in real Firefox and WebKit."""

import time

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support import decks, devices, webdrivers
from tests.support.servers import Server

UPRIGHT, SIDEWAYS = (500, 760), (844, 390)  # Firefox's window gets no narrower
CARDS = "button[data-card]"
DOUBLE_TAP_S = 0.3  # the table ignores a quicker second press on one spot
NOTE_ERRORS = """window.errors = [];
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(`${event.reason}`));"""
FAULTS = """const faults = [];
    const root = document.documentElement;
    if (root.scrollWidth > innerWidth || root.scrollHeight > innerHeight) faults.push("scrolls");
    for (const node of document.querySelectorAll("button[data-card], #stock, #pile, #menu")) {
        const {left, right, top, bottom, width} = node.getBoundingClientRect();
        const name = node.dataset.card ?? node.id;
        const outside = Math.max(-left, -top, right - innerWidth, bottom - innerHeight);
        if (outside > 1) faults.push(`${name} is off the screen`);
        if (width < 43.5) faults.push(`${name} is ${width} px wide`);
    }
    return faults;"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("browsers")
    with Server(folder, [decks.knock()], engine=True, runtime=devices.runtime()) as server:
        yield server


@pytest.fixture(params=[webdrivers.firefox, webdrivers.webkit])
def driver(request, tmp_path):
    with request.param(tmp_path) as driver:
        yield driver


def until(driver, condition, what):
    return WebDriverWait(driver, 120, 0.1).until(lambda _: condition(), f"waited for {what}")


def find(driver, selector):
    def shown():
        return [n for n in driver.find_elements(By.CSS_SELECTOR, selector) if n.is_displayed()]

    return until(driver, shown, selector)[0]


def press(driver, selector):
    find(driver, '#table[data-phase]:not([data-phase="busy"])')
    time.sleep(DOUBLE_TAP_S)
    find(driver, selector).click()


def turn(driver, size):
    """Give the page this size, whatever the window's own frame takes."""

    def fits():
        inner = driver.execute_script("return [innerWidth, innerHeight]")
        if tuple(inner) != size:
            outer = driver.get_window_size()
            width, height = outer["width"] - inner[0], outer["height"] - inner[1]
            driver.set_window_size(size[0] + width, size[1] + height)
            time.sleep(0.5)
        return tuple(inner) == size

    until(driver, fits, f"a window of {size}")


def faults_once_settled(driver):
    for _ in range(50):
        if not (faults := driver.execute_script(FAULTS)):
            break
        time.sleep(0.1)
    return faults


def test_a_hand_is_played_turned_round_and_reviewed(driver, server):
    driver.get(server.url)
    driver.execute_script(NOTE_ERRORS)
    turn(driver, UPRIGHT)
    press(driver, "#pile")
    card = find(driver, 'button[data-card="2s"] .card')
    assert card.value_of_css_property("background-color").replace("a", "").startswith("rgb(2")

    for size in (SIDEWAYS, UPRIGHT, SIDEWAYS, UPRIGHT):
        turn(driver, size)
        assert faults_once_settled(driver) == []

    press(driver, "#knock")
    press(driver, "#knock")
    until(driver, lambda: find(driver, "#score-you").text == "55", "the score")
    find(driver, "#review")

    server.kill()
    press(driver, "#hand-sheet")
    until(driver, lambda: "could not" in find(driver, "#sheet-dialog .wait").text, "the failure")
    server.start()
    press(driver, "#sheet-dialog .close")
    press(driver, "#hand-sheet")
    find(driver, "#sheet table")
    press(driver, "#sheet-dialog .close")
    assert driver.execute_script("return errors") == []
    press(driver, "#review")

    find(driver, '#stepper [aria-label="The end"]').click()
    assert find(driver, "#notes h2").text == "You knocked for 55 points"
    assert len(driver.find_elements(By.CSS_SELECTOR, "#board [data-face]")) >= 20


def test_the_game_is_kept_and_a_hand_is_played_with_the_server_stopped(driver, server):
    driver.get(server.url)
    for selector in ("#menu", "#menu-device", "#device .primary"):
        press(driver, selector)
    until(driver, lambda: devices.READY in find(driver, "#device").text, "the download")
    journal = devices.journal_of(decks.knock(), "expert")
    for rows in devices.rows_for(journal).items():
        driver.execute_script(f"return ({devices.STORED})(arguments)", *rows)

    server.kill()
    try:
        driver.get(server.url)
        driver.execute_script(NOTE_ERRORS)
        press(driver, "#hint")
        until(driver, lambda: "Take" in find(driver, "#hint-text").text, "the hint")
        for selector in ("#pile", "#knock", "#knock"):
            press(driver, selector)
        until(driver, lambda: find(driver, "#score-you").text == "55", "the score")
        press(driver, "#next")
        until(driver, lambda: len(driver.find_elements(By.CSS_SELECTOR, CARDS)) == 10, "a deal")
        find(driver, "#table:not(.over)")
        assert driver.execute_script("return errors") == []
    finally:
        server.start()
