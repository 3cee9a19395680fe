"""One net against another, or against a style, on mirrored deals at the fast table."""

import math
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from ginrummy.lab.training.lessons import new_notebook
from ginrummy.lab.training.matches import FIXTURE, new_room, play_matches
from ginrummy.lab.training.styles import Style, style
from ginrummy.players.expert import TEMPERATURE
from ginrummy.players.weights import Weights

AS_SERVED = style(temperature=TEMPERATURE)


class Duel(NamedTuple):
    matches: int
    wins: int
    margin: float  # half of the 95% interval of the win rate, allowing for the pairing
    hands: int

    def __str__(self) -> str:
        rate = self.wins / self.matches
        return f"{100 * rate:.1f}% ± {100 * self.margin:.1f} of {self.matches:,} matches"


def duel(
    first: Weights,
    second: Weights,
    matches: int,
    *,
    their_style: Style = AS_SERVED,
    variant: int = 0,
    seed: int = 0,
    jobs: int = 1,
) -> Duel:
    """Each sequence of decks is played twice, with the cards of the two seats swapped."""
    rng = np.random.default_rng(seed)
    pairs = math.ceil(matches / 2)
    fixtures = np.zeros(2 * pairs, FIXTURE)
    fixtures["variant"], fixtures["first"], fixtures["second"] = variant, AS_SERVED, their_style
    fixtures["seed"] = rng.integers(1 << 62, size=pairs).repeat(2)
    fixtures["dealer"][1::2] = 1

    def play(part: slice, dice: int) -> None:
        room, book = new_room(dice, 1), new_notebook(0)
        play_matches(room, (first, second), fixtures[part], book, first.chances[None])

    parts = [slice(start, start + 100) for start in range(0, len(fixtures), 100)]
    with ThreadPoolExecutor(jobs) as pool:
        list(pool.map(play, parts, rng.integers(1 << 62, size=len(parts)).tolist()))
    won = fixtures["scores"][:, 0] > fixtures["scores"][:, 1]
    margin = 1.96 * won.reshape(pairs, 2).mean(1).std() / math.sqrt(pairs)
    return Duel(len(fixtures), int(won.sum()), float(margin), int(fixtures["hands"].sum()))
