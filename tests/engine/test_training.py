import csv
import json
from dataclasses import replace
from itertools import chain

import numpy as np
import pytest

from ginrummy import house_rules
from ginrummy.cli.errors import UsageError
from ginrummy.cli.train import train as train_command
from ginrummy.kernels.inputs import BELIEF_AT
from ginrummy.kernels.net import DRAW, KNOCK_NOW, PLAY_ON, pack, unpack
from ginrummy.kernels.policy import weigh
from ginrummy.kernels.shape import SHAPE_ROWS, SHAPE_SCALE
from ginrummy.kernels.state import KINDS
from ginrummy.lab.training.bias import corrected, measure
from ginrummy.lab.training.duel import duel
from ginrummy.lab.training.partners import GREEDY, PROBES
from ginrummy.lab.training.recipe import Recipe
from ginrummy.lab.training.samples import Sampling, label_decisions, new_recorder
from ginrummy.players.engine import read_view, shipped
from ginrummy.players.weights import SHIPPED, load_weights
from ginrummy.rules.cards import DECK
from ginrummy.rules.match import Match
from ginrummy.rules.moves import Kind
from tests.players.helpers import ginrummy, refusal
from tests.rules.helpers import random_hands

SMALL = Recipe(width=64, batch=256, round_lineups=8, lineup_matches=2, buffer=50_000)


@pytest.fixture(scope="module")
def torch():
    torch = pytest.importorskip(
        "torch", reason="PyTorch is missing: run `python3 run.py setup train`"
    )
    torch.set_num_threads(1)
    return torch


def test_the_kernels_compute_the_nets_that_pytorch_trains(torch):
    from ginrummy.lab.training.models import Nets

    torch.manual_seed(0)
    nets = Nets(width=128)
    for weight in nets.parameters():
        weight.data += 0.05 * torch.randn(weight.shape)
    net, heads = pack(nets.arrays()), {Kind.DISCARD: PLAY_ON, Kind.KNOCK: KNOCK_NOW}
    for hand in chain(*(hands[:-1:3] for hands in random_hands(8, seed=1))):
        view = Match.at(hand, (80, 30)).view(hand.turn)
        state = read_view(view, shipped())
        weigh(net, state, True)

        seen = state["context"][:BELIEF_AT], state["card_states"].astype(int), state["recent"]
        beliefs = nets.beliefs(*(torch.tensor(part)[None] for part in seen))[0].sigmoid().detach()
        for card in view.hand + view.unseen:
            assert state["belief"][:, card] == pytest.approx(beliefs[DECK.index(card)], abs=1e-4)
        for option in range(state["options"]):
            kind = KINDS[state["kind"][option]]
            if kind not in (Kind.TAKE, Kind.BIG_GIN):
                row = state["row"][option]
                inputs = torch.tensor(np.concatenate([state["context"], state["rows"][row]]))
                values = nets.values(inputs[None], state["shapes"][row][None])
                value = values[0, heads.get(kind, DRAW)].item()
                wall = kind is Kind.DISCARD and view.stock == 2
                assert state["value"][option] == pytest.approx(0 if wall else value, abs=1e-4)


def test_the_shape_table_gets_the_gradient_that_pytorch_would_give_it(torch):
    from ginrummy.lab.training.models import embed_shapes

    torch.manual_seed(0)
    table = torch.randn(SHAPE_ROWS, 64, requires_grad=True)
    shapes, weights = torch.randint(SHAPE_ROWS, (50, 10, 3)), torch.randn(50, 64)
    ours = embed_shapes(table, shapes.numpy().astype(np.int16))
    plain = SHAPE_SCALE * table[shapes].sum(2).relu().sum(1)
    gradients = [torch.autograd.grad((out * weights).sum(), table)[0] for out in (ours, plain)]
    torch.testing.assert_close(ours, plain)
    torch.testing.assert_close(*gradients)


@pytest.mark.parametrize(("other_draws", "first_error"), [(np.nan, 0.25 * 3), (2, 2 + 0.5 * 3)])
def test_targets_weigh_luck_less_and_do_not_blame_exploring(other_draws, first_error):
    recorder = new_recorder(8, Sampling(trace=0.5, luck_weight=0.25))
    fields = ["head", "previous", "best", "chosen", "other_draws", "real_share", "luck"]
    recorder.values[fields][:2] = [
        (DRAW, -1, 0, 0, other_draws, 0.5, 0),
        (PLAY_ON, 0, 3, 1, np.nan, 0, 2),
    ]
    recorder.cursor["latest"] = 1
    label_decisions(recorder, 0, 7.0)
    assert recorder.values["targets"][1, PLAY_ON] == 1 + 0.25 * (7 - 2 - 1)
    assert recorder.values["targets"][0, DRAW] == first_error + 0.5 * 0.25 * (7 - 2 - 1)


