"""What a worker does in the background: probing the database for /healthz, and pruning it."""

import logging
import multiprocessing
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread

from ginrummy.server.errors import Refusal
from ginrummy.server.store import upkeep
from ginrummy.server.store.database import Database, DatabaseDown

log = logging.getLogger(__name__)

PROBE_SECONDS = 0.5
SILENCE_SECONDS = 6  # a probe that hangs this long counts as failed
PRUNE_SECONDS = 60 * 60


class Caretaker:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._stopping = Event()
        self._probed_at = time.monotonic()
        self._reported: str | None = None

    def start(self) -> None:
        for job, seconds in ((self._probe, PROBE_SECONDS), (self._prune, PRUNE_SECONDS)):
            Thread(target=self._repeat, args=(job, seconds), daemon=True).start()
        if supervisor := multiprocessing.parent_process():
            Thread(target=self._follow, args=(supervisor.join,), daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()

    def require_database(self) -> None:
        """Raise what the last probe or request found wrong. Does no I/O."""
        if failure := self._db.failure:
            raise DatabaseDown(failure.cause, failure.code)
        if time.monotonic() - self._probed_at > SILENCE_SECONDS:
            raise Refusal(503, "The database does not answer.", retry_after=1)

    def _repeat(self, job: Callable[[], None], seconds: float) -> None:
        while not self._stopping.is_set():
            try:
                job()
            except Exception:
                log.exception("A background job failed; it will run again.")
            self._stopping.wait(seconds)

    def _probe(self) -> None:
        self._report()
        with suppress(DatabaseDown):
            upkeep.probe(self._db)
        self._probed_at = time.monotonic()
        self._report()

    def _report(self) -> None:
        """Log each change once, rather than each request that suffers from it."""
        failure = self._db.failure
        cause = failure.cause if failure else None
        if cause != self._reported:
            log.warning("The database %s", f"failed: {cause}" if cause else "is working again.")
        self._reported = cause

    def _prune(self) -> None:
        with suppress(DatabaseDown):
            upkeep.prune(self._db)

    @staticmethod
    def _follow(wait_for_supervisor: Callable[[], None]) -> None:
        """Stop if the supervisor is killed: an orphan would keep the port from a new server."""
        wait_for_supervisor()
        signal.raise_signal(signal.SIGTERM)
