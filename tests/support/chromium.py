"""Finding and starting the installed Chromium."""

import os
import shutil

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
OFFLINE_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def find_chromium():
    on_path = filter(None, map(shutil.which, NAMES))
    return os.environ.get("GINRUMMY_CHROMIUM") or next(on_path, None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(), args=OFFLINE_FLAGS)
