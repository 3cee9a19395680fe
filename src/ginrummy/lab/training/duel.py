"""One net against another, or against a style, in fast matches on mirrored deals."""

from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import Any

import numpy as np

from ginrummy.lab.contest import Pair, Played, Progress, Tally, tally
from ginrummy.lab.training.fast_match import new_match
from ginrummy.lab.training.matches import new_fixtures, play_matches
from ginrummy.lab.training.playouts import Sides
from ginrummy.lab.training.samples import Sampling, new_recorder
from ginrummy.lab.training.styles import Style, style
from ginrummy.players.chances import ENDINGS_SHAPE
from ginrummy.players.expert import TEMPERATURE
from ginrummy.players.weights import Weights
from ginrummy.rules.variants import STANDARD, Rules, house_rules

AS_SERVED = style(temperature=TEMPERATURE)
_PART = 100  # matches handed to a thread at a time


def duel(
    first: Weights,
    second: Weights,
    matches: int,
    *,
    their_style: Style = AS_SERVED,
    rules: Rules = STANDARD,
    told_standard: bool = False,
    seed: int = 0,
    jobs: int = 1,
    progress: Progress | None = None,
) -> Tally:
    """Each sequence of decks is played twice, with the cards of the two seats swapped.

    With `told_standard`, the second net knows the target and the games but no other term.
    """
    told = house_rules(target=rules.target, games=rules.games) if told_standard else rules
    chances = first.model.chances(rules), second.model.chances(told)
    sides = Sides((first.net, second.net), np.array([AS_SERVED, their_style]), chances, chances[0])
    fixtures = new_fixtures(matches, np.random.default_rng(seed % 2**64))
    fixtures["deck_rng"][1::2] = fixtures["deck_rng"][:-1:2]

    def play(part: Any) -> list[Pair]:
        recorder, endings = new_recorder(0, Sampling()), np.zeros(ENDINGS_SHAPE)
        play_matches(new_match(rules, told), sides, part, 0, recorder, endings)
        won = part["games"][:, 0] > part["games"][:, 1]
        played = [*map(Played, won.tolist(), part["hands"].tolist())]
        return [tuple(played[start : start + 2]) for start in range(0, len(played), 2)]

    parts = [fixtures[start : start + _PART] for start in range(0, matches, _PART)]
    pool = ThreadPoolExecutor(jobs)
    try:
        return tally(chain.from_iterable(pool.map(play, parts)), progress)
    finally:
        pool.shutdown(cancel_futures=True)
