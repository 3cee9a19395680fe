"""What keeps the page working in the oldest supported browsers, and what older ones are told."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]
TOO_NEW = {
    "css": [
        "a { color: light-dark(red, blue); }",
        ":root { --ink: light-dark(red, blue); }",
        'a::after { content: "x" / ""; }',
        "a { b { color: red; } }",
        "a { color: rgb(from red r g b); }",
        "a { field-sizing: content; }",
    ],
    "js": [
        "document.body.checkVisibility();",
        "document.body.showPopover();",
        "AbortSignal.any([]);",
        "requestIdleCallback(() => {});",
    ],
}
OLD_ENOUGH = {"css": "a:has(b) { translate: 1cqw; }", "js": "/(?<=a)b/.test([''].at(-1));"}


@pytest.mark.parametrize("language", TOO_NEW)
def test_the_linter_refuses_what_a_supported_browser_lacks(language):
    if not (shutil.which("npm") and (ROOT / "node_modules" / "eslint").exists()):
        pytest.skip("the linters are missing: install Node.js and run `npm ci`")
    lines = [OLD_ENOUGH[language], *TOO_NEW[language]]
    command = [shutil.which("npm"), "run", "--silent", f"compat:{language}", "--", "--stdin"]
    done = subprocess.run(command, cwd=ROOT, input="\n".join(lines), capture_output=True, text=True)
    assert done.returncode != 0
    refused = {int(line) for line in re.findall(r"(\d+):\d+", done.stdout + done.stderr)}
    assert refused == set(range(2, len(lines) + 1))


def test_an_older_browser_gets_one_sentence(new_page, serve, console_errors):
    server = serve()
    for path, lack in {
        "/": "delete CSS.registerProperty",
        "/rules": "CSS.supports = () => false",
    }.items():
        page = new_page()
        page.add_init_script(lack)
        page.goto(server.url + path)
        expect(page.locator("body")).to_have_text(
            "This browser is too old for Gin Rummy, which needs at least Safari 16.4, "
            "Firefox 128 or Chrome 111."
        )
        expect(page.get_by_text("too old")).to_be_in_viewport()
    console_errors.clear()  # the page's own scripts find their elements gone
