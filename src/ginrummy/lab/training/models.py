"""The two nets in PyTorch. Their parameters are named and shaped as in `kernels.net`."""

from collections.abc import Callable, Mapping
from typing import Any, Self

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ginrummy.kernels.arrays import BLOCK, Floats
from ginrummy.kernels.inputs import RECENT
from ginrummy.kernels.machine import kernel, load, multiply_add, store
from ginrummy.kernels.net import DRAW, GAPS, KNOCK_NOW, PLAY_ON, UNDERCUT, shapes
from ginrummy.kernels.recall import STATES
from ginrummy.kernels.shape import SHAPE_SCALE, embed_shape
from ginrummy.lab.training.samples import UNLABELLED
from ginrummy.rules.cards import DECK

_CARDS = torch.tensor([int(card) for card in DECK])
_RANK_POINTS = torch.arange(1, 14).clamp(max=10)
_SPREADS = {"belief_heads": 0.02, "value_heads": 0.02, "value_shape": 0.2}  # of the first weights
_UNDERCUT_WEIGHT = 0.1
_KNOCK_WEIGHT = 0.5  # a knock's labels are single results, so noisier than the others
# An older PyTorch cannot tell.
_HAS_BFLOAT16 = hasattr(torch.cpu, "get_capabilities") and bool(
    torch.cpu.get_capabilities().get("avx512_bf16")
)


def quick_products() -> torch.autocast:
    """Multiply matrices in bfloat16 where the processor can, which is four times as quick."""
    return torch.autocast("cpu", enabled=_HAS_BFLOAT16)


def _rows(table: Tensor, states: Tensor) -> Tensor:
    """The sum over the last axis of each slot's row for its state, as a product: it is quicker."""
    slots, kinds, _ = table.shape
    hot = torch.zeros(*states.shape[:-1], slots * kinds)
    hot.scatter_(-1, states + torch.arange(slots) * kinds, 1.0)
    return hot @ table.flatten(0, 1)


@kernel
def _embed_shapes(table: Floats, shapes: Any, out: Floats) -> None:
    for index in range(len(shapes)):
        embed_shape(table, shapes[index], out[index])


@kernel
def _shape_gradient(
    table: Floats, shapes: Any, incoming: Floats, out: Floats, passed: Floats
) -> None:
    for index in range(len(shapes)):
        gradient = incoming[index]
        for card in shapes[index]:
            first, second, third = table[card[0]], table[card[1]], table[card[2]]
            for unit in range(BLOCK):
                active = first[unit] + second[unit] + third[unit] > 0
                passed[unit] = gradient[unit] if active else np.float32(0)
            for row in card:
                store(
                    out,
                    row * BLOCK,
                    multiply_add(load(out, row * BLOCK), SHAPE_SCALE, load(passed, 0)),
                )


class _EmbedShapes(torch.autograd.Function):
    """By kernels, since PyTorch's own lookups would take as long as the rest of a step."""

    @staticmethod
    def forward(context: Any, table: Tensor, shapes: Any) -> Tensor:
        context.table, context.shapes = table.detach().numpy(), shapes
        out = np.empty((len(shapes), BLOCK), np.float32)
        _embed_shapes(context.table.ravel(), shapes, out)
        return torch.from_numpy(out)

    @staticmethod
    def backward(context: Any, *incoming: Tensor) -> tuple[Tensor, None]:
        out, passed = np.zeros_like(context.table), np.empty(BLOCK, np.float32)
        _shape_gradient(
            context.table, context.shapes, incoming[0].contiguous().numpy(), out.ravel(), passed
        )
        return torch.from_numpy(out), None


embed_shapes: Callable[[Tensor, Any], Tensor] = _EmbedShapes.apply


