"""What the product does, in the game's words. Nothing here knows of HTTP or writes SQL."""

import gc
from collections.abc import Callable
from ctypes import c_bool
from threading import Thread

from ginrummy.players.levels import Player
from ginrummy.server.services.dealer import Dealer
from ginrummy.server.services.history import History
from ginrummy.server.services.invites import Invites
from ginrummy.server.services.judging import Judging
from ginrummy.server.services.opponents import Opponents
from ginrummy.server.services.own_puzzles import OwnPuzzles
from ginrummy.server.services.play import Play
from ginrummy.server.services.progress import Progress
from ginrummy.server.services.puzzles import Puzzles
from ginrummy.server.services.queues import WorkQueue, short_turns
from ginrummy.server.services.review import Reviews
from ginrummy.server.services.shares import Shares
from ginrummy.server.services.summaries import Summaries
from ginrummy.server.services.upkeep import Upkeep
from ginrummy.server.services.visitors import Visitors
from ginrummy.server.services.waits import Waits
from ginrummy.server.settings import Settings
from ginrummy.server.store.database import Database
from ginrummy.server.store.matches import Matches


class Services:
    """The parts of one worker. Their methods block, so call them through one of the queues."""

    def __init__(
        self, settings: Settings, dealer: Dealer, players: Callable[[str], Player], compiled: c_bool
    ) -> None:
        self._db = db = Database(settings.db)
        matches = Matches(db)
        self.opponents = Opponents(players, compiled)
        self.upkeep = Upkeep(db)
        self.history = History(db, matches)
        self.play = Play(db, matches, self.history, self.opponents, dealer)
        self.invites = Invites(db, matches, self.history, dealer)
        self.reviews = Reviews(db, matches, self.history, self.opponents)
        self.judging = Judging(db, self.history, self.opponents)
        own_puzzles = OwnPuzzles(db, self.history, self.judging, self.opponents)
        self.puzzles = Puzzles(db, own_puzzles, self.opponents)
        self.shares = Shares(db, self.history, self.reviews, self.play)
        self.progress = Progress(db, self.history, self.judging)
        self.summaries = Summaries(db, self.history, self.reviews, self.judging)
        self.visitors = Visitors(db, self.history, self.upkeep)
        # Once any worker is healthy, a move waits for the engine and is not refused.
        paused = self.opponents.catching_up
        self.play_queue = WorkQueue("play", threads=8, length=2000, seconds=8, paused=paused)
        # Reviews, progress and downloads: on one thread that gives way, they cannot starve play.
        self.review_queue = WorkQueue(
            "review", threads=1, length=32, seconds=30, paused=paused, gives_way_to=self.play_queue
        )
        # A move wakes two waits at once. On two threads, they would only fight for the GIL.
        self._look_queue = WorkQueue("look", threads=1, length=2000, seconds=8, paused=paused)
        self.waits = Waits(db, matches, self._look_queue, self.play_queue, settings.max_waits)

    def start(self) -> None:
        # Waits and remembered matches are many and long-lived. By default they are searched for
        # garbage every second or two, for 30 ms each time.
        gc.set_threshold(50_000)
        self.upkeep.start()
        Thread(target=self._warm_up, name="engine", daemon=True).start()

    def _warm_up(self) -> None:
        with short_turns():
            self.opponents.prepare_engine()
        # What is loaded by now stays. Searching it all for garbage would stall play for 100 ms.
        gc.freeze()

    def stop(self) -> None:
        self.upkeep.stop()
        self.play_queue.close()
        self.review_queue.close()
        self._look_queue.close()
        self._db.close()
