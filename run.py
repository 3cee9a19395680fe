#!/usr/bin/env python3
"""Runs the game from a checkout, with nothing installed but Python.

    python3 run.py                 start the game
    python3 run.py ARGUMENTS...    the same as `ginrummy ARGUMENTS...`
    python3 run.py test [...]      run the tests; further arguments go to pytest
    python3 run.py setup [EXTRA]   only install, with extras of pyproject.toml such as train

Each installs what it needs into .run/ first. Deleting that folder is always safe. Starting the
game also runs `ginrummy offline` in the background.
"""

import sys

# Before the other imports, and the file keeps to old syntax, so that an old Python gets this far.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("ginrummy needs Python 3.11 or newer, and this is " + sys.version.split()[0])

import argparse
import hashlib
import importlib.util
import json
import os
import shutil
import sqlite3
import subprocess
import tomllib
import venv
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
WORK = ROOT / ".run"
VENV = WORK / "venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Says what the environment holds. It is absent while pip works, so a cut-off install is redone.
RECEIPT = VENV / "receipt.json"
PROJECT = ROOT / "pyproject.toml"
CONSTRAINTS = ROOT / "constraints.txt"
PIP_INSTALL = ["install", "--quiet", "--disable-pip-version-check", "--only-binary=:all:"]
ON_EVERY_CORE = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]
GAME = ["-P", "-m", "ginrummy"]
INTERRUPTED = 130
NUMBA = "numba>=0.61"
SAFE_PYTHON = "3.13"  # the newest that Numba is built for on Intel Macs too


class SetupError(Exception):
    """The message says what to do about it."""


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: str | Path, quietly: bool = False) -> bool:
    # Standard input and output belong to the command that the user asked for.
    output = subprocess.DEVNULL if quietly else sys.stderr
    done = subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    return done.returncode == 0


def digest(*files: Path) -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Lock with SQLite: it does so on every system, and lets go if the process dies."""
    WORK.mkdir(exist_ok=True)
    with closing(sqlite3.connect(WORK / "lock", timeout=1)) as lock:
        told = False
        while not lock.in_transaction:
            try:
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                if not told:
                    say("Waiting for another set-up of this checkout to finish...")
                told = True
        yield


def create_environment() -> None:
    venv.create(VENV, clear=True, symlinks=os.name != "nt")
    inside = [str(PYTHON), "-m", "ensurepip", "--default-pip"]
    if importlib.util.find_spec("ensurepip") and succeeds(*inside, quietly=True):
        return
    # Debian and Ubuntu ship Python without ensurepip. A pip outside can stand in for it.
    outside = [sys.executable, "-m", "pip", "--python", str(PYTHON), *PIP_INSTALL, "pip"]
    if not (importlib.util.find_spec("pip") and succeeds(*outside)):
        raise SetupError(
            "this Python cannot put pip into a virtual environment. On Debian or Ubuntu, run "
            f"`sudo apt install python3.{sys.version_info.minor}-venv` and try again."
        )


def install(extras: set[str]) -> bool:
    target = f".[{','.join(sorted(extras))}]" if extras else "."
    pip = [str(PYTHON), "-m", "pip", *PIP_INSTALL, "--editable", target]
    if succeeds(*pip, "--constraint", CONSTRAINTS.name):
        return True
    if os.environ.get("CI"):
        return False
    say("The tested versions did not install. Trying the newest that this system has...")
    return succeeds(*pip, "--retries=1")


def has_wheel(package: str) -> bool:
    pip = [str(PYTHON), "-m", "pip", *PIP_INSTALL, "--dry-run", "--ignore-installed", "--no-deps"]
    return succeeds(*pip, "--retries=0", package, quietly=True)


def why_pip_failed() -> str:
    """A package that every Python has tells a missing wheel from a missing network."""
    if has_wheel("typing-extensions") and not has_wheel(NUMBA):
        return (
            f"Numba has no build for Python {sys.version_info.major}.{sys.version_info.minor} on "
            f"this kind of computer. Install Python {SAFE_PYTHON}, and run this with it."
        )
    return "pip failed, for the reason above. Check the network and try again."


def set_up(extras: set[str]) -> None:
    """Bring the environment in line with the checkout, keeping the extras that it has."""
    offered = set(tomllib.loads(PROJECT.read_text("utf-8"))["project"]["optional-dependencies"])
    if not extras <= offered:
        raise SetupError(
            f"there is no extra {min(extras - offered)!r}: choose from {', '.join(sorted(offered))}"
        )
    had = {}
    with suppress(OSError, ValueError):
        had = json.loads(RECEIPT.read_text("utf-8"))
    extras = extras | offered.intersection(had.get("extras", []))
    wanted = {
        "place": str(ROOT),
        "python": list(sys.version_info[:2]),
        "dependencies": digest(PROJECT, CONSTRAINTS),
        "extras": sorted(extras),
    }
    usable = PYTHON.exists() and all(had.get(key) == wanted[key] for key in ("place", "python"))
    if usable and had == wanted:
        return

    say(f"Installing into {VENV}. This takes a minute or two, once...")
    RECEIPT.unlink(missing_ok=True)
    if not usable:
        create_environment()
    if install(extras):
        RECEIPT.write_text(json.dumps(wanted), "utf-8")
        return
    if usable:  # pip fetches everything before it changes anything: what worked offline still does
        RECEIPT.write_text(json.dumps(had), "utf-8")
    raise SetupError(why_pip_failed())


def set_up_node() -> None:
    """Fetch axe-core and the page's checkers. Without them, the tests that need them say so."""
    npm, wanted = shutil.which("npm"), digest(ROOT / "package-lock.json")
    receipt = ROOT / "node_modules" / ".receipt"
    if npm is None or (receipt.exists() and receipt.read_text("utf-8") == wanted):
        return
    say("Installing the page's checkers into node_modules...")
    if succeeds(npm, "ci", "--no-audit", "--no-fund"):
        receipt.write_text(wanted, "utf-8")