class Nets(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.weights = nn.ParameterDict()
        for name, shape in shapes(width).items():
            spread = 0.0 if len(shape) == 1 else 0.1 if len(shape) == 3 else shape[0] ** -0.5
            self.weights[name] = torch.randn(shape) * _SPREADS.get(name, spread)

    @classmethod
    def holding(cls, arrays: Mapping[str, Floats]) -> Self:
        nets = cls(width=len(arrays["value_first_bias"]))
        for name, array in arrays.items():
            # A table of shapes that is all zero, as in old weights, would never learn.
            if name != "value_shape" or array.any():
                nets.weights[name].data.copy_(torch.from_numpy(array))
        return nets

    def _dense(self, inputs: Tensor, name: str) -> Tensor:
        weights = self.weights
        return functional.linear(inputs, weights[name].T, weights[f"{name}_bias"]).relu_()

    def _heads(self, hidden: Tensor, name: str) -> Tensor:
        with torch.autocast("cpu", enabled=False):  # a value needs more digits than bfloat16 has
            weights = self.weights
            return functional.linear(hidden.float(), weights[name], weights[f"{name}_bias"])

    def values(self, inputs: Tensor, hand_shapes: Any) -> Tensor:
        weights = self.weights
        first, shape = (
            self._dense(inputs, "value_first"),
            embed_shapes(weights["value_shape"], hand_shapes),
        )
        from_first, from_shape = weights["value_second"].split([first.shape[1], BLOCK])
        second = torch.addmm(weights["value_second_bias"], first, from_first) + shape @ from_shape
        return self._heads(self._dense(second.relu_(), "value_third"), "value_heads")

    def beliefs(self, context: Tensor, states: Tensor, recent: Tensor) -> Tensor:
        """Logits by sample, card of the deck, and belief."""
        weights = self.weights
        gaps = (_RANK_POINTS[:, None] - recent[:, None, :]).clamp(-4, 4) + 4
        gaps = torch.where(recent[:, None, :] > 0, gaps, GAPS - 1)
        by_rank = functional.one_hot(states, STATES).view(-1, 4, 16, STATES).sum(1).float()
        near = by_rank[:, (torch.arange(1, 14)[:, None] + torch.arange(-2, 3)) % 16]
        common = (
            (context @ weights["belief_situation"] + weights["belief_bias"])[:, None]
            + weights["belief_rank"]
            + near.flatten(2) @ weights["belief_ranks"].flatten(0, 1)
            + _rows(weights["belief_order"], gaps)
        )
        own = _rows(weights["belief_suit"], states[:, (_CARDS[:, None] + torch.arange(-3, 4)) % 64])
        first = (own.view(-1, 4, 13, BLOCK) + common[:, None]).relu_().flatten(1, 2)
        return self._heads(self._dense(first, "belief_second"), "belief_heads")

    def value_loss(self, samples: Any, luck_weight: float) -> Tensor:
        guesses = self.values(
            torch.from_numpy(samples["inputs"]), np.ascontiguousarray(samples["hand_shape"])
        )
        targets = torch.from_numpy(samples["targets"])
        known, targets = ~targets.isnan(), targets.nan_to_num()
        errors = (guesses - targets)[:, :UNDERCUT] ** 2 * known[:, :UNDERCUT]
        undercuts = functional.binary_cross_entropy_with_logits(
            guesses[:, UNDERCUT], targets[:, UNDERCUT], known[:, UNDERCUT].float()
        )
        play_on, knock, draw = (errors[:, head].mean() for head in (PLAY_ON, KNOCK_NOW, DRAW))
        return play_on + draw + luck_weight * (_KNOCK_WEIGHT * knock + _UNDERCUT_WEIGHT * undercuts)

    def belief_loss(self, samples: Any) -> Tensor:
        def column(name: str) -> Tensor:
            return torch.from_numpy(np.ascontiguousarray(samples[name]))

        recent = column("recent")[:, :RECENT].long()
        logits = self.beliefs(column("context"), column("card_states").long(), recent)
        truth = column("truth")[:, _CARDS]
        known = (truth != UNLABELLED).float()
        return functional.binary_cross_entropy_with_logits(logits, truth * known / 30, known)

    def arrays(self) -> dict[str, Floats]:
        return {name: weight.detach().numpy().copy() for name, weight in self.weights.items()}
