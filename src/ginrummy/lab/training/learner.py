"""Rounds of play and of learning from it."""

import copy
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.random import Generator

from ginrummy.kernels.arrays import Doubles
from ginrummy.kernels.net import pack, unpack
from ginrummy.lab.training.duel import AS_SERVED
from ginrummy.lab.training.fast_match import new_match
from ginrummy.lab.training.lineups import ITSELF, LEAGUE, Opponent, draw_opponent, draw_rules
from ginrummy.lab.training.matches import new_fixtures, play_matches
from ginrummy.lab.training.models import Nets, quick_products
from ginrummy.lab.training.optimiser import Optimiser
from ginrummy.lab.training.partners import SPARRING
from ginrummy.lab.training.playouts import Sides
from ginrummy.lab.training.recipe import Recipe, Stage
from ginrummy.lab.training.replay import ReplayBuffer
from ginrummy.lab.training.samples import (
    BELIEF_SAMPLE,
    VALUE_SAMPLE,
    Recorder,
    Sampling,
    emptied,
    new_recorder,
)
from ginrummy.lab.training.styles import Style, style
from ginrummy.players.chances import ENDINGS_SHAPE, EVEN, MatchModel, rough_endings
from ginrummy.players.weights import Weights, load_named
from ginrummy.rules.variants import STANDARD

_MATCH_SAMPLES = 3000  # room for a long match; samples beyond it are dropped
_PRIOR_HANDS = 200  # what the guess at how hands end counts for, at each knock limit
_PRIOR_POINTS = 2000.0  # likewise the guess that an opponent is an equal
_MODEL_ROUNDS = 25  # between two solvings of the match chances
_WARM_UP_STEPS = 200
_AVERAGED_STEPS = 200


class Played(NamedTuple):
    """What one lineup's matches left."""

    family: str
    fixtures: Any
    recorder: Recorder
    endings: Doubles


def _between(first_and_last: tuple[float, float], done: float) -> float:
    return float(np.interp(done, (0, 1), first_and_last))


