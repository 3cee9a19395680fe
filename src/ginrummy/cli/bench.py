"""`ginrummy bench`: measure the engine, the coach and the server."""

import signal
from pathlib import Path
from typing import Annotated

import typer

from ginrummy.cli.errors import UsageError


def bench(
    parts: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PART]...",
            help="Any of engine, review, start, move, late, stored, history, evening, "
            "cases and friends. By default, all of them.",
        ),
    ] = None,
    full: Annotated[
        bool, typer.Option("--full", help="Run the server's parts at the published sizes.")
    ] = False,
    postgres: Annotated[
        bool, typer.Option("--postgres", help="Use a temporary PostgreSQL cluster, not SQLite.")
    ] = False,
    matches: Annotated[
        int,
        typer.Option(min=2, help="How many people play at once, in evening, cases and friends."),
    ] = 1000,
    seconds: Annotated[
        int, typer.Option(min=1, help="How long a round of the evening lasts.")
    ] = 60,
    source: Annotated[
        Path | None,
        typer.Option(help="Measure the server of another version: the src folder of its clone."),
    ] = None,
) -> None:
    """Measure speed, beside OpenSpiel if it is installed. Run it on an otherwise idle machine."""
    from ginrummy.lab.bench import engine, server
    from ginrummy.lab.bench.client import BenchError

    known = [*engine.PARTS, *server.PARTS]
    for part in parts or ():
        if part not in known:
            raise UsageError(f"unknown part {part!r}: choose from {', '.join(known)}")
        if source and part not in server.PARTS:
            raise UsageError(f"--source works only with {', '.join(server.PARTS)}")
    if source and not (source / "ginrummy" / "server").is_dir():
        raise UsageError(f"--source: {source} does not hold the package ginrummy")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that its servers are stopped
    for part in parts or (server.PARTS if source else known):
        print(part, flush=True)
        if part in engine.PARTS:
            for figure in engine.PARTS[part]():
                _show(figure)
            continue
        try:
            server.measure(
                part,
                _show,
                postgres=postgres,
                full=full,
                matches=matches,
                seconds=seconds,
                source=source,
            )
        except BenchError as error:
            raise UsageError(str(error)) from None


def _show(figure: tuple[str, float, str]) -> None:
    what, amount, unit = figure
    shown = f"{amount:,.0f}" if amount >= 100 else f"{amount:.3g}"
    print(f"  {what}: {shown} {unit}".rstrip(), flush=True)
