import re


def test_a_small_check_prints_its_tables_and_draws_its_plot(ginrummy, tmp_path):
    plot = tmp_path / "calibration.png"
    run = ginrummy("coach-check", "--size", 0.001, "--seed", 5, "--plot", plot)
    assert run.status == 0, run.err
    assert run.out.startswith("Seed 5, ")
    assert "nan" not in run.out
    losses = dict(re.findall(r"^\| (\w+) \| [\d,]+ \| (\d\.\d{3}) ", run.out, re.MULTILINE))
    assert list(losses) == ["beginner", "intermediate", "advanced", "expert"]
    assert min(losses, key=losses.get) == "expert"
    assert plot.read_bytes().startswith(b"\x89PNG")


def test_bad_usage_is_refused_before_any_work(ginrummy, tmp_path):
    assert "folder is missing" in ginrummy("coach-check", "--plot", tmp_path / "no/a.png").refusal
    assert "must end in .png" in ginrummy("coach-check", "--plot", tmp_path / "a.txt").refusal
    assert "--size" in ginrummy("coach-check", "--size", 0).refusal
    assert "--size" in ginrummy("coach-check", "--size", "nan").refusal
