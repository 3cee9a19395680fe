"""What the arena and the EAAI bridge share: pairs of matches spread over cores, and their tally."""

import os
import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from math import sqrt
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from threading import Thread
from typing import NamedTuple

Z_95 = 1.96
MAX_CHUNK = 25  # pairs handed to a worker at a time


class Pairing(NamedTuple):
    """Two matches on the same deals, seats swapped. An odd total leaves one match on its own."""

    seed: str
    seats: tuple[int, ...]  # the first player's, match by match


class Played(NamedTuple):
    """A match, as the first player saw it."""

    won: bool
    hands: int
    forfeited: bool = False  # by the loser


Pair = tuple[Played, ...]
Progress = Callable[[int], None]  # told how many matches are done


class Tally(NamedTuple):
    """The first player's results."""

    matches: int
    wins: int
    interval: tuple[float, float]  # 95%, for the chance of winning a match
    hands: int
    forfeits: int
    opponent_forfeits: int


def pairings(matches: int, seed: int) -> list[Pairing]:
    """Each pair has its own seed, so that no result depends on who plays it, or when."""
    return [
        Pairing(f"{seed}/{start // 2}", (0, 1)[: matches - start]) for start in range(0, matches, 2)
    ]


def interval(pairs: Iterable[Pair]) -> tuple[float, float]:
    """A 95% interval that takes pairs, not matches, as the independent trials.

    As in the Agresti-Coull interval, two wins and two losses are added, here as one pair each,
    so that a short or one-sided contest is not taken for a certainty.
    """
    counts = [(sum(played.won for played in pair), len(pair)) for pair in pairs]
    counts += [(2, 2), (0, 2)]
    matches = sum(size for _, size in counts)
    rate = sum(wins for wins, _ in counts) / matches
    margin = Z_95 * sqrt(sum((wins - rate * size) ** 2 for wins, size in counts)) / matches
    return max(0.0, rate - margin), min(1.0, rate + margin)


def tally(results: Iterable[Pair], progress: Progress | None = None) -> Tally:
    pairs: list[Pair] = []
    matches: list[Played] = []
    for pair in results:
        pairs.append(pair)
        matches += pair
        if progress:
            progress(len(matches))
    return Tally(
        matches=len(matches),
        wins=sum(played.won for played in matches),
        interval=interval(pairs),
        hands=sum(played.hands for played in matches),
        forfeits=sum(played.forfeited and not played.won for played in matches),
        opponent_forfeits=sum(played.forfeited and played.won for played in matches),
    )


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_workers(play: Callable[[Pairing], Pair], work: list[Pairing], jobs: int) -> Iterator[Pair]:
    """Play the pairings in up to `jobs` new processes. `play` must be picklable."""
    size = max(1, min(MAX_CHUNK, len(work) // (100 * jobs)))
    chunks = [work[start : start + size] for start in range(0, len(work), size)]
    # Not forked: neither a JVM nor the progress bar's thread survives that.
    context = get_context("spawn")
    lifeline, ours = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(min(jobs, len(chunks)), context, _start_worker, (lifeline,))
    # Leaving early, or being killed, closes our end of the pipe, and that ends the workers.
    with lifeline, pool, ours:
        for future in [pool.submit(_play_all, play, chunk) for chunk in chunks]:
            yield from future.result()
        pool.shutdown()


def _play_all(play: Callable[[Pairing], Pair], chunk: list[Pairing]) -> list[Pair]:
    return list(map(play, chunk))


def _start_worker(lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it at once, without a traceback
    os.dup2(2, 1)  # standard output is kept for the result, whatever a player prints

    def exit_when_cut() -> None:
        wait([lifeline])
        os._exit(1)

    Thread(target=exit_when_cut, daemon=True).start()
