"""One net against another, or against a style, on mirrored deals at the fast table."""

from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import Any

import numpy as np

from ginrummy.lab.contest import Pair, Played, Progress, Tally, tally
from ginrummy.lab.training.lessons import new_notebook
from ginrummy.lab.training.matches import FIXTURE, new_room, play_matches
from ginrummy.lab.training.styles import Style, style
from ginrummy.players.expert import TEMPERATURE
from ginrummy.players.weights import Weights

AS_SERVED = style(temperature=TEMPERATURE)
_PART = 100  # matches handed to a thread at a time


def duel(
    first: Weights,
    second: Weights,
    matches: int,
    *,
    their_style: Style = AS_SERVED,
    variant: int = 0,
    seed: int = 0,
    jobs: int = 1,
    progress: Progress | None = None,
) -> Tally:
    """Each sequence of decks is played twice, with the cards of the two seats swapped."""
    rng = np.random.default_rng(seed % 2**64)
    fixtures = np.zeros(matches, FIXTURE)
    fixtures["variant"], fixtures["first"], fixtures["second"] = variant, AS_SERVED, their_style
    fixtures["seed"] = rng.integers(1 << 62, size=matches)[np.arange(matches) // 2]
    fixtures["dealer"][1::2] = 1

    def play(part: Any, dice: int) -> list[Pair]:
        room, book = new_room(dice, 1), new_notebook(0)
        play_matches(room, (first, second), part, book, first.chances[None])
        won = part["scores"][:, 0] > part["scores"][:, 1]
        played = [*map(Played, won.tolist(), part["hands"].tolist())]
        return [tuple(played[start : start + 2]) for start in range(0, len(played), 2)]

    parts = [fixtures[start : start + _PART] for start in range(0, matches, _PART)]
    pool = ThreadPoolExecutor(jobs)
    try:
        results = pool.map(play, parts, rng.integers(1 << 62, size=len(parts)).tolist())
        return tally(chain.from_iterable(results), progress)
    finally:
        pool.shutdown(cancel_futures=True)
