"""Starting the installed Firefox and WebKit, through Selenium."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver

GECKO = Path(__file__).parents[2] / ".run" / "gecko" / "bin"  # where .ci/run puts it


def require(found, remedy):
    if not found:
        pytest.skip(remedy)
    return str(found)


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = require(
        shutil.which("firefox-esr") or shutil.which("firefox"),
        "Firefox is missing: `apt install firefox-esr`",
    )
    driver = require(
        shutil.which("geckodriver") or shutil.which("geckodriver", path=GECKO),
        "geckodriver is missing: `cargo install geckodriver`, or on Debian `.ci/run install`",
    )
    options.add_argument("-headless")
    service = webdriver.FirefoxService(driver, log_output=str(folder / "driver.log"))
    with webdriver.Firefox(options, service) as browser:
        yield browser


@contextmanager
def webkit(folder):
    remedy = "WebKit is missing: `apt install webkit2gtk-driver xvfb dbus-x11`"
    driver = require(shutil.which("WebKitWebDriver"), remedy)
    options = webdriver.WebKitGTKOptions()
    programs = sorted(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
    options.binary_location = require(next(iter(programs), None), remedy)
    options.add_argument("--automation")
    with _screen(require(shutil.which("Xvfb"), remedy)) as display:
        environment = {**os.environ, "DISPLAY": display, "GDK_BACKEND": "x11"}
        log = str(folder / "driver.log")
        service = webdriver.WebKitGTKService(driver, log_output=log, env=environment)
        with webdriver.WebKitGTK(options, service) as browser:
            yield browser


@contextmanager
def _screen(xvfb):
    """WebKitGTK has no headless mode. Xvfb picks a free display, and prints its number."""
    command = [xvfb, "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()
