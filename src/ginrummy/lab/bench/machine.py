"""What a server takes of the machine."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import psutil

from ginrummy.lab.bench.client import Server
from ginrummy.lab.bench.options import Figure

T = TypeVar("T")

SAMPLE_SECONDS = 2  # reading a PSS takes some milliseconds


def _of_each(pid: int, read: Callable[[psutil.Process], T]) -> list[T]:
    """For a process and all that descend from it."""
    first, found = psutil.Process(pid), []
    for process in (first, *first.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            found.append(read(process))
    return found


def _megabytes(pid: int) -> tuple[float, float]:
    """The sums of PSS and RSS. Where a system has no PSS, the RSS stands in."""
    each = _of_each(pid, psutil.Process.memory_full_info)
    return sum(getattr(m, "pss", m.rss) for m in each) / 1e6, sum(m.rss for m in each) / 1e6


def _cpu_seconds(pid: int) -> float:
    return sum(_of_each(pid, lambda process: sum(process.cpu_times()[:4])))


def connections(server: Server) -> str:
    """How many each worker holds, like "612 and 388"."""

    def held(process: psutil.Process) -> int:
        sockets = process.net_connections("tcp4")
        return sum(bool(each.raddr) and each.laddr[1:] == (server.port,) for each in sockets)

    counts = sorted(filter(None, _of_each(server.pid, held)), reverse=True)
    return " and ".join(f"{count:,}" for count in counts)


async def watch(server: Server, database_pid: int | None, seconds: float) -> list[Figure]:
    """Let so many seconds pass, and say how the cores were used and the most memory held."""
    pids = {"the server": server.pid} | ({"PostgreSQL": database_pid} if database_pid else {})
    peaks = dict.fromkeys(pids, (0.0, 0.0))

    def clocks() -> dict[str, float]:
        whole = psutil.cpu_times()
        idle = whole.idle + getattr(whole, "iowait", 0)
        used = {name: _cpu_seconds(pid) for name, pid in pids.items()}
        return {"idle": idle, **used, "the players": time.process_time()}

    start, before = time.perf_counter(), await asyncio.to_thread(clocks)
    while (left := start + seconds - time.perf_counter()) > 0.01:
        await asyncio.sleep(min(left, SAMPLE_SECONDS))
        for name, pid in pids.items():
            pss, rss = await asyncio.to_thread(_megabytes, pid)
            peaks[name] = max(pss, peaks[name][0]), max(rss, peaks[name][1])
    after, seconds = await asyncio.to_thread(clocks), time.perf_counter() - start
    cores = {name: (after[name] - before[name]) / seconds for name in after}
    idle = cores.pop("idle")
    users = ", ".join(f"{name} {share:.2f}" for name, share in cores.items())
    return [
        ("cores idle", round(idle, 2), f"of {psutil.cpu_count()}; {users}"),
        *(
            (f"peak memory of {n}", pss, f"MB PSS, {rss:,.0f} MB RSS")
            for n, (pss, rss) in peaks.items()
        ),
    ]
