"""The players that the rating is fitted to, and the others that it is checked on."""

from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np

from ginrummy.kernels.state import KINDS
from ginrummy.lab import arena
from ginrummy.lab.contest import Tally
from ginrummy.lab.training.duel import duel
from ginrummy.lab.training.styles import Style, choose, style
from ginrummy.players.engine import read_view, shipped
from ginrummy.players.levels import LEVELS, Player, player
from ginrummy.rules.cards import Card
from ginrummy.rules.moves import Kind, Move
from ginrummy.rules.variants import STANDARD
from ginrummy.rules.view import View


class Entrant(NamedTuple):
    name: str
    player: Player
    style: Style | None = None  # the same player, for the much faster compiled matches

    def against_expert(self, matches: int, name: str) -> Tally:
        """Its results under the Standard rules, on deals that the name fixes."""
        seed = Random(name).getrandbits(63)
        if self.style is None:
            return arena.run(self.player, player("expert"), STANDARD, matches=matches, seed=seed)
        theirs = duel(shipped(), shipped(), matches, their_style=self.style, seed=seed)
        low, high = theirs.interval
        return theirs._replace(wins=matches - theirs.wins, interval=(1 - high, 1 - low))


def _play(how: Style, view: View, rng: Random) -> Move:
    state, stream = read_view(view, shipped()), np.array([rng.getrandbits(62)])
    kind, card, _ = choose(shipped().net, state, how, view.knock_limit, stream)
    return Move(KINDS[kind], Card(card) if KINDS[kind] in (Kind.DISCARD, Kind.KNOCK) else None)


def _net(name: str, **traits: float) -> Entrant:
    how = style(**traits)
    return Entrant(name, partial(_play, how[()]), how)


def _thumb(name: str, **traits: float) -> Entrant:
    return _net(name, simple=True, by_rote=True, **traits)


LOWER_LEVELS = [Entrant(level, player(level)) for level in LEVELS if level != "expert"]
FITTING = [
    _net("a little unsure", temperature=0.8),
    _net("unsure", temperature=1.5),
    _net("very unsure", temperature=3),
    _net("slips", wander=0.02),
    _net("slips often", wander=0.08, temperature=0.5),
    _net("knocks at once", by_rote=True, late_limit=10),
    _net("knocks early or with 2", by_rote=True, knock_turns=5, late_limit=2, temperature=1),
    _net("hunts gin", by_rote=True, hunts_gin=True),
    _net("baits", bait=8),
    _thumb("looks ahead, knocks at once", foresight=3, caution=0.4, late_limit=10),
    _thumb("looks ahead, knocks early or not at all", foresight=4, caution=0.3, knock_turns=4),
    _thumb("takes low cards", foresight=1, thrift=6, late_limit=10),
    _thumb("counts deadwood, knocks with 4", late_limit=4),
    _thumb("never takes", foresight=3, never_takes=True, late_limit=7),
]

HELD_OUT = [
    _net("The engine, wavering slightly", temperature=0.5),
    _net("The engine, wavering", temperature=1.1),
    _net("The engine, wavering widely", temperature=2.2),
    _net("The engine, one move in 100 at random", wander=0.01),
    _net("The engine, one move in 20 at random", wander=0.05),
    _net("The engine, never taking from the pile", never_takes=True),
    _net("The engine, baiting and knocking at once", bait=4, by_rote=True, late_limit=10),
    _net("The engine, knocking with 5 or less", by_rote=True, late_limit=5),
    _net("The engine, wavering and waiting for gin", by_rote=True, temperature=1.5),
    _thumb("Least deadwood, knocking at once", late_limit=10),
    _thumb("Least deadwood, waiting for gin"),
    _thumb("Defence first", foresight=2, caution=2, late_limit=8),
    _thumb("Outs first, knocking with 3", foresight=6, knock_turns=3, late_limit=3),
    _thumb("Outs and defence, taking low cards", foresight=4, caution=0.7, thrift=8, late_limit=6),
]

# Their play adapts to the terms, so they should get much the same rating under any.
STEADY = [_net("One move in 20 at random", wander=0.05), Entrant("Advanced", player("advanced"))]
