"""uvicorn's supervisor of several workers, made to stop cleanly while they are starting."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import resource_tracker

from uvicorn.supervisors import Multiprocess


class Supervisor(Multiprocess):
    def init_processes(self) -> None:
        with self._starting_workers():
            super().init_processes()

    def keep_subprocess_alive(self) -> None:
        with self._starting_workers():
            super().keep_subprocess_alive()

    @contextmanager
    def _starting_workers(self) -> Iterator[None]:
        with _ctrl_c_held_back():
            yield
        # While we hold a worker's end of the pipe, a ping cannot tell that the worker has died.
        for process in self.processes:
            process.child_conn.close()


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Workers inherit this for good: Ctrl-C reaches the supervisor alone, which stops them."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # starting it would undo the mask
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
