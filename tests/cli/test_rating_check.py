import re

import pytest

from ginrummy.coach import rating
from ginrummy.lab.rating_check import players, study
from ginrummy.players.levels import LEVELS
from ginrummy.players.weights import shipped_version


@pytest.fixture
def few_players(tmp_path, monkeypatch):
    """--fit writes elsewhere, and the shipped scale is read again afterwards."""
    monkeypatch.setattr(rating, "PATH", tmp_path / "rating.json")
    rating.PATH.touch()
    monkeypatch.setattr(study, "FITTING", players.FITTING[:1])
    monkeypatch.setattr(study, "HELD_OUT", [players.HELD_OUT[0], players.HELD_OUT[9]])
    monkeypatch.setattr(study, "TERMS", {"oklahoma": study.TERMS["oklahoma"]})
    yield
    rating.scale.cache_clear()


def test_the_shipped_scale_is_for_the_shipped_weights_and_orders_the_levels():
    shipped = rating.scale()
    assert shipped.weights == shipped_version()
    assert sorted(shipped.levels, key=shipped.levels.get) == [*shipped.levels] == [*LEVELS]


def test_no_player_is_both_fitted_to_and_held_out():
    fitted, held_out = (
        {p.style.tobytes() for p in side} for side in (players.FITTING, players.HELD_OUT)
    )
    assert len(held_out - fitted) == len(players.HELD_OUT) >= 12


def test_a_small_check_refits_and_prints_its_tables(ginrummy, few_players):
    run = ginrummy("rating-check", "--size", 0.004, "--seed", 5, "--fit")
    assert run.status == 0, run.err
    assert f"costs {rating.scale().slope:.0f}," in run.out
    estimates = dict(
        re.findall(r"^\| ([\w ,]+) \| [^|]+± [^|]+\| ([\d.]+)%", run.out, re.MULTILINE)
    )
    strong, weak = (float(estimates[player.name]) for player in study.HELD_OUT)
    assert strong > weak
    named_first = re.findall(r"^\| `[\w-]+`.* (\d) of 1 \| \d of 1 \|", run.out, re.MULTILINE)
    assert len(named_first) == 8 and named_first.count("1") >= 6
    assert re.search(r"and mends it \| 4 of 4 \| \+0 \| \+0 \|", run.out)
    assert re.search(r"^\| Beginner \| \d{4} \|", run.out, re.MULTILINE)
    assert "--size" in ginrummy("rating-check", "--size", "nan").refusal
