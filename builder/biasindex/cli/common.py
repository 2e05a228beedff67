"""Options and printing that the commands share."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from biasindex.terminal import printable

ProjectOption = Annotated[Path, typer.Option("--project", metavar="DIR", help="The project's folder.")]
JudgeOption = Annotated[
    str | None, typer.Option("--judge", metavar="NAME", help="local, luna or chat. Default: as in site.toml.")
]
HERE = Path()


def say(text: str) -> None:
    """A result, on standard output."""
    print(printable(text))


def note(text: str) -> None:
    """Progress or a problem, on standard error."""
    print(printable(text), file=sys.stderr)
