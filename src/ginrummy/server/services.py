"""The parts of one worker, as the routes see them."""

import gc
import sys
from collections.abc import Callable
from threading import Thread

from ginrummy.players.levels import Player
from ginrummy.server.caretaker import Caretaker
from ginrummy.server.dealer import Dealer
from ginrummy.server.opponents import Opponents
from ginrummy.server.queues import WorkQueue
from ginrummy.server.rates import Rates
from ginrummy.server.settings import Settings
from ginrummy.server.store.database import Database
from ginrummy.server.table import Table


class Services:
    def __init__(
        self, settings: Settings, dealer: Dealer, players: Callable[[str], Player]
    ) -> None:
        self.db = Database(settings.db)
        self.opponents = Opponents(players)
        self.table = Table(self.db, self.opponents, dealer)
        self.caretaker = Caretaker(self.db)
        self.rates = Rates(settings)
        self.play = WorkQueue("play", threads=8, length=2000, seconds=8)
        # Reviews, progress and downloads: on one thread that gives way, they cannot starve play.
        self.study = WorkQueue(
            "study", threads=1, length=32, seconds=30, moves=lambda: self.table.served
        )

    def start(self) -> None:
        # A move gives up the GIL at each call to the database. At the default of 5 ms, a busy
        # thread (a review, the compiler) would make it wait that long each time to get it back.
        sys.setswitchinterval(0.0002)
        self.caretaker.start()
        Thread(target=self._warm_up, name="engine", daemon=True).start()

    def _warm_up(self) -> None:
        self.opponents.prepare_engine()
        # What is loaded by now stays. Searching it all for garbage would stall play for 100 ms.
        gc.freeze()

    def stop(self) -> None:
        self.caretaker.stop()
        self.play.close()
        self.study.close()
        self.db.close()
