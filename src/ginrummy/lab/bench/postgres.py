"""A throwaway PostgreSQL cluster on loopback, for benchmarks and tests."""

import os
import secrets
import shutil
import socket
import subprocess
from importlib.util import find_spec
from pathlib import Path
from tempfile import mkdtemp
from typing import Self

POSTGRES_MISSING = (
    "PostgreSQL is missing: install it (Debian: apt install postgresql) "
    "and run `python3 run.py setup postgres`"
)


def find_postgres() -> Path | None:
    """The folder of PostgreSQL's programs, if they and the driver are installed."""
    on_path = shutil.which("initdb")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].resolve().parent if found and find_spec("psycopg") else None


class Cluster:
    """`durable=False` turns off fsync, which only a power cut would notice."""

    def __init__(self, programs: Path, *, durable: bool = True) -> None:
        self.programs = programs
        self.password = secrets.token_hex(12)
        self._durable = durable
        self._folder = Path(mkdtemp(prefix="ginrummy-postgres-"))
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        self._databases = 0
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]

    def __enter__(self) -> Self:
        (self._folder / "password").write_text(self.password)
        if self._user:
            for path in (self._folder, self._folder / "password"):
                shutil.chown(path, self._user)
        options = "-D data -U gin --pwfile password -A scram-sha-256 -E UTF8 --no-locale --no-sync"
        self._run("initdb", *options.split())
        with (self._folder / "data" / "postgresql.conf").open("a") as settings:
            settings.write(
                f"port = {self._port}\nlisten_addresses = '127.0.0.1'\n"
                f"unix_socket_directories = ''\nfsync = {self._durable}\n"
            )
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.crash()
        shutil.rmtree(self._folder)

    @property
    def pid(self) -> int:
        return int((self._folder / "data" / "postmaster.pid").read_text().split()[0])

    def start(self) -> None:
        self._run("pg_ctl", "start", "-D", "data", "-l", "log", "--wait")

    def crash(self) -> None:
        """Stop without a checkpoint, so that the next start has to recover."""
        self._run("pg_ctl", "stop", "-D", "data", "-m", "immediate")

    def new_database(self, options: str = "") -> str:
        """The URL of an empty database. `options` are those of CREATE DATABASE."""
        import psycopg

        self._databases += 1
        server = f"postgresql://gin:{self.password}@127.0.0.1:{self._port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE gin{self._databases} {options}")
        return f"{server}/gin{self._databases}"

    def _run(self, program: str, *arguments: str) -> None:
        command = [str(self.programs / program), *arguments]
        done = subprocess.run(
            command, cwd=self._folder, user=self._user, capture_output=True, text=True
        )
        if done.returncode:
            raise RuntimeError(f"{program} failed: {done.stderr.strip()}")
