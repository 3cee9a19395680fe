import doctest
import random

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from ginrummy import IllegalMove, house_rules
from ginrummy.env import encoding, env, win_rate
from ginrummy.rules.match import Match
from tests.rules.helpers import DOCS, HOPELESS, KNOCKER, played, random_rules, stacked

# PettingZoo warns of any observation that holds an action mask, unless the game is one of its own.
pytestmark = pytest.mark.filterwarnings("ignore:Observation (is not|space for each)")


def first_observation(game, seed):
    game.reset(seed=seed)
    return game.last()[0]["observation"].tolist()


@pytest.mark.parametrize(
    "rules", ["standard", house_rules("modern", games=3, knock_limit="upcard")]
)
def test_pettingzoos_own_tests_pass(rules):
    api_test(env(rules=rules, render_mode="ansi"), num_cycles=100)
    seed_test(lambda: env(rules=rules), num_cycles=100)
    render_test(lambda render_mode: env(rules, render_mode))


def test_a_human_is_shown_the_table_after_each_move(capsys):
    shown, asked, tables = env(render_mode="human"), env(render_mode="ansi"), []
    for act in (lambda game: game.reset(seed=1), lambda game: game.step(104)):
        act(shown)
        act(asked)
        tables.append(asked.render())
        assert capsys.readouterr().out == f"{tables[-1]}\n\n"
    assert "stock: 31" in tables[0] and tables[0] != tables[1]
    assert (shown.render(), capsys.readouterr().out) == (None, f"{tables[1]}\n\n")


def test_a_seed_fixes_this_episode_and_the_next():
    one, two = env(), env()
    assert first_observation(one, 1) == first_observation(two, 1)
    assert first_observation(one, None) == first_observation(two, None) != first_observation(two, 1)
    assert first_observation(one, 2) != first_observation(two, 1)


def test_a_match_under_any_terms_ends_with_a_winner():
    rng = random.Random(1)
    for seed in range(4):
        game, rewards = env(rules=random_rules(rng)), []
        game.reset(seed=seed)
        for name in game.agent_iter():
            observation, reward, terminated, _, _ = game.last()
            assert game.observation_space(name).contains(observation)
            rewards += [reward] * terminated
            game.step(None if terminated else game.unwrapped.level_action("baseline"))
        assert sorted(rewards) == [-1, 1]


def test_agents_that_never_knock_are_stopped():
    game = env()
    game.reset(seed=1)
    for _ in game.agent_iter():
        observation, reward, terminated, truncated, info = game.last()
        legal = observation["action_mask"].nonzero()[0]
        game.step(None if truncated else legal[0] if legal[0] < 52 else legal[-1])
    assert (reward, terminated, truncated, info["hand"]) == (0, False, True, 20)


def last_legal(observation):
    return int(observation["action_mask"].nonzero()[0][-1])


@pytest.mark.parametrize("form", [np.array, np.int64, np.uint8, lambda n: np.array(n, np.int32)])
def test_an_action_may_have_any_form_that_its_space_contains(form):
    game, plain = env(), env()
    assert first_observation(game, 1) == first_observation(plain, 1)
    assert form(105) in game.action_space("player_0")
    game.step(form(105))
    plain.step(105)
    assert game.agent_selection == plain.agent_selection
    assert game.last()[0]["observation"].tolist() == plain.last()[0]["observation"].tolist()
    result = win_rate(lambda seen: form(last_legal(seen)), "baseline", matches=2)
    assert result == win_rate(last_legal, "baseline", matches=2)


@pytest.mark.parametrize(
    "action",
    [-1, 108, 2**70, None, "take", 105.0, np.array(105.0), np.array([105]), np.array(108)],
    ids=repr,
)
def test_what_the_action_space_lacks_is_refused(action):
    game = env()
    game.reset(seed=1)
    assert action not in game.action_space("player_0")
    with pytest.raises(IllegalMove, match="one whole number from 0 to 107"):
        game.step(action)
    with pytest.raises(IllegalMove, match="one whole number from 0 to 107"):
        win_rate(lambda _: action, "baseline", matches=2)


@pytest.mark.parametrize("action", [0, 106, -1, 108, None, "take"])
def test_an_illegal_action_changes_nothing(action):
    game = env()
    before = first_observation(game, 1)
    with pytest.raises(IllegalMove):
        game.step(action)
    assert game.last()[0]["observation"].tolist() == before


def test_an_observation_is_laid_out_as_the_docs_say():
    hand = played(stacked(KNOCKER, HOPELESS, "Kd", "6s"), "pass", "take", "discard Qh", "stock")
    seen = encoding.observation(Match.at(hand, (50, 25)).view(0))
    planes = [plane.nonzero()[0].tolist() for plane in seen["observation"][:416].reshape(8, 52)]
    assert planes == [
        [8, 9, 10, 16, 26, 27, 28, 29, 42, 43, 44],
        [37],
        [],
        [25],
        [],
        [37],
        [],
        [25],
    ]
    numbers = [0, 0, 0, 1, 0, 30 / 31, 1, 0, 0, 0.5, 0.25, 0, 0, 0, 0]
    assert seen["observation"][416:].tolist() == pytest.approx(numbers)
    assert seen["action_mask"].nonzero()[0].tolist() == [
        *planes[0],
        *(52 + n for n in (16, 26, 29, 43, 44)),
    ]


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="Unknown rules 'canasta'"):
        env(rules="canasta")
    with pytest.raises(ValueError, match="unknown render_mode 'rgb_array'"):
        env(render_mode="rgb_array")
    with pytest.raises(ValueError, match="unknown player 'wizard'"):
        win_rate(min, "wizard")


def test_the_examples_in_the_docs_hold():
    result = doctest.testfile(str(DOCS / "research.md"), module_relative=False, encoding="utf-8")
    assert result.attempted > 0 and result.failed == 0
