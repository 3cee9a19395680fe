"""When run.py installs. Pip is stood in for here; CI starts from a real run of it."""

import importlib.util
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def launcher(tmp_path):
    for name in ("run.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    spec = importlib.util.spec_from_file_location("launcher", tmp_path / "run.py")
    launcher = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(launcher)
    launcher.steps = []

    def create_environment():
        launcher.steps.append("create")
        launcher.PYTHON.parent.mkdir(parents=True, exist_ok=True)
        launcher.PYTHON.touch()

    launcher.create_environment = create_environment
    launcher.install = lambda extras: launcher.steps.append(extras) is None
    return launcher


def test_it_installs_once_and_keeps_its_extras(launcher):
    for extras in (set(), set(), {"test"}, set(), {"lint"}, {"test"}):
        launcher.set_up(extras)
    assert launcher.steps == ["create", set(), {"test"}, {"lint", "test"}]


@pytest.mark.parametrize("name", ["pyproject.toml", "constraints.txt"])
def test_changed_dependencies_are_installed(launcher, tmp_path, name):
    launcher.set_up({"test"})
    with (tmp_path / name).open("a") as file:
        file.write("# changed\n")
    launcher.set_up(set())
    assert launcher.steps == ["create", {"test"}, {"test"}]


def test_an_interrupted_install_is_started_afresh(launcher, monkeypatch):
    def interrupt(extras):
        raise KeyboardInterrupt

    launcher.set_up(set())
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(launcher, "install", interrupt)
        launcher.set_up({"test"})
    launcher.set_up(set())
    assert launcher.steps == ["create", set(), "create", set()]


def test_a_failed_download_leaves_the_game_playable(launcher):
    launcher.set_up(set())
    launcher.install = launcher.has_wheel = lambda _: False
    with pytest.raises(launcher.SetupError, match="pip failed"):
        launcher.set_up({"test"})
    launcher.set_up(set())
    assert launcher.steps == ["create", set()]


def test_where_numba_has_no_wheel_another_python_is_named(launcher):
    launcher.install = lambda extras: False
    launcher.has_wheel = lambda package: "numba" not in package
    with pytest.raises(launcher.SetupError, match=r"Numba has no build .* Install Python 3\.13"):
        launcher.set_up(set())


def test_an_unknown_extra_is_refused(launcher):
    with pytest.raises(launcher.SetupError, match=r"no extra 'trian': choose from .*train"):
        launcher.set_up({"trian"})


@pytest.mark.parametrize(
    ("arguments", "fetches"),
    [
        ([], "offline --quiet"),
        (["--port=0"], "offline --quiet"),
        (["serve", "--runtime", "there"], "offline --quiet --runtime=there"),
        (["serve", "--help"], None),
        (["--version"], None),
        (["melds", "7h"], None),
    ],
)
def test_only_a_server_fetches_for_offline_play_and_does_not_wait(
    launcher, monkeypatch, arguments, fetches
):
    started = []

    def start(command, **_):
        started.append(" ".join(command[4:]))
        return SimpleNamespace(pid=-1)  # which cannot be waited for

    monkeypatch.setattr(launcher.subprocess, "Popen", start)
    assert launcher.prepare(arguments)[3:] == arguments
    assert started == ([fetches] if fetches else [])
