"""Making a restored database fit to play from: no seed in it may be one that has been shown."""

import random
import time
from ctypes import c_bool

from ginrummy.rules.moves import Move
from ginrummy.rules.view import View
from ginrummy.server.services import stakes
from ginrummy.server.services.opponents import ENGINE_LEVEL, Opponents, load_player
from ginrummy.server.store.database import Database
from ginrummy.server.store.reseeding import replace_seeds
from ginrummy.table import play
from ginrummy.table.dealer import Dealer

# To a `seq` that no page has, so that its move is refused, even if this backup was restored before.
SEQ_LEAPS = range(100_000, 1_000_000)


def reseed(db: Database) -> int:
    """Deal each hand in play again, and renew every seed to come. Gives how many were dealt."""
    dealer, opponents = Dealer(), Opponents(load_player, c_bool())
    now, leap = time.time(), random.choice(SEQ_LEAPS)

    def computer(level: str, view: View) -> Move:
        if level == ENGINE_LEVEL and not opponents.engine_ready:  # only if Expert has to move
            opponents.prepare_engine()
        try:
            return opponents.move(level, view)
        except stakes.Unsolved:
            stakes.keep(view.sheet, stakes.solve(view.sheet))
            return opponents.move(level, view)

    return replace_seeds(
        db, now, dealer.new_seed, lambda table: play.reseed(table, now, leap, dealer, computer)
    )
