"""The command line. Commands import what they need when they run, so that start-up is fast."""

from __future__ import annotations

import gc
import io
import os
import sys
from typing import Annotated

import typer

from docfix.cli import apply, batch, check, info, rename
from docfix.errors import DocfixError
from docfix.report.terminal import tell
from docfix.version import __version__

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
for commands in (check, apply, rename, batch, info):
    commands.register(app)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"docfix {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Find where documentation and code disagree, and rewrite the one that is wrong."""


def main() -> None:
    gc.set_threshold(100_000)  # A run keeps nearly all that it allocates.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            app(prog_name="docfix")
        finally:
            gc.freeze()  # Spares the interpreter a last search for cycles among all the facts.
            sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        if os.environ.get("DOCFIX_TRACEBACK"):
            raise
        expected = isinstance(error, DocfixError | OSError)
        tell(str(error) if expected else f"{error!r}; DOCFIX_TRACEBACK=1 shows where", "error")
        sys.exit(2)
