"""Commands that start a project and put companies or data into it."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from biasindex.cli.common import HERE, ProjectOption, note, say

commands = typer.Typer()


@commands.command()
def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where the project goes.")],
    starter: Annotated[bool, typer.Option("--starter", help="Fill it with the starter index.")] = False,
) -> None:
    """Start a project."""
    from biasindex.project.scaffold import init_project

    init_project(folder, starter=starter)
    steps = [] if starter else ["biasindex add acme.example", "biasindex update"]
    say(f"Started a project in {folder}. Put your title and contact in site/site.toml, then:")
    for step in (f"cd {shlex.quote(str(folder))}", *steps, "biasindex serve"):
        say(f"  {step}")


@commands.command()
def add(
    domains: Annotated[list[str], typer.Argument(metavar="DOMAIN...", help="Such as acme.example.")],
    project: ProjectOption = HERE,
) -> None:
    """Add companies to site/companies.yml."""
    from biasindex.project import Project
    from biasindex.project.companies import add_companies, company_at

    companies = [company_at(typed) for typed in domains]
    added = add_companies(Project.open(project), companies)
    for company in companies:
        say(f"Added {company.domain}." if company in added else f"{company.domain} is already listed.")
    if added:
        say("Next: `biasindex update`, which learns their names. Categories go in site/companies.yml.")


@commands.command()
def suggest(
    limit: Annotated[int, typer.Option(min=1, help="How many to list.")] = 20,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    held: Annotated[bool, typer.Option("--held", help="Include the run that `update` held back.")] = False,
    project: ProjectOption = HERE,
) -> None:
    """List the rivals most often named that are not in the index."""
    import json
    from dataclasses import asdict

    from biasindex.formatting import counted
    from biasindex.project import Project
    from biasindex.suggest import suggest_companies

    found = suggest_companies(Project.open(project), held=held)
    shown = found[:limit]
    if as_json:
        return say(json.dumps(list(map(asdict, shown)), indent=2))
    if not found:
        return say("No scored page names a rival that is not listed. Imported pages name none: run `update`.")
    for each in shown:
        named = f"{counted(each.pages, 'page')} by {counted(len(each.named_by), 'company', 'companies')}"
        say(f"{' '.join(each.name.split()):<28} {named:<28} {', '.join(each.domains) or '(not linked)'}")
    if more := len(found) - len(shown):
        say(f"And {more:,} more: raise --limit to see them.")
    if domains := [each.domains[0] for each in shown if each.domains]:
        say(f"\nCheck the domains, then: biasindex add {' '.join(dict.fromkeys(domains))}")
    return None


@commands.command("import")
def import_(
    pages: Annotated[
        str, typer.Argument(metavar="PAGES", help="pages.csv or a SQLite release: path or URL.")
    ],
    companies: Annotated[
        str | None, typer.Option(metavar="FILE", help="The release's companies.csv.")
    ] = None,
    credit: Annotated[str, typer.Option(metavar="TEXT", help="Whose data it is, for the site to show.")] = "",
    sample: Annotated[
        bool, typer.Option("--sample", help="It holds only some of each company's pages.")
    ] = False,
    project: ProjectOption = HERE,
) -> None:
    """Add a run from a CSV or SQLite release."""
    from biasindex.formatting import counted
    from biasindex.importing import import_release
    from biasindex.project import Project

    result = import_release(Project.open(project), pages, companies, credit=credit, sample=sample)
    if result.is_new:
        owners = counted(result.companies, "company", "companies")
        say(f"Imported {counted(result.pages, 'page')} of {owners}, dated {result.day}.")
    else:
        say("This release is already in the store." + ("" if result.newly_listed else " Nothing changed."))
    if result.newly_listed:
        say(f"Added {result.newly_listed:,} of its companies to site/companies.yml.")
    if result.left_out:
        note(f"Left out {counted(result.left_out, 'page')} checked for self-promotion only.")
    if result.old_rows:
        note(f"Left out {counted(result.old_rows, 'old row')}.")
    if result.dropped:
        note(f"No longer monitored by the release, so not on the site: {', '.join(result.dropped)}.")
    for domain, hosts in result.unlisted_hosts.items():
        note(
            f"warning: `update` would drop the pages of {domain} on {', '.join(hosts)}. "
            "To keep them, add to its `hosts` in site/companies.yml."
        )
    if result.is_new:
        say("Next: `biasindex build`.")