class Learner:
    def __init__(self, recipe: Recipe, jobs: int) -> None:
        torch.manual_seed(recipe.seed)
        torch.set_num_threads(jobs)
        self.recipe, self.jobs = recipe, jobs
        self.hands = self.rounds = self.steps = 0
        self.league = [load_named(name) for name in recipe.league]
        self.against = load_named(recipe.against) if recipe.against else None
        if recipe.start:
            start = load_named(recipe.start)
            self.nets, self.model = Nets.holding(unpack(start.net)), MatchModel(start.model.endings)
        else:
            self.nets, self.model = Nets(recipe.width), MatchModel(rough_endings())
        if not recipe.shape:
            self.nets.weights["value_shape"].data.zero_()  # no gradient reaches it then
        self.average = copy.deepcopy(self.nets)  # steadier, so it plays and is shipped
        self.optimiser = Optimiser(self.nets)
        self.endings = self.model.endings.copy()
        # The points scored by and against the learner, which give its edge over each family.
        self.points = {family: np.full(2, _PRIOR_POINTS) for family in SPARRING}
        self.edges: dict[str, float] = {}
        self.values = ReplayBuffer(recipe.buffer, VALUE_SAMPLE)
        self.beliefs = ReplayBuffer(recipe.buffer // 10, BELIEF_SAMPLE)
        # Made once, since clearing new memory for each round would take a tenth of the run.
        room = _MATCH_SAMPLES * recipe.lineup_matches
        self._recorders = [new_recorder(room, Sampling()) for _ in range(recipe.round_lineups)]

    @property
    def progress(self) -> float:
        return min(1.0, self.hands / self.recipe.hands)

    @property
    def weights(self) -> Weights:
        return Weights(pack(self.average.arrays()), self.model)

    def run_round(self) -> tuple[float, float]:
        """Play some matches and learn from them. Returns the value and belief losses."""
        rng = np.random.default_rng([self.recipe.seed, self.rounds])
        stage, done = self.recipe.stage_at(self.progress)
        values, beliefs = self.values.added, self.beliefs.added
        self._play(rng, stage, done)
        values, beliefs = self.values.added - values, self.beliefs.added - beliefs
        self.rounds += 1
        if self.rounds % _MODEL_ROUNDS == 10:
            self.model = MatchModel(self.endings + _PRIOR_HANDS * rough_endings())
            self.edges = {
                family: round(float(own / (own + theirs)), 2)
                for family, (own, theirs) in self.points.items()
            }
        steps = max(1, round(values * self.recipe.reuse / self.recipe.batch))
        losses = [self._step(rng, stage, done, beliefs // steps + 1) for _ in range(steps)]
        value_loss, belief_loss = np.mean(losses, axis=0)
        return float(value_loss), float(belief_loss)

    def _play(self, rng: Generator, stage: Stage, done: float) -> None:
        temperature = _between(stage.temperatures, done)
        own_style = style(temperature=temperature, wander=self.recipe.wander, values_all=True)
        settings = vars(self.recipe) | vars(stage)
        settings["luck_weight"] = _between(stage.luck_weights, done)
        sampling = Sampling(*(settings[name] for name in Sampling._fields))
        play = partial(self._play_lineup, self.weights, own_style)
        recorders = [emptied(recorder, sampling) for recorder in self._recorders]
        with ThreadPoolExecutor(self.jobs) as pool:
            lineups = pool.map(play, recorders, rng.spawn(len(recorders)))
            # Forget old results quickly at first, and slowly once play has settled.
            for tally in (self.endings, *self.points.values()):
                tally *= 1 - 3 / (self.rounds + 30)
            for family, fixtures, recorder, endings in list(lineups):
                self.hands += int(fixtures["hands"].sum())
                self.values.add(recorder.values[: recorder.cursor["values"]])
                self.beliefs.add(recorder.beliefs[: recorder.cursor["beliefs"]])
                if family in self.points:
                    self.points[family] += fixtures["points"].sum(axis=0)
                else:
                    self.endings += endings

    def _play_lineup(
        self, weights: Weights, own_style: Style, recorder: Recorder, rng: Generator
    ) -> Played:
        recipe = self.recipe
        if self.against:
            rules, opponent = STANDARD, Opponent(LEAGUE, AS_SERVED, self.against)
        else:
            rules, opponent = draw_rules(rng), draw_opponent(rng, recipe.sparring, self.league)
        theirs = opponent.weights or weights
        sides = Sides(
            nets=(weights.net, theirs.net),
            styles=np.array([own_style, own_style if opponent.style is None else opponent.style]),
            chances=(weights.model.chances(rules), theirs.model.chances(rules)),
            real_chances=weights.model.chances(rules, self.edges.get(opponent.family, EVEN)),
        )
        fixtures, endings = new_fixtures(recipe.lineup_matches, rng), np.zeros(ENDINGS_SHAPE)
        learners = 2 if opponent.family == ITSELF else 1
        play_matches(new_match(rules), sides, fixtures, learners, recorder, endings)
        return Played(opponent.family, fixtures, recorder, endings)

    def _step(self, rng: Generator, stage: Stage, done: float, beliefs: int) -> tuple[float, float]:
        luck_weight = _between(stage.luck_weights, done)
        with quick_products():
            value_loss = self.nets.value_loss(self.values.draw(self.recipe.batch, rng), luck_weight)
            belief_loss = self.nets.belief_loss(self.beliefs.draw(beliefs, rng))
        self.nets.zero_grad()
        torch.autograd.backward([value_loss, belief_loss])
        self.steps += 1
        warmed_up = min(1.0, self.steps / _WARM_UP_STEPS)
        self.optimiser.step(stage, warmed_up * (1 - 0.98 * done))
        with torch.no_grad():
            for mean, weight in zip(self.average.parameters(), self.nets.parameters(), strict=True):
                mean.lerp_(weight, max(1 / _AVERAGED_STEPS, 10 / (self.steps + 9)))
        return value_loss.item(), belief_loss.item()

    def state(self) -> dict[str, Any]:
        """All but the replay buffers, which refill within a few rounds."""
        return {
            "counts": [self.hands, self.rounds, self.steps],
            "nets": self.nets.state_dict(),
            "average": self.average.state_dict(),
            "optimiser": self.optimiser.state(),
            "endings": torch.from_numpy(self.endings),
            "model": torch.from_numpy(self.model.endings),
            "points": {family: points.tolist() for family, points in self.points.items()},
            "edges": self.edges,
        }

    def restore(self, state: dict[str, Any]) -> None:
        self.hands, self.rounds, self.steps = state["counts"]
        self.nets.load_state_dict(state["nets"])
        self.average.load_state_dict(state["average"])
        self.optimiser.restore(state["optimiser"])
        self.endings, self.model = state["endings"].numpy(), MatchModel(state["model"].numpy())
        self.points = {family: np.array(points) for family, points in state["points"].items()}
        self.edges = state["edges"]
