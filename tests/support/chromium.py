"""Finding and starting the installed Chromium."""

import os
import shutil

# The shell is the same engine without a window around each page, and takes a third less time.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
OFFLINE_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
# A new window loads its address bar's pop-ups, which costs more than most tests do. This list
# replaces Playwright's own, so it also repeats what we need of that.
UNUSED_FEATURES = [
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "AimEnabled"),
    *("LensOverlay", "MediaRouter", "PaintHolding", "HttpsUpgrades", "OptimizationHints"),
    "NetworkTimeServiceQuerying",
]


def find_chromium():
    on_path = filter(None, map(shutil.which, NAMES))
    return os.environ.get("GINRUMMY_CHROMIUM") or next(on_path, None)


def flags():
    unhinted = "--font-render-hinting=none"  # or the shell rounds each letter's width
    return [*OFFLINE_FLAGS, f"--disable-features={','.join(UNUSED_FEATURES)}", unhinted]


def launch(playwright, *more):
    return playwright.chromium.launch(executable_path=find_chromium(), args=[*flags(), *more])
