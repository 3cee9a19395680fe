"""The `ginrummy` command. Each module here is one subcommand: it parses, calls and prints.

A subcommand imports what is slow to load inside its function, so that the others start quickly.
"""

import io
import os
import sys
from collections.abc import Callable
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperGroup

from ginrummy import __version__
from ginrummy.cli import (
    admin,
    analyse,
    arena,
    bench,
    bias,
    coach_check,
    duel,
    eaai,
    melds,
    offline,
    puzzles,
    rating_check,
    serve,
    train,
    verify,
)
from ginrummy.cli.errors import UsageError
from ginrummy.rules.cards import CardError

BAD_USAGE = 2
INTERRUPTED = 130  # as a shell reports SIGINT

_SECTIONS: dict[str, list[Callable[..., None]]] = {
    "Commands for players": [serve.serve, melds.melds, analyse.analyse, verify.verify],
    "Commands for hosts": [offline.offline, offline.site, admin.backup, admin.restore, admin.prune],
    "Commands of the lab, which trains and measures the computer": [
        arena.arena,
        eaai.eaai,
        train.train,
        bias.bias,
        duel.duel,
        coach_check.coach_check,
        rating_check.rating_check,
        puzzles.puzzles,
        bench.bench,
    ],
}


class _Commands(TyperGroup):
    """Lists the commands by section, which Typer does only in its boxed style of help."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for section in _SECTIONS:
            rows = [
                (name, command.get_short_help_str(limit=200))
                for name, command in self.commands.items()
                if getattr(command, "rich_help_panel", None) == section
            ]
            with formatter.section(section):
                formatter.write_dl(rows)


app = typer.Typer(
    cls=_Commands,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _section, _commands in _SECTIONS.items():
    for _command in _commands:
        app.command(rich_help_panel=_section)(_command)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"ginrummy {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Gin Rummy in the browser. With no command, serves the game and opens the browser."""


def _with_default_command(args: list[str]) -> list[str]:
    if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
        return ["serve", *args]
    return args


def _refuse(message: str) -> int:
    print("ginrummy:", *message.split(), file=sys.stderr)
    return BAD_USAGE


def _drop_output() -> None:
    """Python flushes once more as it exits, and would complain then."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _run(args: list[str]) -> int:
    try:
        status = app(_with_default_command(args), prog_name="ginrummy", standalone_mode=False)
        sys.stdout.flush()
    except typer.TyperException as error:
        return _refuse(error.format_message())
    except (UsageError, CardError) as error:
        return _refuse(str(error))
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    except BrokenPipeError:
        _drop_output()
        return 1
    except OSError as error:
        if error.filename is None:
            _drop_output()
        return _refuse(f"{error.filename or 'input or output failed'}: {error.strerror or error}")
    return status if isinstance(status, int) else 0


def main() -> NoReturn:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A legacy code page must not turn a finished run into a traceback.
        sys.stdout.reconfigure(errors="replace")
    sys.exit(_run(sys.argv[1:]))
