"""`biasindex check`."""

import json
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from biasindex.cli.common import HERE, JudgeOption, ProjectOption, note, say
from biasindex.errors import InputError

if TYPE_CHECKING:
    from biasindex.check import GateOutcome, PageRequest, PageResult

commands = typer.Typer()


@commands.command()
def check(
    pages: Annotated[
        list[str] | None,
        typer.Argument(metavar="FILE_OR_URL...", help="HTML, Markdown or MDX, or a folder of them."),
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
    as_json: Annotated[bool, typer.Option("--json", help="Short for --format json.")] = False,
    output: Annotated[
        Literal["text", "json", "github"] | None,
        typer.Option("--format", help="A report, a line of JSON for each page, or GitHub annotations."),
    ] = None,
    project: ProjectOption = HERE,
) -> None:
    """Judge pages and show the evidence. Stores nothing."""
    from biasindex.check import Checker, apply_gate
    from biasindex.check.report import disclaimer

    if count_unclear and max_flags is None:
        raise InputError("--count-unclear works with --max-flags N. Add that.")
    if as_json and output not in (None, "json"):
        raise InputError(f"--json and --format {output} disagree. Give one of them.")
    form = output or ("json" if as_json else "text")
    requests = _requests(pages or [], batch, url, publisher, tuple(product or ()))
    if max_flags is not None and batch is None:
        # A hook or a glob names every file that changed, whatever it is about.
        requests = [replace(request, may_skip=True) for request in requests]
    checker = Checker(project, judge, allow_private=True)
    results = checker.check_all(requests)
    exit_code, any_judged, tally = 0, False, Counter[str]()
    try:
        for number, request in enumerate(requests, 1):
            if len(requests) > 1:
                note(f"[{number}/{len(requests)}] {request.label}")
            result = next(results)
            outcome = (
                None if max_flags is None else apply_gate(result, max_flags, count_unclear=count_unclear)
            )
            _print(result, outcome, form)
            ending = _conclude(result, outcome)
            tally[ending] += 1
            own_code = result.error.exit_code if result.error and batch is None else int(ending == "failed")
            exit_code = max(exit_code, own_code)
            any_judged |= result.verdict is not None
    finally:
        if checker.judge.usage.requests:
            note(str(checker.judge.usage))
    if any_judged:
        (say if form == "text" else note)(disclaimer(checker.judge.identity, project))
    if len(requests) > 1:
        endings = ", ".join(f"{count} {ending}" for ending, count in sorted(tally.items()))
        note(f"{len(requests)} pages: {endings}.")
    raise typer.Exit(exit_code)


def _requests(
    pages: list[str], batch: Path | None, url: str | None, publisher: str, products: tuple[str, ...]
) -> "list[PageRequest]":
    from biasindex.check import PageRequest, read_batch

    if batch is None and not pages:
        raise InputError("Nothing to check. Name a file, a folder or an address, or give --batch FILE.")
    if batch is None:
        return [each for page in pages for each in PageRequest.of(page, url, publisher, products).each_page()]
    if pages or url:
        raise InputError("--batch names its own files and addresses. Leave out the others, and --url.")
    return [request.with_defaults(publisher, products) for request in read_batch(batch)]


def _print(result: "PageResult", outcome: "GateOutcome | None", form: str) -> None:
    from biasindex.check.annotations import annotations
    from biasindex.check.report import page_report

    if form == "json":
        say(json.dumps(result.as_json()))
    elif form == "github":
        for annotation in annotations(result, outcome):
            say(annotation)
    elif result.verdict or result.self_promotion.entries:
        say(page_report(result))


def _conclude(result: "PageResult", outcome: "GateOutcome | None") -> str:
    """Print the page's warnings, error and result at the gate, and give a word for how it ended."""
    from biasindex.check.gate import warnings_beside

    label = result.request.label
    if result.skipped:
        note(f"skipped: {label}: {result.skipped}")
        return "skipped"
    for warning in warnings_beside(result, outcome):
        note(f"warning: {label}: {warning}")
    if result.error:
        note(f"error: {' '.join(str(result.error).splitlines())}")
    if outcome is None:
        return "failed" if result.error else "judged"
    note(f"{'passed' if outcome.passed else 'FAILED'}: {label}: {outcome.reason}")
    return "passed" if outcome.passed else "failed"
