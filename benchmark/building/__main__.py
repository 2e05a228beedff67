"""Time `biasindex build`.

python -m benchmark.building [hugo] [size] [history] [million]

Hugo must be on PATH for the first two. Each time is the median of three runs of a whole command.
"""

import argparse
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmark import synthetic
from benchmark.building.hugo_site import write_hugo_site
from benchmark.timing import BIASINDEX, Timing, measure, size_of
from biasindex.importing import import_release
from biasindex.project import Project


def imported_project(folder: Path, companies: int, pages: int) -> Project:
    project = synthetic.new_project(folder)
    import_release(project, *synthetic.write_release(folder / "release", companies, pages))
    return project


def timed(label: str, command: list[object], out: Path, runs: int = 3) -> tuple[Timing, float]:
    """Builds into an empty folder. Returns the timing and the megabytes of HTML written a second."""
    timing = measure(command, runs, before=partial(shutil.rmtree, out, ignore_errors=True))
    files, size = size_of(out)
    html = sum(page.stat().st_size for page in out.rglob("*.html"))
    speed = html / 1e6 / timing.seconds
    print(
        f"  {label:26} {timing.seconds:6.2f} s {timing.megabytes:6.0f} MB memory "
        f"{files:7,} files {size / 1e6:7.0f} MB {html / 1e6:7.0f} MB of HTML {speed:5.0f} MB/s",
        flush=True,
    )
    return timing, speed


def build_command(project: Project, *options: str) -> list[object]:
    return [*BIASINDEX, "build", "--project", project.root, *options]


def beside_hugo(project: Project) -> None:
    root = project.root
    _, our_speed = timed("whole build, no cards", build_command(project, "--no-cards"), root / "_site")
    only = [sys.executable, "-m", "benchmark.building.company_pages_only", root, root / "only"]
    ours, _ = timed("company pages only", only, root / "only")
    write_hugo_site(root / "_site", root / "hugo")
    hugo, hugo_speed = timed(
        "Hugo, company pages", ["hugo", "--quiet", "-s", root / "hugo"], root / "hugo/public"
    )
    on_pages, per_byte = hugo.seconds / ours.seconds, our_speed / hugo_speed
    print(f"  {on_pages:.1f} times Hugo on company pages, {per_byte:.1f} times for each byte of HTML")


def hugo(folder: Path) -> None:
    """2,000 companies with 100,000 pages"""
    print(" imported scores")
    beside_hugo(imported_project(folder / "imported", 2_000, 100_000))
    print(" a quote under every answer")
    beside_hugo(synthetic.judged_project(folder / "judged", 2_000, 100_000))


def size(folder: Path) -> None:
    """500 companies with 50,000 pages, quotes and 12 weeks of history"""
    project = synthetic.judged_project(folder, 500, 50_000, weeks=12)
    timed("whole build, with cards", build_command(project), project.root / "_site")
    print(f"  {'rebuild, nothing changed':26} {measure(build_command(project)).seconds:6.2f} s")
    beside_hugo(project)


def history(folder: Path) -> None:
    """2,000 companies with 100,000 quoted pages, 1% of them rewritten each week"""
    for weeks in (1, 104):
        project = synthetic.judged_project(folder / str(weeks), 2_000, 100_000, weeks)
        label = f"week {weeks}, store {size_of(project.data)[1] / 1e6:.0f} MB"
        timed(label, build_command(project, "--no-cards"), project.root / "_site")


def million(folder: Path) -> None:
    """Ten times the size"""
    for name, project_of in (("imported", imported_project), ("quoted", synthetic.judged_project)):
        for pages in (100_000, 1_000_000):
            project = project_of(folder / "project", 2_000, pages)
            timed(
                f"{pages:,} {name} pages",
                build_command(project, "--no-cards"),
                project.root / "_site",
                runs=1,
            )
            shutil.rmtree(project.root)


def main() -> None:
    parts = {part.__name__: part for part in (hugo, size, history, million)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART")
    chosen = parser.parse_args().parts or list(parts)
    if unknown := set(chosen) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    if {"hugo", "size"} & set(chosen) and not shutil.which("hugo"):
        parser.error("hugo is not on PATH. Install it from conda-forge or with your package manager.")
    for name in chosen:
        print(f"{name}: {parts[name].__doc__}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            parts[name](Path(folder))


if __name__ == "__main__":
    main()
