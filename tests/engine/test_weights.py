"""Files of weights: those of release 1.0.0 play as they did, and damaged ones are refused."""

import numpy as np
import pytest

from ginrummy import OKLAHOMA, STANDARD, house_rules
from ginrummy.kernels.net import PLAY_ON, shapes
from ginrummy.kernels.policy import weigh
from ginrummy.players.engine import read_view, shipped
from ginrummy.players.weights import SHIPPED, WeightsError, load_weights, save_weights
from ginrummy.rules.match import Match
from tests.rules.helpers import HOPELESS, KNOCKER, played, stacked

OLD_SHAPES = {"belief_situation": (64, 64), "value_first": (192, 64), "value_second": (64, 64)}


def test_a_file_of_the_first_release_gives_the_values_that_it_did(tmp_path):
    rng = np.random.default_rng(0)
    old = {name: rng.normal(0, 0.2, shape) for name, shape in (shapes(64) | OLD_SHAPES).items()}
    del old["value_shape"]
    tables = rng.random((2, 151, 151))
    np.savez(tmp_path / "old.npz", **old, chances=tables)
    weights = load_weights(tmp_path / "old.npz")
    for rules, table in zip((STANDARD, OKLAHOMA), tables, strict=True):
        assert (weights.model.chances(rules).table == table).all()

    rules = house_rules(gin_bonus=50, big_gin_bonus=90, next_dealer="loser")
    hand = played(stacked(KNOCKER, HOPELESS, "Kh", "Kd", rules), "pass", "pass", "stock")
    state = read_view(Match.at(hand).view(0), weights)
    weigh(weights.net, state, True)
    # The old inputs: 76 of context and 111 of the candidate, each padded with zeros.
    hidden = np.concatenate([state["context"][8:], [0] * 4, state["rows"][0][:111], [0]])
    for layer in ("value_first", "value_second", "value_third"):
        hidden = np.maximum(0, hidden @ old[layer] + old[f"{layer}_bias"])
    expected = (old["value_heads"] @ hidden + old["value_heads_bias"])[PLAY_ON]
    assert state["value"][0] == pytest.approx(expected, abs=1e-3)


def test_saved_weights_load_unchanged(tmp_path):
    save_weights(tmp_path / "copy.npz", shipped())
    copy = load_weights(tmp_path / "copy.npz")
    assert (copy.net == shipped().net).all()
    assert (copy.model.endings == shipped().model.endings).all()


@pytest.mark.parametrize("damage", [lambda a: a[:5], lambda a: a * np.nan, lambda a: 0 * a])
def test_damaged_counts_of_endings_are_refused(tmp_path, damage):
    with np.load(SHIPPED) as arrays:
        np.savez(tmp_path / "bad.npz", **{**arrays, "endings": damage(arrays["endings"])})
    with pytest.raises(WeightsError, match="how hands end"):
        load_weights(tmp_path / "bad.npz")
