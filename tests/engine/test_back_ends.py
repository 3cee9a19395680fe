"""The plain back end, which a browser runs, gives what the compiled one does."""

import os
import pickle
import subprocess
import sys

import numpy as np
import pytest

from ginrummy import house_rules
from ginrummy.coach.hints import advise
from ginrummy.lab.positions import options_at, random_positions, view_at
from ginrummy.players.engine import draw_values, shipped
from ginrummy.players.levels import LEVELS
from ginrummy.rules.hand import Phase

ROUNDING = 1e-3  # points: the two add up float32 in different orders
TABLES = [
    (house_rules(target=1), 0.5),
    (house_rules("oklahoma", next_dealer="loser"), 0.5),
    (house_rules("hollywood", target=40, next_dealer="winner"), 0.7),
]
AS_IN_A_BROWSER = """
import pickle, runpy, sys
sys.modules |= dict.fromkeys(["numba", "llvmlite", "cachetools", "filelock", "platformdirs"])
from ginrummy.players.levels import player
for level in ("beginner", "intermediate", "advanced"):
    player(level)
assert "numpy" not in sys.modules
from ginrummy.players import expert
expert.prepare()
pickle.dump(runpy.run_path(sys.argv[1])["answers"](), sys.stdout.buffer)
"""


def answers():
    positions = random_positions(60, seed=1, longest=120)
    views = [*map(view_at, positions)]
    by_phase = {view.phase: view for view in views}
    assert by_phase.keys() == {*Phase} - {Phase.OVER}
    drawing = by_phase[Phase.DRAW]
    return {
        "options": [options_at(position, n % 3 == 0) for n, position in enumerate(positions)],
        "draws": draw_values(drawing, drawing.unseen[-3:]),
        "tables": [shipped().model.chances(rules, edge).table for rules, edge in TABLES],
        "hints": [
            advise(*asked).as_json() for asked in zip(by_phase.values(), LEVELS, strict=True)
        ],
    }


@pytest.fixture(scope="module")
def both():
    command = [sys.executable, "-c", AS_IN_A_BROWSER, __file__]
    env = os.environ | {"GINRUMMY_PLAIN_KERNELS": "1"}
    plain = pickle.loads(subprocess.check_output(command, env=env))
    return {name: (plain[name], compiled) for name, compiled in answers().items()}


def test_moves_have_the_same_values(both):
    for plain, compiled in [*zip(*both["options"], strict=True), both["draws"]]:
        assert plain == pytest.approx(compiled, abs=ROUNDING)


def test_tables_of_chances_are_the_same(both):
    for plain, compiled in zip(*both["tables"], strict=True):
        np.testing.assert_allclose(plain, compiled, rtol=1e-12)


def test_hints_are_the_same(both):
    for plain, compiled in zip(*both["hints"], strict=True):
        losses = [{o["move"]: o["loss"] for o in hint["options"]} for hint in (plain, compiled)]
        assert losses[0] == pytest.approx(losses[1], abs=0.011)  # they are rounded
        assert plain["options"][0] == compiled["options"][0]
        assert plain["holds"] == pytest.approx(compiled["holds"], abs=0.0011)
