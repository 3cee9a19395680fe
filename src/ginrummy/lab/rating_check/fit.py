"""The rating's scale, from players whose losses and whose results against Expert are known."""

from collections.abc import Sequence
from math import sqrt

import numpy as np

from ginrummy.coach.effort import added
from ginrummy.coach.rating import EXPERT, Scale, value_of
from ginrummy.lab.rating_check.study import Measured, joined
from ginrummy.players.levels import LEVELS
from ginrummy.players.weights import shipped_version


def _loss(player: Measured) -> float:
    effort = added([hand.effort for hand in joined(player.against_all).hands])
    return effort.loss / effort.own


def fit_scale(players: Sequence[Measured]) -> Scale:
    """A line through Expert, by least squares. A lopsided result says less, and so weighs less."""
    # Half a win and half a loss are added, since a share of 0 has no rating.
    shares = np.array([(p.long_run.wins + 0.5) / (p.long_run.matches + 1) for p in players])
    values = {player.name: value_of(share) for player, share in zip(players, shares, strict=True)}
    gaps, losses = EXPERT - np.array([*values.values()]), np.array([*map(_loss, players)])
    weights = shares * (1 - shares)
    slope = weights @ (gaps * losses) / (weights @ losses**2)
    misfit = sqrt(weights @ (gaps - slope * losses) ** 2 / (weights @ (slope * losses) ** 2))
    # A new player strays further than those that the line was drawn through: Student's t.
    misfit *= sqrt((len(players) + 1) / (len(players) - 3))
    levels = {level: round(values.get(level, EXPERT)) for level in LEVELS}
    return Scale(shipped_version(), round(float(slope), 1), round(misfit, 3), levels)
