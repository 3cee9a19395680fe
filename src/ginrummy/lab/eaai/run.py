"""A player of ours against a Java player, judged by the EAAI competition's own referee.

The user supplies the Java classes. Each worker process runs its own JVM; this one never does.
"""

from concurrent.futures.process import BrokenProcessPool
from functools import partial
from importlib.util import find_spec

from ginrummy.lab.contest import Pair, Pairing, Progress, Tally, in_workers, pairings, tally
from ginrummy.lab.eaai.errors import BridgeError
from ginrummy.players.levels import Player


def _play_pair(player: Player, classpath: str, against: str, pairing: Pairing) -> Pair:
    from ginrummy.lab.eaai.java import referee  # JPype is an extra

    judge = referee(classpath, against)
    return tuple(judge.play(player, seat, pairing.seed) for seat in pairing.seats)


def run(
    player: Player,
    classpath: str,
    against: str,
    *,
    matches: int,
    seed: int,
    jobs: int = 1,
    progress: Progress | None = None,
) -> Tally:
    """Our player's results against the class named `against`. The player must be picklable."""
    if find_spec("jpype") is None:
        raise BridgeError("JPype is not installed: in the checkout, run pip install '.[eaai]'")
    play = partial(_play_pair, player, classpath, against)
    try:
        return tally(in_workers(play, pairings(matches, seed), jobs), progress)
    except BrokenProcessPool:
        raise BridgeError(f"Java exited before the matches against {against} were over") from None
