"""Rounds of play and of learning from it."""

import copy
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.random import Generator

from ginrummy.kernels.net import pack
from ginrummy.lab.training.chances import match_chances, rough_tally
from ginrummy.lab.training.lessons import DECISION, SIGHTING, new_notebook
from ginrummy.lab.training.matches import FIXTURE, new_room, play_matches
from ginrummy.lab.training.models import Nets
from ginrummy.lab.training.partners import FAMILIES, SPARRING
from ginrummy.lab.training.styles import style
from ginrummy.players.weights import Weights
from ginrummy.rules.variants import VARIANTS


@dataclass(frozen=True)
class Recipe:
    hands: int = 4_000_000
    seed: int = 1
    width: int = 256
    sparring: bool = True
    oklahoma_share: float = 0.27  # of matches, which are longer there
    round_matches: int = 128
    batch: int = 2048
    reuse: float = 1.5  # how often each decision is learned from
    memory: int = 500_000  # decisions
    learning_rate: float = 2e-3
    trace: float = 0.75
    wander: float = 0.006
    first_temperature: float = 0.6
    last_temperature: float = 0.25
    second_thoughts: float = 0.3
    sighting_rate: float = 0.06


class Memory:
    """The latest records, to draw batches from."""

    def __init__(self, size: int, dtype: np.dtype[Any]) -> None:
        self._dtype = dtype
        # Plain bytes are copied many times faster than records.
        self._rows = np.zeros((size, dtype.itemsize), np.uint8)
        self._added = 0

    def add(self, records: Any) -> None:
        places = (self._added + np.arange(len(records))) % len(self._rows)
        self._rows[places] = records.view(np.uint8).reshape(-1, self._dtype.itemsize)
        self._added += len(records)

    def draw(self, size: int, rng: Generator) -> Any:
        # Early on the net changes quickly, so only the newer half is worth learning from.
        window = min(len(self._rows), self._added // 2 + 1)
        places = (self._added - 1 - rng.integers(window, size=size)) % len(self._rows)
        return self._rows.take(places, axis=0).view(self._dtype)[:, 0]


class Learner:
    def __init__(self, recipe: Recipe, jobs: int) -> None:
        torch.manual_seed(recipe.seed)
        torch.set_num_threads(jobs)
        self.recipe, self.jobs = recipe, jobs
        self.hands = self.rounds = 0
        self.nets = Nets(recipe.width)
        self.average = copy.deepcopy(self.nets)  # steadier, so it plays and is shipped
        self.optimisers = self._optimisers()
        self.tallies = np.tile(200 * rough_tally(), (FAMILIES, len(VARIANTS), 1))
        self.rewards = match_chances(self.tallies)
        self.decisions = Memory(recipe.memory, DECISION)
        self.sightings = Memory(recipe.memory // 5, SIGHTING)
        self.books = [new_notebook(600 * recipe.round_matches // jobs + 600) for _ in range(jobs)]

    def _optimisers(self) -> list[torch.optim.Optimizer]:
        hidden = ("value_first", "value_second", "value_third", "belief_second")
        weights = self.nets.weights
        others = [weight for name, weight in weights.items() if name not in hidden]
        return [
            torch.optim.Muon(
                [weights[name] for name in hidden],
                weight_decay=0.02,
                adjust_lr_fn="match_rms_adamw",
            ),
            torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=0.01, fused=True),
        ]

    @property
    def progress(self) -> float:
        return min(1.0, self.hands / self.recipe.hands)

    @property
    def weights(self) -> Weights:
        return Weights(pack(self.average.arrays()), self.rewards[0])

    def run_round(self) -> tuple[float, float]:
        """Play some matches and learn from them. Returns the value and belief losses."""
        rng = np.random.default_rng([self.recipe.seed, self.rounds])
        decisions, sightings = self._play(rng)
        self.rounds += 1
        if self.rounds % 50 == 10:
            self.tallies[0] = (self.tallies[0] + self.tallies[0, :, ::-1]) / 2
            self.rewards = match_chances(self.tallies + 200 * rough_tally())
        steps = max(1, round(decisions * self.recipe.reuse / self.recipe.batch))
        losses = [self._step(rng, sightings // steps + 1) for _ in range(steps)]
        value_loss, belief_loss = np.mean(losses, axis=0)
        return float(value_loss), float(belief_loss)

    def _fixtures(self, rng: Generator) -> Any:
        recipe = self.recipe
        temperature = np.interp(
            self.progress, (0, 1), (recipe.first_temperature, recipe.last_temperature)
        )
        fixtures = np.zeros(recipe.round_matches, FIXTURE)
        fixtures["variant"] = rng.random(len(fixtures)) < recipe.oklahoma_share
        fixtures["seed"] = rng.integers(1 << 62, size=len(fixtures))
        fixtures["dealer"] = rng.integers(2, size=len(fixtures))
        fixtures["first"] = fixtures["second"] = style(
            temperature=temperature, wander=recipe.wander, studies=True
        )
        fixtures["learning"] = True
        if recipe.sparring:
            shares = [share for share, _ in SPARRING]
            fixtures["family"] = rng.choice(FAMILIES, len(fixtures), p=[1 - sum(shares), *shares])
            for index in np.flatnonzero(fixtures["family"]):
                fixtures["second"][index] = SPARRING[fixtures["family"][index] - 1][1](rng)
                fixtures["learning"][index, 1] = False
        return fixtures

    def _play(self, rng: Generator) -> tuple[int, int]:
        fixtures, sides = self._fixtures(rng), (self.weights,) * 2
        rooms = [new_room(int(rng.integers(1 << 62)), FAMILIES) for _ in self.books]
        parts = np.array_split(fixtures, self.jobs)

        def play(job: int) -> None:
            mark = self.books[job].bookmarks
            mark["decisions"] = mark["sightings"] = 0
            for setting in ("trace", "sighting_rate", "second_thoughts"):
                mark[setting] = getattr(self.recipe, setting)
            play_matches(rooms[job], sides, parts[job], self.books[job], self.rewards)

        with ThreadPoolExecutor(self.jobs) as pool:
            list(pool.map(play, range(self.jobs)))
        self.hands += int(fixtures["hands"].sum())
        # Forget old results quickly at first, and slowly once play has settled.
        self.tallies *= 1 - 4 / (self.rounds + 8)
        self.tallies += sum(room.tallies for room in rooms)
        decisions = sightings = 0
        for book in self.books:
            mark = book.bookmarks[0]
            self.decisions.add(book.decisions[: mark["decisions"]])
            self.sightings.add(book.sightings[: mark["sightings"]])
            decisions, sightings = decisions + mark["decisions"], sightings + mark["sightings"]
        return int(decisions), int(sightings)

    def _step(self, rng: Generator, sightings: int) -> tuple[float, float]:
        value_loss = self.nets.value_loss(self.decisions.draw(self.recipe.batch, rng))
        belief_loss = self.nets.belief_loss(self.sightings.draw(sightings, rng))
        self.nets.zero_grad()
        torch.autograd.backward([value_loss, belief_loss])
        rate = self.recipe.learning_rate * (1 - 0.98 * self.progress)
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
        with torch.no_grad():
            for mean, weight in zip(self.average.parameters(), self.nets.parameters(), strict=True):
                mean.lerp_(weight, max(0.002, 1 / self.rounds))
        return value_loss.item(), belief_loss.item()

    def state(self) -> dict[str, Any]:
        """All but the memories, which refill within a few rounds."""
        return {
            "hands": self.hands,
            "rounds": self.rounds,
            "nets": self.nets.state_dict(),
            "average": self.average.state_dict(),
            "optimisers": [optimiser.state_dict() for optimiser in self.optimisers],
            "tallies": torch.from_numpy(self.tallies),
            "rewards": torch.from_numpy(self.rewards),
        }

    def restore(self, state: dict[str, Any]) -> None:
        self.hands, self.rounds = state["hands"], state["rounds"]
        self.nets.load_state_dict(state["nets"])
        self.average.load_state_dict(state["average"])
        for optimiser, saved in zip(self.optimisers, state["optimisers"], strict=True):
            optimiser.load_state_dict(saved)
        self.tallies, self.rewards = state["tallies"].numpy(), state["rewards"].numpy()
