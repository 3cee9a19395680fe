"""What a worker does in the background: watching the database, and removing what is deleted."""

import logging
import multiprocessing
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Event, Lock, Thread

from ginrummy.language import _
from ginrummy.server.errors import Unavailable
from ginrummy.server.store import health, upkeep
from ginrummy.server.store.database import Database
from ginrummy.server.store.errors import DatabaseDown

log = logging.getLogger(__name__)

PROBE_SECONDS = 0.5
SILENCE_SECONDS = 6  # a probe that hangs this long counts as failed
SWEEP_SECONDS = 1
PRUNE_SECONDS = 60 * 60


class Upkeep:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._stopping = Event()
        self._probed_at = time.monotonic()
        self._reported: str | None = None
        self._sweeping = Lock()
        self._wal_holds_deleted = True  # for all that is known of the last run

    def start(self) -> None:
        jobs: list[tuple[Callable[[], object], float | None]] = [
            (self._probe, PROBE_SECONDS),
            (self._sweep_all, SWEEP_SECONDS),
            (self._prune, PRUNE_SECONDS),
            (partial(health.check_pages, self._db), None),  # once
        ]
        for job in jobs:
            Thread(target=self._repeat, args=job, daemon=True).start()
        if supervisor := multiprocessing.parent_process():
            Thread(target=self._follow, args=(supervisor.join,), daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()

    def require_database(self) -> None:
        """Raise what the last probe or request found wrong. Does no I/O."""
        if failure := self._db.failure:
            raise DatabaseDown(failure.cause, failure.code)
        if time.monotonic() - self._probed_at > SILENCE_SECONDS:
            raise Unavailable(_("The database does not answer."))

    def sweep(self) -> bool:
        """Remove one slice of what deleted visitors left. True if there is more to do now."""
        with self._sweeping, suppress(DatabaseDown):  # it will be tried again
            if upkeep.has_leftovers(self._db):
                upkeep.sweep(self._db)
                self._wal_holds_deleted = True
                if upkeep.has_leftovers(self._db):
                    return True
            if self._wal_holds_deleted and upkeep.empty_wal(self._db):
                self._wal_holds_deleted = False
        return False

    def _sweep_all(self) -> None:
        while self.sweep() and not self._stopping.wait(upkeep.REST_SECONDS):
            pass

    def _prune(self) -> None:
        upkeep.prune(self._db)

    def _repeat(self, job: Callable[[], object], seconds: float | None) -> None:
        while not self._stopping.is_set():
            try:
                job()
            except DatabaseDown:
                pass  # `_report` logs it
            except Exception:
                log.exception("A background job failed; it will run again.")
            self._stopping.wait(seconds)

    def _probe(self) -> None:
        self._report()
        with suppress(DatabaseDown):
            health.probe(self._db)
        self._probed_at = time.monotonic()
        self._report()

    def _report(self) -> None:
        """Log each change once, rather than each request that suffers from it."""
        failure = self._db.failure
        cause = failure.cause if failure else None
        if cause != self._reported:
            log.warning("The database %s", f"failed: {cause}" if cause else "is working again.")
        self._reported = cause

    @staticmethod
    def _follow(wait_for_supervisor: Callable[[], None]) -> None:
        """Stop if the supervisor is killed: an orphan would keep the port from a new server."""
        wait_for_supervisor()
        signal.raise_signal(signal.SIGTERM)
