"""The `ginrummy` command. Each module here is one subcommand: it parses, calls and prints.

A subcommand imports what is slow to load inside its function, so that the others start quickly.
"""

import io
import os
import sys
from typing import Annotated, NoReturn

import typer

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

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
# The subcommands, in the order of --help.
app.command()(serve.serve)
app.command()(melds.melds)
app.command()(analyse.analyse)
app.command()(verify.verify)
app.command()(arena.arena)
app.command()(eaai.eaai)
app.command()(coach_check.coach_check)
app.command()(puzzles.puzzles)
app.command()(rating_check.rating_check)
app.command()(train.train)
app.command()(duel.duel)
app.command()(bias.bias)
app.command()(bench.bench)
app.command()(admin.backup)
app.command()(admin.restore)
app.command()(admin.prune)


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
