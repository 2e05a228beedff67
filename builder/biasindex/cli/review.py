"""`review` and `notice`."""

from pathlib import Path
from typing import Annotated

import typer

from biasindex.cli.common import HERE, ProjectOption, note, say
from biasindex.errors import InputError

commands = typer.Typer()


@commands.command()
def review(
    company: Annotated[
        str | None,
        typer.Option(metavar="DOMAIN", help="Start with this company, and ask --second-judge of it alone."),
    ] = None,
    second_judge: Annotated[
        str | None, typer.Option(metavar="NAME", help="Put first the answers on which this judge differs.")
    ] = None,
    export_labels: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Only write your decisions, for `benchmark run`.")
    ] = None,
    port: Annotated[int, typer.Option(help="The loopback port; 0 takes a free one.")] = 8001,
    project: ProjectOption = HERE,
) -> None:
    """Check the judge's answers in your browser, before or after publishing."""
    from contextlib import suppress
    from threading import Event

    from biasindex import review as job
    from biasindex.formatting import counted
    from biasindex.project import Project

    folder = Project.open(project)
    if export_labels:
        if company or second_judge:
            raise InputError("--export-labels writes every decision, and opens no desk. Give it alone.")
        exported = job.export_labels(folder, export_labels)
        left_out = {"a yes or no to every question": exported.unfinished, "cached text": exported.uncached}
        for lack, pages in left_out.items():
            if pages:
                note(f"Left out for lack of {lack}: {counted(pages, 'page')}.")
        say(
            f"Wrote {counted(exported.pages, 'labelled page')}. Next: biasindex benchmark run {exported.path}"
        )
        return
    with job.open_desk(folder, port, company=company, second_judge=second_judge, report=note) as address:
        note(f"The desk is at {address} (Ctrl+C closes it)")
        with suppress(KeyboardInterrupt):
            Event().wait()


@commands.command()
def notice(
    domain: Annotated[str, typer.Argument(metavar="DOMAIN", help="The company to write to.")],
    answer_by: Annotated[str | None, typer.Option(metavar="DATE", help="Default: in 14 days.")] = None,
    project: ProjectOption = HERE,
) -> None:
    """Print a letter that gives a vendor its findings. Nothing is sent."""
    from biasindex.dates import parse_day
    from biasindex.project import Project
    from biasindex.review import write_notice

    try:
        day = parse_day(answer_by) if answer_by else None
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--answer-by") from None
    say(write_notice(Project.open(project), domain, day))
