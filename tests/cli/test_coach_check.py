import re
import shutil

import pytest

from ginrummy.coach import fitted
from ginrummy.players.weights import shipped_version


@pytest.fixture
def scratch_numbers(tmp_path, monkeypatch):
    """--fit writes to a copy, and the shipped numbers are read again afterwards."""
    monkeypatch.setattr(fitted, "PATH", tmp_path / "fitted.json")
    shutil.copy(fitted.__file__.replace(".py", ".json"), fitted.PATH)
    yield
    fitted.fitted.cache_clear()


def test_a_small_check_refits_prints_its_tables_and_draws_its_plot(
    ginrummy, tmp_path, scratch_numbers
):
    shipped = fitted.fitted()
    plot = tmp_path / "calibration.png"
    run = ginrummy("coach-check", "--size", 0.001, "--seed", 5, "--fit", "--plot", plot)
    assert run.status == 0, run.err
    assert run.out.startswith("Seed 5, ")
    assert "nan" not in run.out
    losses = dict(re.findall(r"^\| (\w+) \| [\d,]+ \| (\d\.\d{3}) ", run.out, re.MULTILINE))
    assert list(losses) == ["beginner", "intermediate", "advanced", "expert"]
    assert min(losses, key=losses.get) == "expert"
    assert plot.read_bytes().startswith(b"\x89PNG")
    refitted = fitted.fitted()
    assert refitted.weights == shipped_version()
    assert refitted.rates != shipped.rates and refitted.rates.keys() == shipped.rates.keys()


def test_the_sample_shows_flagged_moves_of_four_kinds_of_player(ginrummy):
    run = ginrummy("coach-check", "--sample", 4, "--seed", 5)
    assert len(set(re.findall(r"^\d\. (\w+) against", run.out, re.MULTILINE))) == 4
    losses = re.findall(r"loss ([\d.]+)\n  - \w", run.out)
    assert len(losses) == 4 and min(map(float, losses)) >= 2


def test_bad_usage_is_refused_before_any_work(ginrummy, tmp_path):
    assert "folder is missing" in ginrummy("coach-check", "--plot", tmp_path / "no/a.png").refusal
    assert "must end in .png" in ginrummy("coach-check", "--plot", tmp_path / "a.txt").refusal
    assert "--size" in ginrummy("coach-check", "--size", 0).refusal
    assert "--size" in ginrummy("coach-check", "--size", "nan").refusal
    assert "leave out" in ginrummy("coach-check", "--sample", 1, "--fit").refusal
