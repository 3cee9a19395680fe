"""Muon for the hidden layers, and AdamW for all other weights."""

from typing import Any

import torch
from torch import Tensor

from ginrummy.lab.training.models import Nets, quick_products
from ginrummy.lab.training.recipe import Stage

_HIDDEN = ("value_first", "value_second", "value_third", "belief_second")
_MOMENTUM = 0.95
_MUON_DECAY = 0.02
_NEWTON_SCHULZ = 3.4445, -4.7750, 2.0315
_SHAPE_PACE = 5.0  # few samples meet any one row of its table


def _orthogonalised(update: Tensor) -> Tensor:
    """As in `torch.optim.Muon`, which works in bfloat16: on most CPUs, many times slower."""
    tall = update.shape[0] > update.shape[1]
    x: Tensor = (update.T if tall else update) / (update.norm() + 1e-12)
    a, b, c = _NEWTON_SCHULZ
    with quick_products():
        for _ in range(5):
            gram = x @ x.T
            x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=b, alpha=c), x, beta=a)
    return x.T if tall else x


def _pace(name: str, stage: Stage) -> float:
    return _SHAPE_PACE if name == "value_shape" else stage.belief_pace if "belief" in name else 1.0


class Optimiser:
    def __init__(self, nets: Nets) -> None:
        self._weights = nets.weights
        self._momenta = {name: torch.zeros_like(nets.weights[name]) for name in _HIDDEN}
        groups = [
            {"params": [weight], "name": name}
            for name, weight in nets.weights.items()
            if name not in _HIDDEN
        ]
        self._adam = torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0.01, fused=True)

    def step(self, stage: Stage, share_of_rate: float) -> None:
        rate = stage.learning_rate * share_of_rate
        for group in self._adam.param_groups:
            group["lr"] = rate * _pace(group["name"], stage)
        self._adam.step()
        with torch.no_grad():
            for name, momentum in self._momenta.items():
                weight, own_rate = self._weights[name], rate * _pace(name, stage)
                momentum.lerp_(weight.grad, 1 - _MOMENTUM)
                update = _orthogonalised(weight.grad.lerp(momentum, _MOMENTUM))
                # Scaled to the size of a step of AdamW.
                weight.mul_(1 - own_rate * _MUON_DECAY)
                weight.sub_(update, alpha=own_rate * 0.2 * max(weight.shape) ** 0.5)

    def state(self) -> dict[str, Any]:
        return {"momenta": self._momenta, "adam": self._adam.state_dict()}

    def restore(self, state: dict[str, Any]) -> None:
        self._momenta = state["momenta"]
        self._adam.load_state_dict(state["adam"])