def fetch_for_offline_play(arguments: list[str]) -> None:
    """Beside a server that is starting, which offers the files once they are there."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--runtime", nargs="?")
    given, others = parser.parse_known_args(arguments)
    word = "".join(arguments[:1]) or "serve"
    if not (word == "serve" or word.startswith("-")) or {"-h", "--help", "--version"} & {*others}:
        return
    folder = [f"--runtime={given.runtime}"] if given.runtime else []
    command = [str(PYTHON), *GAME, "offline", "--quiet", *folder]
    child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    if sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, child.pid, 19)


def prepare(arguments: list[str]) -> list[str]:
    """Install what the arguments need, and return what to run with the environment's Python."""
    word, rest = "".join(arguments[:1]), arguments[1:]
    if word == "setup":
        set_up(set(rest))
        if {"lint", "test"}.intersection(rest):
            set_up_node()
        return []
    if word == "test":
        # Not the extra `train`: on Linux, PyTorch brings gigabytes of CUDA unless told otherwise.
        set_up({"env", "test", "postgres", *(["eaai"] if shutil.which("javac") else [])})
        set_up_node()
        os.chdir(ROOT)
        return ["-m", "pytest", *ON_EVERY_CORE, *rest]
    set_up(set())
    fetch_for_offline_play(arguments)
    return [*GAME, *arguments]


def become(command: list[str]) -> NoReturn:
    if os.name != "nt":
        os.execv(command[0], command)
    child = subprocess.Popen(command)
    while True:
        with suppress(KeyboardInterrupt):  # the child gets it too, and decides when to stop
            sys.exit(child.wait())


def main() -> None:
    try:
        with one_at_a_time():
            arguments = prepare(sys.argv[1:])
    except KeyboardInterrupt:
        say("Stopped. Run the same command again to finish setting up.")
        sys.exit(INTERRUPTED)
    except (SetupError, OSError, sqlite3.Error) as error:
        say(f"ginrummy: cannot set up {WORK}: {error}")
        sys.exit(2)
    if arguments:
        become([str(PYTHON), *arguments])


if __name__ == "__main__":
    main()
