"""What the product does, in the game's words. Nothing here knows of HTTP or writes SQL.

A function that takes the database blocks. It is called through `Services.threads` if it is part of
play, and otherwise through `Services.pool`.
"""

import gc
from threading import Thread

from ginrummy.server.services.opponents import Opponents
from ginrummy.server.services.pool import Pool
from ginrummy.server.services.threads import Threads
from ginrummy.server.services.upkeep import Upkeep
from ginrummy.server.services.waits import Waits
from ginrummy.server.settings import Settings
from ginrummy.server.store.database import Database
from ginrummy.table.dealer import Dealer


class Services:
    """The parts of one worker."""

    def __init__(
        self, settings: Settings, dealer: Dealer, opponents: Opponents, pool: Pool
    ) -> None:
        self.settings, self.db = settings, Database(settings.db)
        self.dealer, self.opponents, self.pool = dealer, opponents, pool
        self.upkeep = Upkeep(self.db)
        # SQLite has one writer, and every other thread would compete with it for the GIL.
        self.threads = Threads("play", 2 if self.db.path else 8, opponents.caught_up)
        # A move wakes two waits at once. On two threads, they would only fight for the GIL.
        self._looks = Threads("look", 1, opponents.caught_up)
        self.waits = Waits(self.db, self._looks, self.threads, settings.max_waits)

    def start(self) -> None:
        self.pool.start()
        # Waits and remembered matches are many and long-lived. By default they are searched for
        # garbage every second or two, for 30 ms each time.
        gc.set_threshold(50_000)
        self.upkeep.start()
        Thread(target=self._warm_up, name="engine", daemon=True).start()

    def _warm_up(self) -> None:
        self.opponents.prepare_engine()
        # What is loaded by now stays. Searching it all for garbage would stall play for 100 ms.
        gc.freeze()

    def stop(self) -> None:
        for part in (self.upkeep, self.pool, self.threads, self._looks):
            part.stop()
        self.db.close()
