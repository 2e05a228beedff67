"""sift, search and mcp."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from biasindex.cli.common import HERE, ProjectOption, note, say
from biasindex.errors import InputError

if TYPE_CHECKING:
    from biasindex.judge.interface import Usage
    from biasindex.sift import Reply, Verbosity

commands = typer.Typer()

ClassifierOption = Annotated[
    str | None,
    typer.Option("--judge", metavar="NAME", help="local (the default), luna or chat."),
]
IndexOption = Annotated[
    str | None,
    typer.Option(
        metavar="DIR_OR_URL", help="A project, a built or published site, or off. Default: the project."
    ),
]
ObservationsOption = Annotated[
    str | None,
    typer.Option(metavar="FILE", help="Log each query and its results to this file. Default: off."),
]
EngineOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="brave (BRAVE_API_KEY) or searxng (SEARXNG_URL).")
]
SearxngOption = Annotated[str | None, typer.Option(metavar="URL", help="Search with this SearXNG instance.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON on a terminal too.")]
VerbosityOption = Annotated[Literal["full", "concise", "summary"], typer.Option(help="How much JSON.")]


@commands.command()
def sift(
    file: Annotated[
        Path, typer.Argument(help="A Brave or SearXNG reply, or a JSON list of results; - reads stdin.")
    ],
    project: ProjectOption = HERE,
    judge: ClassifierOption = None,
    index: IndexOption = None,
    observations: ObservationsOption = None,
    verbosity: VerbosityOption = "full",
    as_json: JsonOption = False,
) -> None:
    """Say what kind of source each saved search result is."""
    from biasindex.sift import Sifter, SiftSettings, read_results

    results = read_results(Path("/dev/stdin") if str(file) == "-" else file)
    settings = SiftSettings.from_environment(project, judge=judge, index=index, observations=observations)
    sifter = Sifter(settings)
    _print(sifter.annotate(results), sifter.usage, verbosity, as_json)


@commands.command()
def search(
    query: Annotated[list[str], typer.Argument(metavar="QUERY", help="What to search for.")],
    max_results: Annotated[int, typer.Option(metavar="N", help="From 1 to 20.")] = 10,
    country: Annotated[str, typer.Option(metavar="CODE", help="Such as US.")] = "",
    search_lang: Annotated[str, typer.Option(metavar="CODE", help="Such as en.")] = "",
    engine: EngineOption = None,
    searxng_url: SearxngOption = None,
    project: ProjectOption = HERE,
    judge: ClassifierOption = None,
    index: IndexOption = None,
    observations: ObservationsOption = None,
    verbosity: VerbosityOption = "full",
    as_json: JsonOption = False,
) -> None:
    """Search with Brave or SearXNG, and say what kind of source each result is."""
    from biasindex.sift import Sifter, SiftSettings

    settings = SiftSettings.from_environment(
        project, judge=judge, index=index, observations=observations, engine=engine, searxng_url=searxng_url
    )
    sifter = Sifter(settings)
    _print(
        sifter.search(" ".join(query), max_results, country, search_lang), sifter.usage, verbosity, as_json
    )


@commands.command()
def mcp(
    engine: EngineOption = None,
    searxng_url: SearxngOption = None,
    project: ProjectOption = HERE,
    judge: ClassifierOption = None,
    index: IndexOption = None,
    observations: ObservationsOption = None,
) -> None:
    """Serve search, annotation, the index and page checks to an agent, by MCP over stdio."""
    from importlib.util import find_spec

    if not find_spec("mcp"):
        raise InputError("The MCP server needs the mcp package. Install it: pip install 'mcp>=2.4'")
    from biasindex.mcp_server import make_server
    from biasindex.sift import SiftSettings

    settings = SiftSettings.from_environment(
        project, judge=judge, index=index, observations=observations, engine=engine, searxng_url=searxng_url
    )
    make_server(settings).run()


def _print(reply: "Reply", usage: "Usage", verbosity: "Verbosity", as_json: bool) -> None:
    if as_json or not sys.stdout.isatty():
        say(json.dumps(reply.as_json(verbosity), indent=2))
    else:
        from rich.console import Console

        from biasindex.sift.table import print_table

        print_table(reply, Console())
    if usage.requests:
        note(str(usage))
    for warning in reply.warnings:
        note(f"warning: {warning}")
    if reply.partly_failed:
        raise typer.Exit(1)
