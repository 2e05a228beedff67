"""`update` and `accept`."""

from typing import Annotated

import typer

from biasindex.cli.common import HERE, JudgeOption, ProjectOption, note, say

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
) -> None:
    """The weekly run: find, fetch and judge each company's comparison pages."""
    from biasindex import update as job
    from biasindex.project import Project

    folder = Project.open(project)
    if dry_run:
        say("\n".join(job.plan(folder, judge=judge, companies=company or (), progress=True).lines()))
        return
    summary = job.update(folder, judge=judge, companies=company or (), hold=not accept, progress=True)
    say("\n".join(summary.lines()))
    for problem in summary.problems():
        note(f"error: {problem}")
    raise typer.Exit(summary.failed)


@commands.command()
def accept(
    project: ProjectOption = HERE,
    discard: Annotated[bool, typer.Option("--discard", help="Drop the held run instead.")] = False,
) -> None:
    """Publish the run that update held because it looked broken."""
    from biasindex import update as job
    from biasindex.project import Project

    if discard:
        job.discard(Project.open(project))
        say("Discarded the held run. The index is as it was.")
    else:
        say("\n".join([*job.accept(Project.open(project)), "Accepted the held run. Next: biasindex build"]))
