"""`ginrummy bench`: measure the engine, the coach and the server."""

from collections.abc import Iterable
from typing import Annotated

import typer

from ginrummy.cli.errors import UsageError


def bench(
    parts: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PART]...",
            help="Any of engine, review, start, move, late, stored, load, peak and memory. "
            "By default, all of them.",
        ),
    ] = None,
    full: Annotated[
        bool, typer.Option("--full", help="Run the server's parts at the published sizes.")
    ] = False,
    postgres: Annotated[
        bool, typer.Option("--postgres", help="Use a temporary PostgreSQL cluster, not SQLite.")
    ] = False,
) -> None:
    """Measure speed, beside OpenSpiel if it is installed. Run it on an otherwise idle machine."""
    from ginrummy.lab.bench import engine, server
    from ginrummy.lab.bench.client import BenchError

    known = [*engine.PARTS, *server.PARTS]
    for part in parts or ():
        if part not in known:
            raise UsageError(f"unknown part {part!r}: choose from {', '.join(known)}")
    for part in parts or known:
        print(part, flush=True)
        if part in engine.PARTS:
            _show(engine.PARTS[part]())
            continue
        try:
            _show(server.measure(part, postgres=postgres, full=full))
        except BenchError as error:
            raise UsageError(str(error)) from None


def _show(figures: Iterable[tuple[str, float, str]]) -> None:
    for what, amount, unit in figures:
        shown = f"{amount:,.0f}" if amount >= 100 else f"{amount:.3g}"
        print(f"  {what}: {shown} {unit}".rstrip(), flush=True)
