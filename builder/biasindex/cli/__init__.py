"""The `biasindex` command. Each command imports its job when it runs, so that --help stays quick."""

import gc
import io
import os
import sys
from typing import Annotated, NoReturn

import typer

from biasindex import __version__
from biasindex.cli import agreement, check, demo, extract, project, review, sift, site, update
from biasindex.cli.common import note, say
from biasindex.errors import BiasIndexError

_INTERRUPTED = 130

app = typer.Typer(
    help="Publish a leaderboard of how fair vendors' comparison pages are.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for module in (project, update, review, site, demo, extract, check, agreement, sift):
    app.add_typer(module.commands)


def _show_version(asked: bool) -> None:
    if asked:
        say(f"biasindex {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    # Starting BLAS threads costs more than they save on matrices as small as ours.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # At the usual 700, looking for cycles takes a tenth of a build and of every start.
    gc.set_threshold(20_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A closed pipe then shows while the command runs, where Typer ends it quietly.
            stream.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        app()
    except BaseException as error:
        if _follows_interrupt(error):
            # Everything is tidied by now. An ordinary exit would wait for requests still under way.
            os._exit(_INTERRUPTED)
        if isinstance(error, BiasIndexError):
            _fail(str(error), error.exit_code)
        if isinstance(error, OSError):
            place = f"{os.fsdecode(error.filename)}: " if error.filename else ""
            _fail(f"{place}{error.strerror or error}. Fix that and run the command again.")
        if isinstance(error, UnicodeEncodeError):
            _fail(f"{error.object[:200]!r} is not {error.encoding} text. Retype it in a UTF-8 terminal.", 2)
        if isinstance(error, MemoryError):
            _fail("Out of memory. Free some and run the command again.")
        raise


def _follows_interrupt(error: BaseException | None) -> bool:
    """Typer turns Ctrl-C into an exit, and DuckDB, while it loads, into the text of an ImportError."""
    if error is None:
        return False
    quoted = isinstance(error, ImportError) and "KeyboardInterrupt" in str(error)
    return (
        quoted
        or isinstance(error, KeyboardInterrupt)
        or _follows_interrupt(error.__cause__ or error.__context__)
    )


def _fail(message: str, exit_code: int = 1) -> NoReturn:
    note(f"error: {message}")
    sys.exit(exit_code)
