"""The game page as a player uses it, for the browser tests."""

from playwright.sync_api import expect

SIZES = [(360, 640), (390, 844), (844, 390), (768, 1024), (1366, 768), (1920, 1080)]
PHONE = {"size": (360, 640), "has_touch": True, "is_mobile": True}
# The page ignores a second tap on one spot within 250 ms.
OUTLAST_A_SLIP = "new Promise((resolve) => setTimeout(resolve, 260))"
FINISH_HAND = """async (path) => {
    let view = await (await fetch(path)).json();
    while (!view.result) {
        const body = JSON.stringify({seq: view.seq, move: view.legal.at(-1)});
        const headers = {"Content-Type": "application/json"};
        view = await (await fetch(`${path}/moves`, {method: "POST", headers, body})).json();
    }
}"""


class Table:
    """Presses things with the mouse or, given `touch`, with a finger."""

    def __init__(self, page, url, *, touch=False):
        self.page, self.touch = page, touch
        self._last_tapped = None
        page.goto(url)
        self.phase()

    def __getitem__(self, name):
        return self.page.locator(f"#{name}")

    def card(self, code):
        return self.page.locator(f'button[data-card="{code}"]')

    def cards(self, selector="button[data-card]"):
        return self.page.eval_on_selector_all(
            selector, "nodes => nodes.map((node) => node.dataset.card ?? node.dataset.face)"
        )

    def phase(self):
        """Wait until it is the player's move, and say which kind."""
        return self.page.locator('#table:not([data-phase="busy"])').get_attribute("data-phase")

    def press(self, *names):
        for name in names:
            self.hit(self[name])
            self.phase()

    def hit(self, target):
        if not self.touch:
            target.click()
            return
        if str(target) == self._last_tapped:
            self.page.evaluate(OUTLAST_A_SLIP)
        self._last_tapped = str(target)
        target.tap()

    def discard(self, code):
        self.hit(self.card(code))
        self.press("pile")

    def drawn(self):
        return self.cards('button[data-tag="New"]')[0]

    def choose(self, menu, option):
        """Pick from the rules or the level menu."""
        self.press(f"{menu}-menu")
        self.hit(self.page.locator(f'#{menu}-options [value="{option}"]'))
        self.phase()

    def set(self, *labels):
        """Press controls in the settings."""
        self.press("menu")
        for label in labels:
            self.hit(self.page.get_by_label(label, exact=True))
        self.close_dialog()

    def close_dialog(self):
        self.hit(self.page.locator("dialog[open]").get_by_label("Close"))

    def drag(self, source, target):
        source.hover()
        self.page.mouse.down()
        self.page.mouse.move(*centre(target), steps=3)
        self.page.mouse.up()
        self.phase()

    def view(self):
        """The match as the server has it."""
        return self.page.evaluate("async () => (await (await fetch('/api/table')).json()).match")

    def skip_to_the_end(self, match):
        """Finish the hand behind the page's back, and reload."""
        self.page.evaluate(FINISH_HAND, f"/api/matches/{match}")
        self.page.reload()
        self.phase()

    def says(self, **texts):
        for name, text in texts.items():
            expect(self[name.replace("_", "-")]).to_have_text(text)


def centre(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
