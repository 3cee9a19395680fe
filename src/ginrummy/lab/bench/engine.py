"""How quick the engine is on one core, beside OpenSpiel where that is installed."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from importlib import import_module
from random import Random
from typing import Any

import numpy as np

from ginrummy.kernels.bitboards import deadwood, deadwoods
from ginrummy.lab.arena import play_match
from ginrummy.lab.bench.options import Figure
from ginrummy.lab.coach_check.timing import time_reviews
from ginrummy.lab.training.duel import duel
from ginrummy.players import expert
from ginrummy.players.engine import shipped
from ginrummy.rules import melds
from ginrummy.rules.cards import DECK, mask_of
from ginrummy.rules.hand import Phase
from ginrummy.rules.moves import Move
from ginrummy.rules.variants import STANDARD
from ginrummy.rules.view import View


def _openspiel() -> Any:
    try:
        return import_module("pyspiel")
    except ModuleNotFoundError:
        return None


def _seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The quickest of a few runs, so that neither compiling nor a busy moment counts."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def least_deadwood(hands: int = 100_000) -> Iterator[Figure]:
    rng = Random(0)
    picks = [rng.sample(range(len(DECK)), 10) for _ in range(hands)]
    cards = [[DECK[index] for index in pick] for pick in picks]
    masks = [mask_of(hand) for hand in cards]
    batch, out = np.array(masks, np.int64), np.zeros(hands, np.int64)

    def each(work: Callable[[], object]) -> float:
        return 1e9 * _seconds(work) / hands

    ours = each(lambda: deadwoods(batch, out))
    yield "least deadwood, batched", ours, "ns a hand"
    yield "least deadwood, one call from Python", each(lambda: [*map(deadwood, masks)]), "ns"
    yield "ginrummy.deadwood, in plain Python", each(lambda: [*map(melds.deadwood, cards)]), "ns"
    if spiel := _openspiel():
        utils = spiel.gin_rummy.GinRummyUtils(13, 4, 10)
        theirs = each(lambda: [*map(utils.min_deadwood, picks)])
        yield "OpenSpiel's min_deadwood, one call from Python", theirs, "ns"
        yield "least deadwood, batched, against OpenSpiel", theirs / ours, "times as fast"


def self_play(matches: int = 300) -> Iterator[Figure]:
    weights = shipped()
    hands = duel(weights, weights, matches).hands
    ours = hands / _seconds(lambda: duel(weights, weights, matches))
    yield "Expert self-play", ours, "hands a second"
    if spiel := _openspiel():
        game = spiel.load_game("gin_rummy")
        bots = [spiel.make_simple_gin_rummy_bot(game.get_parameters(), seat) for seat in (0, 1)]

        def play() -> None:
            for seed in range(matches):
                spiel.evaluate_bots(game.new_initial_state(), bots, seed)

        theirs = matches / _seconds(play)
        yield "OpenSpiel's simple bot against itself", theirs, "hands a second"
        yield "Expert self-play against OpenSpiel", ours / theirs, "times as fast"


def expert_turns(matches: int = 60) -> Iterator[Figure]:
    """A turn is the draw and the discard, as served: from the view to the move."""
    expert.prepare()
    turns = [0.0]

    def timed(view: View, rng: Random) -> Move:
        start = time.perf_counter()
        move = expert.choose(view, rng)
        turns[-1] += 1e3 * (time.perf_counter() - start)
        if view.phase is Phase.DISCARD:
            turns.append(0.0)
        return move

    for seed in range(matches):
        list(play_match(STANDARD, (timed, timed), f"bench {seed}"))
    yield "Expert turn, mean", float(np.mean(turns[:-1])), "ms"
    yield "Expert turn, p99", float(np.percentile(turns[:-1], 99)), "ms"


def kernel_start() -> Iterator[Figure]:
    command = [sys.executable, "-c", "from ginrummy.players import expert; expert.prepare()"]
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"NUMBA_CACHE_DIR": folder}
        for start in ("first", "later"):
            took = _seconds(lambda: subprocess.run(command, env=environment, check=True), 1)
            yield f"kernels ready, {start} start", took, "s"


def _engine() -> Iterator[Figure]:
    if not _openspiel():
        print("OpenSpiel is not installed: the `bench` extra adds its figures.", file=sys.stderr)
    for part in (least_deadwood, self_play, expert_turns, kernel_start):
        yield from part()


def _review() -> Iterator[Figure]:
    times = 1e3 * np.array(time_reviews())
    yield "review of a hand, mean", float(times.mean()), "ms"
    yield f"review of a hand, slowest of {len(times)}", float(times.max()), "ms"


PARTS = {"engine": _engine, "review": _review}
