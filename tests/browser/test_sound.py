"""The synthesised sounds."""

import pytest

from tests.support.servers import Server

NAMES = [
    "deal",
    "draw",
    "discard",
    "knock",
    "won",
    "lost",
    "gin",
    "big_gin",
    "undercut",
    "match",
    "friend",
]
# A fresh copy of the module plays into a recording. Its peak and its length in seconds.
RECORD = """async (name) => {
    const recording = new OfflineAudioContext(1, 3 * 22050, 22050);
    window.AudioContext = function () { return recording; };
    delete globalThis[Symbol.for("modules")]["common/sound.js"];
    (await import(`/static/common/sound.js?${name}`)).sound(name);
    await new Promise((resolve) => setTimeout(resolve, 30));
    const samples = (await recording.startRendering()).getChannelData(0).map(Math.abs);
    const peak = samples.reduce((most, sample) => Math.max(most, sample));
    return [peak, samples.findLastIndex((sample) => sample > 0.001) / 22050];
}"""
AS_AFTER_A_SCREEN_LOCK = """async () => {
    window.resumed = 0;
    window.AudioContext = class extends AudioContext {
        get state() { return "interrupted"; }
        async resume() { resumed++; }
    };
    (await import("/static/common/sound.js")).sound("draw");
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("sound")) as server:
        yield server


@pytest.fixture
def touched(page, server):
    page.goto(f"{server.url}/melds")
    page.locator("h1").click()
    return page


def test_every_sound_is_audible_soft_and_short(touched):
    for name in NAMES:
        peak, seconds = touched.evaluate(RECORD, name)
        assert 0.01 < peak < 0.6, name
        assert seconds < (0.25 if name in ("draw", "discard") else 2), name


def test_sound_is_resumed_after_a_screen_lock(touched):
    touched.evaluate(AS_AFTER_A_SCREEN_LOCK)
    touched.wait_for_function("() => resumed === 1")
    touched.locator("h1").click()
    assert touched.evaluate("resumed") == 2
