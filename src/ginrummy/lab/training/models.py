"""The two nets in PyTorch. Their parameters are named and shaped as in `kernels.net`."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ginrummy.kernels.machine import BLOCK, Floats
from ginrummy.kernels.mind import RECENT
from ginrummy.kernels.net import GAPS, UNDERCUT, shapes
from ginrummy.kernels.recall import STATES
from ginrummy.lab.training.lessons import UNLABELLED
from ginrummy.rules.cards import DECK

_CARDS = torch.tensor([int(card) for card in DECK])
_RANK_POINTS = torch.arange(1, 14).clamp(max=10)
_UNDERCUT_WEIGHT = 0.1
_KNOCK_WEIGHT = 0.5  # a knock's labels are single results, so noisier than the others


def _rows(table: Tensor, states: Tensor) -> Tensor:
    """The sum over the last axis of each slot's row for its state, as a product: it is quicker."""
    slots, kinds, _ = table.shape
    hot = torch.zeros(*states.shape[:-1], slots * kinds)
    hot.scatter_(-1, states + torch.arange(slots) * kinds, 1.0)
    return hot @ table.flatten(0, 1)


class Nets(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.weights = nn.ParameterDict()
        for name, shape in shapes(width).items():
            spread = 0.0 if len(shape) == 1 else 0.1 if len(shape) == 3 else shape[0] ** -0.5
            self.weights[name] = torch.randn(shape) * (0.02 if "heads" in name else spread)

    def _dense(self, inputs: Tensor, name: str) -> Tensor:
        weights = self.weights
        return functional.linear(inputs, weights[name].T, weights[f"{name}_bias"]).relu_()

    def _heads(self, hidden: Tensor, name: str) -> Tensor:
        return functional.linear(hidden, self.weights[name], self.weights[f"{name}_bias"])

    def values(self, inputs: Tensor) -> Tensor:
        hidden = inputs
        for name in ("value_first", "value_second", "value_third"):
            hidden = self._dense(hidden, name)
        return self._heads(hidden, "value_heads")

    def beliefs(self, situation: Tensor, states: Tensor, recent: Tensor) -> Tensor:
        """Logits by sighting, card of the deck, and belief."""
        weights = self.weights
        gaps = (_RANK_POINTS[:, None] - recent[:, None, :]).clamp(-4, 4) + 4
        gaps = torch.where(recent[:, None, :] > 0, gaps, GAPS - 1)
        by_rank = functional.one_hot(states, STATES).view(-1, 4, 16, STATES).sum(1).float()
        near = by_rank[:, (torch.arange(1, 14)[:, None] + torch.arange(-2, 3)) % 16]
        common = (
            (situation @ weights["belief_situation"] + weights["belief_bias"])[:, None]
            + weights["belief_rank"]
            + near.flatten(2) @ weights["belief_ranks"].flatten(0, 1)
            + _rows(weights["belief_order"], gaps)
        )
        own = _rows(weights["belief_suit"], states[:, (_CARDS[:, None] + torch.arange(-3, 4)) % 64])
        first = (own.view(-1, 4, 13, BLOCK) + common[:, None]).relu_().flatten(1, 2)
        return self._heads(self._dense(first, "belief_second"), "belief_heads")

    def value_loss(self, decisions: Any) -> Tensor:
        guesses = self.values(torch.from_numpy(decisions["inputs"]))
        targets = torch.from_numpy(decisions["targets"])
        known, targets = ~targets.isnan(), targets.nan_to_num()
        errors = (guesses - targets)[:, :UNDERCUT] ** 2 * known[:, :UNDERCUT]
        undercuts = functional.binary_cross_entropy_with_logits(
            guesses[:, UNDERCUT], targets[:, UNDERCUT], known[:, UNDERCUT].float()
        )
        return errors.mean(0) @ torch.tensor([1, _KNOCK_WEIGHT, 1]) + _UNDERCUT_WEIGHT * undercuts

    def belief_loss(self, sightings: Any) -> Tensor:
        def column(name: str) -> Tensor:
            return torch.from_numpy(np.ascontiguousarray(sightings[name]))

        recent = column("recent")[:, :RECENT].long()
        logits = self.beliefs(column("situation"), column("states").long(), recent)
        truth = column("truth")[:, _CARDS]
        known = (truth != UNLABELLED).float()
        return functional.binary_cross_entropy_with_logits(logits, truth * known / 30, known)

    def arrays(self) -> dict[str, Floats]:
        return {name: weight.detach().numpy().copy() for name, weight in self.weights.items()}
