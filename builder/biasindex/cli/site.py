"""Commands that make the site."""

from pathlib import Path
from typing import Annotated

import typer

from biasindex.cli.common import HERE, ProjectOption, note, say

commands = typer.Typer()

HeldOption = Annotated[bool, typer.Option("--held", help="Preview the run that `update` held back.")]


@commands.command()
def build(
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Default: _site in the project.")] = None,
    base_url: Annotated[str | None, typer.Option(metavar="URL", help="Where it will be published.")] = None,
    no_cards: Annotated[bool, typer.Option("--no-cards", help="Draw no sharing cards.")] = False,
    as_of: Annotated[
        str | None, typer.Option(metavar="DATE", help="Rebuild the edition of that day.")
    ] = None,
    held: HeldOption = False,
    project: ProjectOption = HERE,
) -> None:
    """Write the site."""
    from biasindex.build import build_site
    from biasindex.dates import parse_day
    from biasindex.formatting import counted
    from biasindex.project import Project

    try:
        day = parse_day(as_of) if as_of else None
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--as-of") from None
    built = build_site(
        Project.open(project), out, base_url=base_url, cards=not no_cards, as_of=day, held=held
    )
    for warning in built.warnings:
        note(f"warning: {warning}")
    say(
        f"Built {built.folder}: {counted(built.companies, 'company', 'companies')}, "
        f"{counted(built.pages_scored, 'scored page')}, "
        f"{built.files:,} files ({built.files_changed:,} written)."
    )
    if built.unset:
        note(f"Before you publish, set {' and '.join(built.unset)} in site/site.toml.")


@commands.command()
def serve(
    port: Annotated[int, typer.Option(help="The loopback port; 0 takes a free one.")] = 8000,
    held: HeldOption = False,
    project: ProjectOption = HERE,
) -> None:
    """Build the site, serve it on loopback, and rebuild on change."""
    from biasindex.project import Project
    from biasindex.serve import serve as serve_site

    serve_site(Project.open(project), port, held=held, report=note)
