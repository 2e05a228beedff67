"""`demo`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from biasindex.cli.common import note, say

commands = typer.Typer()


@commands.command()
def demo(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="A new folder for it.")] = Path(
        "biasindex-demo"
    ),
    serve: Annotated[bool, typer.Option("--serve", help="Then serve the site on loopback.")] = False,
    port: Annotated[int, typer.Option(help="The port for --serve; 0 takes a free one.")] = 8000,
) -> None:
    """Crawl, judge and build a made-up market, offline."""
    from biasindex.demo import run_demo

    project = run_demo(folder, on_week=lambda week: note("\n  ".join([f"{week.run.day}", *week.lines()])))
    say(f"Built the demo in {folder / '_site'}.")
    if serve:
        from biasindex.serve import serve as serve_site

        serve_site(project, port, report=note)
    else:
        say(f"To see it: biasindex serve --project {shlex.quote(str(folder))}")
        say(f"To check it as its editor: biasindex review --project {shlex.quote(str(folder))}")
