"""`biasindex benchmark`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from biasindex.cli.common import HERE, JudgeOption, ProjectOption, note, say
from biasindex.errors import BiasIndexError

commands = typer.Typer()
benchmark = typer.Typer(help="Measure how far a judge agrees with labelled pages.", no_args_is_help=True)
commands.add_typer(benchmark, name="benchmark")

JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
_PAGES_BETWEEN_NOTES = 50


@benchmark.command()
def published(as_json: JsonOption = False) -> None:
    """Work out the reference index's agreement table again, from its labels and answers."""
    from biasindex.agreement.published import reproduce_published
    from biasindex.agreement.report import LEGEND, table_json, table_text

    found = reproduce_published()
    if as_json:
        say(json.dumps({each.basis: table_json(each.table) for each in found}))
    else:
        say("\n\n".join([*(table_text(each.table) for each in found), LEGEND]))
    if differences := [line for each in found for line in each.differences]:
        raise BiasIndexError("\n".join(["These cells differ from the published table:", *differences]))
    note(
        "Every cell matches the published table. These figures belong to the reference's wording. "
        "To measure ours: biasindex benchmark run LABELS --judge luna --save"
    )


@benchmark.command()
def run(
    labels: Annotated[
        Path, typer.Argument(metavar="LABELS", help="JSON Lines of {id, url, file, page_type, flags}.")
    ],
    judge: JudgeOption = None,
    save: Annotated[bool, typer.Option("--save", help="Keep the table, for the site to show.")] = False,
    as_json: JsonOption = False,
    project: ProjectOption = HERE,
) -> None:
    """Score a judge on a file of labelled pages."""
    from biasindex.agreement.measure import measure
    from biasindex.agreement.report import LEGEND, table_json, table_text
    from biasindex.check import Checker
    from biasindex.project import Project

    if save:
        Project.open(project)
    chosen = Checker(project, judge).judge
    try:
        found = measure(chosen, labels, _progress)
    finally:
        if chosen.usage.requests:
            note(str(chosen.usage))
    gaps = {"unreadable": found.unreadable, "unjudged": found.unjudged, "warnings": found.flaws}
    say(json.dumps(table_json(found.table) | gaps) if as_json else f"{table_text(found.table)}\n\n{LEGEND}")
    for page, reason in (found.unreadable | found.unjudged).items():
        note(f"warning: {page} counts as not scored: {reason}")
    if save:
        note(f"Saved {found.save(project)}. The next build shows it.")
    for flaw in found.flaws:
        note(f"warning: {flaw}")
    raise typer.Exit(1 if found.unjudged else 0)


def _progress(done: int, total: int) -> None:
    if done % _PAGES_BETWEEN_NOTES == 0:
        note(f"Judged {done} of {total} pages.")
