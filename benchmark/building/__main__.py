"""Time `biasindex build`.

python -m benchmark.building [hugo] [size] [history] [million]

Hugo must be on PATH for the first. Its times are medians of three whole commands; the others run once.
"""

import argparse
import shutil
import tempfile
from pathlib import Path

from benchmark import synthetic
from benchmark.building.hugo_site import write_hugo_site
from benchmark.timing import BIASINDEX, Timing, median_of, print_heading, print_row, run_once, size_of
from biasindex.importing import import_release
from biasindex.project import Project


def imported_project(folder: Path, companies: int, pages: int) -> Project:
    project = synthetic.new_project(folder)
    import_release(project, *synthetic.write_release(folder / "release", companies, pages))
    return project


INDEXES = {"imported": imported_project, "quoted": synthetic.judged_project}


def build_command(project: Project, *options: str) -> list[object]:
    return [*BIASINDEX, "build", "--project", project.root, *options]


def from_empty(command: list[object], out: Path) -> Timing:
    shutil.rmtree(out, ignore_errors=True)
    return run_once(command)


def html_megabytes(site: Path) -> float:
    return sum(page.stat().st_size for page in site.rglob("*.html")) / 1e6


def hugo(folder: Path, options: argparse.Namespace) -> None:
    """Our whole build, without cards, beside Hugo's rendering of the company pages. Only HTML counts."""
    print_heading("Index", "Whole build", "Hugo, company pages", "Times Hugo's rate", "The same, in CPU time")
    for name, project_of in INDEXES.items():
        project = project_of(folder / name, options.companies, options.pages)
        site, peer = project.root / "_site", project.root / "hugo"
        our_runs, hugo_runs = [], []
        for _ in range(options.runs):
            our_runs.append(from_empty(build_command(project, "--no-cards"), site))
            if not peer.exists():
                write_hugo_site(site, peer)
            hugo_runs.append(from_empty(["hugo", "--quiet", "-s", peer], peer / "public"))
        ours, theirs = median_of(our_runs), median_of(hugo_runs)
        our_html, their_html = html_megabytes(site), html_megabytes(peer / "public")
        print_row(
            f"{options.companies:,} companies, {options.pages:,} {name} pages",
            f"{ours.seconds:.1f} s for {our_html:.0f} MB",
            f"{theirs.seconds:.1f} s for {their_html:.0f} MB",
            f"{our_html / their_html * theirs.seconds / ours.seconds:.1f}",
            f"{our_html / their_html * theirs.cpu_seconds / ours.cpu_seconds:.1f}",
        )
        shutil.rmtree(project.root)


def size(folder: Path, options: argparse.Namespace) -> None:
    """What a static host must hold, with cards."""
    companies, pages = options.companies // 4, options.pages // 2
    project = synthetic.judged_project(folder, companies, pages, weeks=12)
    print_heading(*_COLUMNS)
    _report(f"{companies:,} companies, {pages:,} quoted pages, 12 weeks", project)
    _report("Built again, with nothing changed", project)


def history(folder: Path, options: argparse.Namespace) -> None:
    """1% of the pages are rewritten each week. No cards."""
    print_heading(*_COLUMNS)
    for weeks in (1, 104):
        project = synthetic.judged_project(folder / str(weeks), options.companies, options.pages, weeks)
        _report(f"{options.pages:,} quoted pages, week {weeks}", project, "--no-cards")


def million(folder: Path, options: argparse.Namespace) -> None:
    """Ten times the pages. No cards."""
    print_heading(*_COLUMNS)
    for name, project_of in INDEXES.items():
        project = project_of(folder / name, options.companies, 10 * options.pages)
        _report(f"{10 * options.pages:,} {name} pages", project, "--no-cards")
        shutil.rmtree(project.root)


_COLUMNS = ("Index", "Seconds", "CPU seconds", "Memory (MiB)", "Files", "Site (MB)", "Store (MB)")


def _report(label: str, project: Project, *options: str) -> None:
    took = run_once(build_command(project, *options), watch_memory=True)
    (files, site), (_, store) = size_of(project.root / "_site"), size_of(project.data)
    sizes = (f"{each:,.0f}" for each in (took.megabytes, files, site / 1e6, store / 1e6))
    print_row(label, f"{took.seconds:.1f}", f"{took.cpu_seconds:.1f}", *sizes)


def main() -> None:
    parts = {part.__name__: part for part in (hugo, size, history, million)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--companies", type=int, default=2_000)
    parser.add_argument("--pages", type=int, default=100_000)
    parser.add_argument("--runs", type=int, default=3, help="of each, beside Hugo")
    options = parser.parse_args()
    chosen = options.parts or list(parts)
    if unknown := set(chosen) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    if "hugo" in chosen and not shutil.which("hugo"):
        parser.error("hugo is not on PATH. Install it from conda-forge or with your package manager.")
    for name in chosen:
        print(f"\n{name}: {parts[name].__doc__}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            parts[name](Path(folder), options)


if __name__ == "__main__":
    main()
