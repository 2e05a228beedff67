"""The `biasindex` command. Each command imports its job when it runs, so that --help stays quick."""

import os
import sys

import typer

from biasindex.cli import agreement, check, demo, extract, project, sift, site, update
from biasindex.cli.common import note
from biasindex.errors import BiasIndexError

app = typer.Typer(
    help="Publish a leaderboard of how fair vendors' comparison pages are.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for module in (project, update, site, demo, extract, check, agreement, sift):
    app.add_typer(module.commands)


def main() -> None:
    try:
        app()
    except BiasIndexError as error:
        note(f"error: {error}")
        sys.exit(error.exit_code)
    except OSError as error:
        place = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        note(f"error: {place}{error.strerror or error}. Fix that and run the command again.")
        sys.exit(1)
