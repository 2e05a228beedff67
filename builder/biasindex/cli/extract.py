import json
from pathlib import Path
from typing import Annotated

import typer

from biasindex.cli.common import note, say
from biasindex.errors import InputError
from biasindex.method import SKIP_REASONS

commands = typer.Typer()


@commands.command()
def extract(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="HTML or Markdown, gzipped or not.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each file.")] = False,
) -> None:
    """Print what a judge reads."""
    failures = sum(not _print_file(file, as_json, named=len(files) > 1) for file in files)
    if failures:
        raise typer.Exit(2 if failures == len(files) else 1)


def _print_file(file: Path, as_json: bool, named: bool) -> bool:
    from biasindex.read.page import read_file, require_readable

    try:
        document = require_readable(read_file(file), file)
    except InputError as error:
        note(f"error: {error}")
        if as_json:
            say(json.dumps({"file": str(file), "title": "", "lang": "", "text": "", "error": str(error)}))
        return False
    if as_json:
        fields = {
            "file": str(file),
            "title": document.title,
            "lang": document.lang,
            "text": document.markdown,
        }
        say(json.dumps(fields | {"skip_reason": document.skip_reason, "truncated": document.truncated}))
    else:
        say(f"==> {file} <==\n{document.markdown}\n" if named else document.markdown)
    if document.skip_reason:
        note(f"{file}: would not be judged. {SKIP_REASONS[document.skip_reason].words}.")
    if document.truncated:
        note(f"{file}: cut short, because it is past the limit on length.")
    return True
