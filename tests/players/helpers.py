"""Odd players, which worker processes must be able to import, and the command."""

import pickle
import subprocess
import sys

from ginrummy.players import advanced
from ginrummy.rules.moves import PASS, TAKE, Kind, Move


def ginrummy(*args, env=None):
    command = [sys.executable, "-m", "ginrummy", *map(str, args)]
    return subprocess.run(command, capture_output=True, text=True, env=env, timeout=120)


def refusal(done):
    """The one line with which a command refused."""
    assert (done.returncode, done.stdout) == (2, "")
    (line,) = done.stderr.splitlines()
    return line


def drifter(view, rng):
    """Plays at random, but never knocks."""
    return rng.choice([move for move in view.legal if move.kind is not Kind.KNOCK])


def moody(view, rng):
    """Drifts towards the wall when the upcard is low, and otherwise plays well."""
    return (drifter if view.upcard.rank <= 5 else advanced.choose)(view, rng)


def recorded(path, view, rng):
    with path.open("ab") as file:
        pickle.dump(view, file)
    return moody(view, rng)


def magpie(view, rng):
    """Always takes from the pile."""
    return TAKE if TAKE in view.legal else advanced.choose(view, rng)


def throws_back(view, rng):
    return Move(Kind.DISCARD, view.taken) if view.taken else magpie(view, rng)


def bluffs(view, rng):
    """Knocks every time, whatever it holds."""
    move = advanced.choose(view, rng)
    return move._replace(kind=Kind.KNOCK) if move.card else move


def always_passes(view, rng):
    return PASS


def hoarder(view, rng):
    """Always takes, and sits on its cards until it has had to draw from the stock."""
    if TAKE in view.legal or any(action.kind is Kind.STOCK for action in view.history):
        return magpie(view, rng)
    return drifter(view, rng)