def test_a_duel_is_seeded_whatever_the_number_of_threads():
    weights = shipped()
    for probe in PROBES.values():
        one = duel(weights, weights, 102, their_style=probe, seed=3)
        assert one == duel(weights, weights, 102, their_style=probe, seed=3, jobs=2)
        assert one.wins > 0


@pytest.fixture
def few_checkpoints(torch, monkeypatch):
    monkeypatch.setattr("ginrummy.lab.training.run.CHECKPOINTS", 4)


def test_a_stopped_run_resumes_and_learns_from_nothing(few_checkpoints, tmp_path):
    from ginrummy.lab.training.run import RunError, train

    recipe, shown = replace(SMALL, hands=3000), []

    def stop_early(hands):
        if hands > 1200:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(recipe, tmp_path, 1, stop_early)
    with pytest.raises(RunError, match="seed = 1, not 2"):
        train(replace(recipe, seed=2), tmp_path, 1, shown.append)
    train(recipe, tmp_path, 1, shown.append)
    assert shown[0] > 750
    assert shown[-1] == 3000

    with (tmp_path / "curve.csv").open() as file:
        hands = [int(row["hands"]) for row in csv.DictReader(file)]
    assert hands == sorted(set(hands))
    assert hands[0] < 1200
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")
    weights = load_weights(tmp_path / "expert.npz")
    assert duel(weights, weights, 400, their_style=GREEDY).wins > 200


def test_a_run_goes_on_from_given_weights(few_checkpoints, tmp_path):
    from ginrummy.lab.training.run import train

    recipe = replace(SMALL, hands=200, start="expert", against="expert")
    train(recipe, tmp_path, 1, lambda hands: None)
    weights = load_weights(tmp_path / "expert.npz")
    before, after = (unpack(side.net)["value_first"] for side in (shipped(), weights))
    assert 0 < np.abs(after - before).mean() < 0.01
    assert duel(weights, shipped(), 200).wins > 75


def test_training_refuses_weights_that_it_cannot_read(torch, tmp_path):
    with pytest.raises(UsageError, match="cannot read"):
        train_command(tmp_path / "run", start=str(tmp_path / "none.npz"))
    assert not (tmp_path / "run").exists()


def test_a_leaning_is_found_and_corrected():
    leaning = corrected(shipped(), taking=-8, knocking=8)
    taking, knocking = measure(leaning, 3000, seed=1, jobs=1, progress=lambda hands: None)
    # Not exactly 8, since the leaning also changes how the hands are played out.
    assert 5 < taking.points < 14
    assert -14 < knocking.points < -4
    assert max(taking.margin, knocking.margin) < 4


def test_corrected_weights_are_written_or_the_cause_is_named(tmp_path):
    command = ("bias", "--hands", 20, "--seed", 1, "--correct")
    ginrummy(*command, tmp_path / "out.npz")
    assert (load_weights(tmp_path / "out.npz").net != shipped().net).any()
    assert "cannot write" in ginrummy(*command, tmp_path / "no" / "out.npz").stderr


def test_a_net_that_is_told_the_wrong_limit_plays_legally_and_worse():
    rules = house_rules(knock_limit=0, target=1)
    assert duel(shipped(), shipped(), 3000, rules=rules, told_standard=True).interval[0] > 0.5


def test_a_damaged_checkpoint_is_refused_and_kept(torch, tmp_path):
    (tmp_path / "checkpoint.pt").write_text("half a file")
    with pytest.raises(UsageError, match="not a readable checkpoint"):
        train_command(tmp_path)
    assert (tmp_path / "checkpoint.pt").read_text() == "half a file"


def test_the_duel_command_reports_and_refuses(tmp_path):
    done = ginrummy("duel", SHIPPED, "never-take", "--matches", 41, "--seed", -3, "--json")
    result = json.loads(done.stdout)
    assert result["matches"] == 41
    assert result["wins"] > 25
    house = "--rules", "hollywood", "--house", '{"target": 30}'
    assert "rules: custom" in ginrummy("duel", "expert", "expert", "--matches", 2, *house).stdout
    (tmp_path / "cut.npz").write_bytes(SHIPPED.read_bytes()[:9000])
    assert "not a file of weights" in refusal(ginrummy("duel", "expert", tmp_path / "cut.npz"))
    assert "No such file" in refusal(ginrummy("duel", "expert", "gin"))
