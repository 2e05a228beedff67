"""`update` and `accept`."""

from typing import Annotated

import typer

from biasindex.cli.common import HERE, JudgeOption, ProjectOption, note, say
from biasindex.errors import InputError

commands = typer.Typer()

CompanyOption = Annotated[
    list[str] | None,
    typer.Option(
        "--company", metavar="DOMAIN", help="Only this company; the others stay as they are. Repeatable."
    ),
]


@commands.command()
def update(
    project: ProjectOption = HERE,
    judge: JudgeOption = None,
    company: CompanyOption = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show candidates, time and cost.")] = False,
    accept: Annotated[
        bool, typer.Option("--accept", help="Publish the run even if it looks broken.")
    ] = False,
    hold: Annotated[bool, typer.Option("--hold", help="Hold the run for review, whatever it finds.")] = False,
) -> None:
    """The weekly run: find, fetch and judge each company's comparison pages."""
    from biasindex import update as job
    from biasindex.project import Project

    if hold and accept:
        raise InputError("--hold keeps the run back and --accept publishes it. Give one of them.")
    folder = Project.open(project)
    if dry_run:
        say("\n".join(job.plan(folder, judge=judge, companies=company or (), progress=True).lines()))
        return
    summary = job.update(
        folder, judge=judge, companies=company or (), hold="always" if hold else not accept, progress=True
    )
    say("\n".join(summary.lines()))
    for problem in summary.problems():
        note(f"error: {problem}")
    raise typer.Exit(summary.failed)


@commands.command()
def accept(
    project: ProjectOption = HERE,
    discard: Annotated[bool, typer.Option("--discard", help="Drop the held run instead.")] = False,
) -> None:
    """Publish the run that update held."""
    from biasindex import update as job
    from biasindex.project import Project

    if discard:
        job.discard(Project.open(project))
        say("Discarded the held run. The index is as it was.")
    else:
        say("\n".join([*job.accept(Project.open(project)), "Accepted the held run. Next: biasindex build"]))
