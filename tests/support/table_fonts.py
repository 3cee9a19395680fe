"""A wide font and large text, whatever fonts the machine has."""

from pathlib import Path

FONTS = Path(__file__).parents[2] / "node_modules" / "dejavu-fonts-ttf" / "ttf"
USE_FONTS = """async () => {
    const faces = [
        ["Wide", "DejaVuSans", "400"],
        ["Wide", "DejaVuSans-Bold", "600 700"],
        ["WideSerif", "DejaVuSerif-Bold", "600 700"],
    ];
    for (const [family, file, weight] of faces) {
        const bytes = await (await fetch(`/test-fonts/${file}.ttf`)).arrayBuffer();
        document.fonts.add(await new FontFace(family, bytes, {weight}).load());
    }
    document.documentElement.style.setProperty("--font", "Wide");
    document.documentElement.style.setProperty("--font-display", "WideSerif");
}"""


def use_wide_font(page):
    """Set the open page in DejaVu, the widest of the common system fonts."""
    assert FONTS.exists(), "the test fonts are missing: run `npm ci`"
    page.route(
        "**/test-fonts/*",
        lambda route: route.fulfill(path=FONTS / route.request.url.rpartition("/")[2]),
    )
    page.evaluate(USE_FONTS)


def enlarge_text(page, pixels=21):
    """Raise the browser's own text size from 16 px to just over 130%."""
    sizes = {"fontSizes": {"standard": pixels}}
    page.context.new_cdp_session(page).send("Page.setFontSizes", sizes)
