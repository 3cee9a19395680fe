"""Whom the net plays in a round of training, and under which terms."""

from collections.abc import Sequence
from typing import NamedTuple

from numpy.random import Generator

from ginrummy.lab.training.duel import AS_SERVED
from ginrummy.lab.training.partners import SPARRING
from ginrummy.lab.training.styles import Style
from ginrummy.players.weights import Weights
from ginrummy.rules.variants import (
    MAX_TARGET,
    PRESETS,
    RARER_TERMS,
    TERM_VALUES,
    Rules,
    house_rules,
)

ITSELF, LEAGUE = "itself", "league"
_LEAGUE_SHARE = 0.15
# The other matches have random terms.
_PRESET_SHARES = {
    "standard": 0.5,
    "oklahoma": 0.17,
    "classic": 0.06,
    "modern": 0.03,
    "straight": 0.05,
    "hollywood": 0.02,
}


class Opponent(NamedTuple):
    family: str
    style: Style | None = None  # None: as the learner plays
    weights: Weights | None = None  # None: the learner's


def random_rules(rng: Generator) -> Rules:
    """Any terms but the rarer. Long matches are made rare, since they hold so many hands."""
    terms = {}
    for term, values in TERM_VALUES.items():
        # These teach nothing new: a limit of 1 comes up anyway, and boxes do not bear on play.
        if term not in RARER_TERMS:
            choices = [*values.numbers, *values.others]
            terms[term] = choices[rng.integers(len(choices))]
    terms["target"] = 1 + int(MAX_TARGET * rng.random() ** 3)
    terms["gin_bonus"] = gin_bonus = int(rng.choice(TERM_VALUES["gin_bonus"].numbers))
    big_gin_bonus = int(rng.integers(gin_bonus, TERM_VALUES["big_gin_bonus"].numbers.stop))
    terms["big_gin_bonus"] = big_gin_bonus if rng.random() < 0.5 else None
    if rng.random() < 0.4:
        terms["knock_limit"] = 10
    return house_rules(**terms)


def draw_rules(rng: Generator) -> Rules:
    left = rng.random()
    for name, share in _PRESET_SHARES.items():
        if (left := left - share) < 0:
            return PRESETS[name]
    return random_rules(rng)


def draw_opponent(rng: Generator, sparring: bool, league: Sequence[Weights]) -> Opponent:
    left = rng.random()
    if league and (left := left - _LEAGUE_SHARE) < 0:
        return Opponent(LEAGUE, AS_SERVED, league[int(rng.integers(len(league)))])
    for family, (share, draw_style) in SPARRING.items():
        if sparring and (left := left - share) < 0:
            return Opponent(family, draw_style(rng))
    return Opponent(ITSELF)
