import csv
import json
from dataclasses import replace
from itertools import chain

import numpy as np
import pytest

from ginrummy.kernels.mind import CONTEXT, SITUATION
from ginrummy.kernels.net import DRAW, KNOCK_NOW, PLAY_ON, pack
from ginrummy.kernels.policy import weigh
from ginrummy.lab.training.duel import duel
from ginrummy.lab.training.lessons import close, new_notebook
from ginrummy.lab.training.partners import GREEDY, PROBES
from ginrummy.players.engine import read_view, shipped
from ginrummy.players.weights import SHIPPED, load_weights
from ginrummy.rules.cards import DECK
from ginrummy.rules.match import Match
from ginrummy.rules.moves import Kind
from tests.players.helpers import ginrummy, refusal
from tests.rules.helpers import random_hands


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
        view = Match(hand, scores_before=(80, 30)).view(hand.turn)
        mind = read_view(view, shipped())
        weigh(net, mind, True)

        seen = mind["context"][:SITUATION], mind["states"].astype(int), mind["recent"]
        beliefs = nets.beliefs(*(torch.tensor(part)[None] for part in seen))[0].sigmoid().detach()
        for card in view.hand + view.unseen:
            assert mind["belief"][:, card] == pytest.approx(beliefs[DECK.index(card)], abs=1e-4)
        for option in range(mind["options"]):
            kind = list(Kind)[mind["kind"][option]]
            if kind is not Kind.TAKE:
                inputs = np.concatenate(
                    [mind["context"][:CONTEXT], mind["rows"][mind["row"][option]]]
                )
                value = nets.values(torch.tensor(inputs))[heads.get(kind, DRAW)].item()
                wall = kind is Kind.DISCARD and view.stock == 2
                assert mind["value"][option] == pytest.approx(0 if wall else value, abs=1e-4)


def test_an_exploring_move_does_not_count_against_the_one_before():
    book = new_notebook(8)
    book.decisions[["head", "previous", "best", "chosen"]][:2] = [
        (DRAW, -1, 0, 0),
        (PLAY_ON, 0, 3, 1),
    ]
    book.bookmarks["latest"], book.bookmarks["trace"] = 1, 0.5
    close(book, 0, 2.0)
    assert book.decisions["targets"][1, PLAY_ON] == 2
    assert book.decisions["targets"][0, DRAW] == 3 + 0.5 * (2 - 1)


def test_a_duel_is_seeded_whatever_the_number_of_threads():
    weights = shipped()
    for probe in PROBES.values():
        one = duel(weights, weights, 102, their_style=probe, seed=3)
        assert one == duel(weights, weights, 102, their_style=probe, seed=3, jobs=2)
        assert one.wins > 0


def test_a_stopped_run_resumes_and_learns_from_nothing(torch, tmp_path):
    from ginrummy.lab.training.learner import Recipe
    from ginrummy.lab.training.run import RunError, train

    recipe, shown = Recipe(hands=5000, width=64, round_matches=16, batch=256, memory=50_000), []

    def stop_early(hands):
        if hands > 2000:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(recipe, tmp_path, 1, stop_early)
    with pytest.raises(RunError, match="seed = 1, not 2"):
        train(replace(recipe, seed=2), tmp_path, 1, shown.append)
    train(recipe, tmp_path, 1, shown.append)
    assert shown[0] > 1000
    assert shown[-1] == 5000

    with (tmp_path / "curve.csv").open() as file:
        hands = [int(row["hands"]) for row in csv.DictReader(file)]
    assert hands == sorted(set(hands))
    assert hands[0] < 2000
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")
    weights = load_weights(tmp_path / "expert.npz")
    assert duel(weights, weights, 400, their_style=GREEDY).wins > 200


def test_a_damaged_checkpoint_is_refused_and_kept(torch, tmp_path):
    (tmp_path / "checkpoint.pt").write_text("half a file")
    assert "not a readable checkpoint" in refusal(ginrummy("train", "--out", tmp_path))
    assert (tmp_path / "checkpoint.pt").read_text() == "half a file"


def test_the_duel_command_reports_and_refuses(tmp_path):
    done = ginrummy("duel", SHIPPED, "never-take", "--matches", 41, "--seed", -3, "--json")
    result = json.loads(done.stdout)
    assert result["matches"] == 41
    assert result["wins"] > 25
    (tmp_path / "cut.npz").write_bytes(SHIPPED.read_bytes()[:9000])
    assert "not a file of weights" in refusal(ginrummy("duel", "expert", tmp_path / "cut.npz"))
    assert "No such file" in refusal(ginrummy("duel", "expert", "gin"))
