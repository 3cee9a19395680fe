"""What the server's benchmarks are run on."""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractContextManager, asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from ginrummy.lab.bench.client import Server, launch, wait_for

Figure = tuple[str, float, str]  # what, how much, unit
Figures = AsyncIterator[Figure]


class Setup(NamedTuple):
    new_database: Callable[[], str]
    full: bool  # the published sizes, which take minutes rather than seconds
    matches: int  # played at once under load
    seconds: float  # that a round of the evening lasts
    source: Path | None  # the folder of another version's package, to be served in place of this
    database_pid: int | None  # of PostgreSQL

    def launch(
        self, db: str, workers: int = 1, **environment: str
    ) -> AbstractContextManager[Server]:
        other = {"PYTHONPATH": str(self.source)} if self.source else {}
        return launch(db, workers, **environment, **other)

    @asynccontextmanager
    async def serving(self, db: str, workers: int = 1) -> AsyncIterator[Server]:
        """A server whose every worker has its engine ready."""
        with self.launch(db, workers, GINRUMMY_TRUSTED_PROXIES="127.0.0.1") as server:
            await wait_for(server, "/healthz", times=20 * workers - 19)
            yield server
