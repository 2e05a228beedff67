"""`biasindex check`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from biasindex.cli.common import HERE, JudgeOption, ProjectOption, note, say
from biasindex.errors import InputError

if TYPE_CHECKING:
    from biasindex.check import PageRequest, PageResult

commands = typer.Typer()


@commands.command()
def check(
    pages: Annotated[
        list[str] | None, typer.Argument(metavar="FILE_OR_URL...", help="HTML or Markdown, gzipped or not.")
    ] = None,
    batch: Annotated[
        Path | None, typer.Option(metavar="FILE", help="JSON Lines of {id, url, file, publisher, products}.")
    ] = None,
    url: Annotated[
        str | None, typer.Option("--url", metavar="URL", help="Where the file is, or will be, published.")
    ] = None,
    publisher: Annotated[str, typer.Option(metavar="NAME", help="Whose page it is.")] = "",
    product: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A product of the publisher's. Repeat for more.")
    ] = None,
    judge: JudgeOption = None,
    max_flags: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Exit 1 if a page has more than N red flags.")
    ] = None,
    count_unclear: Annotated[
        bool, typer.Option("--count-unclear", help="Count unclear answers against --max-flags too.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each page.")] = False,
    project: ProjectOption = HERE,
) -> None:
    """Judge pages and show the evidence. Stores nothing."""
    from biasindex.check import Checker
    from biasindex.check.report import disclaimer, page_report

    if count_unclear and max_flags is None:
        raise InputError("--count-unclear works with --max-flags N. Add that.")
    requests = _requests(pages or [], batch, url, publisher, tuple(product or ()))
    checker = Checker(project, judge, allow_private=True)
    exit_code, any_judged = 0, False
    try:
        for result in checker.check_all(requests):
            if as_json:
                say(json.dumps(result.as_json()))
            elif result.verdict or result.self_promotion.entries:
                say(page_report(result))
            exit_code = max(exit_code, _problems(result, in_batch=batch is not None))
            if max_flags is not None:
                exit_code = max(exit_code, _gate(result, max_flags, count_unclear))
            any_judged |= result.verdict is not None
    finally:
        if checker.judge.usage.requests:
            note(str(checker.judge.usage))
    if any_judged:
        (note if as_json else say)(disclaimer(checker.judge.identity, project))
    raise typer.Exit(exit_code)


def _requests(
    pages: list[str], batch: Path | None, url: str | None, publisher: str, products: tuple[str, ...]
) -> "list[PageRequest]":
    from biasindex.check import PageRequest, read_batch

    if batch is None and not pages:
        raise InputError("Nothing to check. Name a file or an address, or give --batch FILE.")
    if batch is None:
        return [PageRequest.of(page, url, publisher, products) for page in pages]
    if pages or url:
        raise InputError("--batch names its own files and addresses. Leave out the others, and --url.")
    return [request.with_defaults(publisher, products) for request in read_batch(batch)]


def _problems(result: "PageResult", in_batch: bool) -> int:
    """Print the page's warnings and error, and give the exit code that they call for."""
    for warning in result.warnings:
        note(f"warning: {result.request.label}: {warning}")
    if result.error is None:
        return 0
    note(f"error: {result.error}")
    return 1 if in_batch else result.error.exit_code


def _gate(result: "PageResult", max_flags: int, count_unclear: bool) -> int:
    from biasindex.check import apply_gate

    outcome = apply_gate(result, max_flags, count_unclear=count_unclear)
    note(f"{'passed' if outcome.passed else 'FAILED'}: {result.request.label}: {outcome.reason}")
    return 0 if outcome.passed else 1
