"""The bridge, in a real JVM, against the stand-in referee in java/."""

import json
import os
import pickle
import re
import shutil
import subprocess
import sys
from collections import Counter
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import pytest

from ginrummy import STANDARD, IllegalMove, parse_cards
from ginrummy.lab.eaai import run as eaai
from ginrummy.lab.eaai.errors import BridgeError
from ginrummy.rules.habits import Habits
from ginrummy.rules.hand import Hand, Phase
from ginrummy.rules.match import Match
from ginrummy.rules.moves import Kind, Move
from tests.players import helpers
from tests.players.helpers import ginrummy, refusal

OPPONENT = "ginrummy.Opponent"


@pytest.fixture(scope="module")
def classes(tmp_path_factory):
    if not shutil.which("javac"):
        pytest.skip("Java is missing: install a JDK, such as Debian's default-jdk-headless")
    if not find_spec("jpype"):
        pytest.skip("JPype is missing: pip install '.[eaai]'")
    folder = tmp_path_factory.mktemp("classes")
    sources = Path(__file__).parent.glob("java/ginrummy/*.java")
    subprocess.run(["javac", "-d", folder, *sources], check=True)
    return str(folder)


@pytest.fixture(autouse=True)
def log(tmp_path, monkeypatch):
    monkeypatch.delenv("JAVA_TOOL_OPTIONS", raising=False)  # Java would announce them
    monkeypatch.setenv("REFEREE_LOG", str(tmp_path / "referee.log"))
    return tmp_path / "referee.log"


def command(classes, against, *options, env=None):
    return ginrummy(
        "eaai", "advanced", "--classpath", classes, "--against", against, *options, env=env
    )


def replay(record, seat):
    """Follow the log of one match under our rules: a seat's views, and the finished hands."""
    views, finished, scores, habits = [], [], (0, 0), (Habits(), Habits())
    for line in record.splitlines():
        word, *rest = line.split()
        lists = tuple(map(parse_cards, re.findall(r"\[([^][]+)\]", line)))
        if word == "deal":
            match = Match.at(Hand.deal(STANDARD, lists[0], int(rest[0])), scores)
            match = match._replace(habits=habits)
        elif word == "scores":
            scores = tuple(map(int, rest))
            habits = tuple(shown.after(match.hand, n) for n, shown in enumerate(habits))
            finished.append((match, scores))
        else:
            if match.hand.turn == seat and match.hand.phase is not Phase.FORCED:
                views.append(match.view(seat))
            card = parse_cards(rest[0])[0] if rest else None
            match = match.play(Move(Kind(word), card, lists or None))
    return views, finished


def unpickled(path):
    with path.open("rb") as file:
        while file.peek(1):
            yield pickle.load(file)


def test_the_bridge_gives_the_views_and_results_of_our_own_rules(classes, log, tmp_path):
    player = partial(helpers.recorded, tmp_path / "views")
    tally = eaai.run(player, classes, OPPONENT, matches=16, seed=1)

    expected, seen, wins = [], Counter(), 0
    for number, record in enumerate(log.read_text().split("match\n")[1:]):
        seat = number % 2
        views, finished = replay(record, seat)
        expected += views
        wins += finished[-1][1][seat] >= STANDARD.target
        for match, scores in finished:
            result = match.hand.result
            seen[result.outcome] += 1
            if result.knocker == 1 - seat:  # our declared defence must lose nothing
                assert scores == match.scores
                seen["layoffs"] += bool(result.showdown.layoffs)

    assert list(unpickled(tmp_path / "views")) == expected
    assert set(+seen) == {"gin", "knock", "undercut", "wall", "layoffs"}
    assert (tally.matches, tally.wins, tally.forfeits, tally.opponent_forfeits) == (16, wins, 0, 0)
    assert tally.hands == seen.total() - seen["layoffs"]


def test_a_seed_fixes_the_deals_of_both_matches_of_a_pair_with_any_number_of_jobs(classes, log):
    runs = [
        command(classes, OPPONENT, "--matches", 4, "--seed", 7, "--jobs", jobs, "--json")
        for jobs in (1, 2)
    ]
    assert json.loads(runs[0].stdout) == json.loads(runs[1].stdout)
    assert json.loads(runs[0].stdout)["forfeits"] == 0
    assert "4/4" in runs[0].stderr
    first_deals = Counter(re.findall(r"match\n(.*)", log.read_text()))
    assert list(first_deals.values()) == [4, 4]


@pytest.mark.parametrize("player", [helpers.throws_back, helpers.bluffs])
def test_our_illegal_move_is_a_forfeit(classes, player):
    tally = eaai.run(player, classes, OPPONENT, matches=2, seed=1)
    assert (tally.wins, tally.forfeits, tally.opponent_forfeits) == (0, 2, 0)


def test_a_failure_of_our_player_is_not_blamed_on_the_opponent(classes):
    with pytest.raises(IllegalMove, match="'pass' is no answer"):
        eaai.run(helpers.always_passes, classes, OPPONENT, matches=2, seed=1)


@pytest.mark.parametrize(("name", "said"), [("Bluffer", "Gin!"), ("Thrower", "lost count")])
def test_the_opponents_forfeits_are_counted_apart(classes, name, said):
    done = command(classes, f"{OPPONENT}${name}", "--matches", 2, "--seed", 1, "--json")
    result = json.loads(done.stdout)
    assert (result["wins"], result["forfeits"], result["opponent_forfeits"]) == (2, 0, 2)
    assert said in done.stderr


def test_two_players_who_always_take_still_finish(classes, log):
    tally = eaai.run(helpers.hoarder, classes, f"{OPPONENT}$Magpie", matches=1, seed=1)
    assert (tally.matches, tally.forfeits, tally.opponent_forfeits) == (1, 0, 0)
    assert re.search(r"(take\ndiscard ..\n){49}", log.read_text())


@pytest.mark.parametrize(
    ("against", "cause"),
    [
        ("Nobody", "class Nobody was not found"),
        ("java.lang.String", "does not implement ginrummy.GinRummyPlayer"),
        (f"{OPPONENT}$Needy", "public constructor without arguments"),
        (f"{OPPONENT}$Quitter", "Java exited"),
    ],
)
def test_an_unusable_opponent_is_refused_in_a_line(classes, against, cause):
    assert cause in refusal(command(classes, against, "--jobs", 1))


def test_a_classpath_without_the_referee_is_refused_in_a_line(classes, tmp_path):
    assert "ginrummy.GinRummyGame was not found" in refusal(
        command(tmp_path, OPPONENT, "--jobs", 1)
    )


def test_a_broken_java_is_refused_in_a_line(classes, tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "lib/server").mkdir(parents=True)
    for name in ("libjvm.so", "libjvm.dylib", "libjli.dylib", "jvm.dll"):
        (tmp_path / "lib/server" / name).write_text("not a library")
    done = command(classes, OPPONENT, "--jobs", 1, env=os.environ | {"JAVA_HOME": str(tmp_path)})
    assert "Java did not start" in refusal(done)


def test_without_jpype_the_error_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "jpype", None)
    with pytest.raises(BridgeError, match=r"pip install '\.\[eaai\]'"):
        eaai.run(helpers.moody, "", OPPONENT, matches=2, seed=1)
