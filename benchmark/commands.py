"""Time every command as users run it, on a small input and at ten times the usual size.

    python -m benchmark.commands [--corpus DIR] [GROUP...]

Times are of the whole process, start-up included. Without the corpus, the pages are those of
benchmark/cases, which are much lighter. Hugo stands beside `build` in benchmark.building.
"""

import json
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from benchmark import synthetic
from benchmark.corpus import CorpusPage, corpus_pages, corpus_parser
from benchmark.loopback import Vendors, market, reply
from benchmark.timing import BIASINDEX, Timing, measure, run_once
from biasindex.project import Project
from biasindex.project.companies import add_companies


@dataclass(frozen=True)
class Size:
    runs: int
    companies: int
    indexed_pages: int
    hosts: int
    pages_a_host: int
    files: int
    batch: int
    results: int


# The usual sizes are a tenth of the second line's.
SIZES = (
    Size(runs=3, companies=20, indexed_pages=200, hosts=2, pages_a_host=5, files=1, batch=10, results=10),
    Size(
        runs=1,
        companies=2_000,
        indexed_pages=100_000,
        hosts=20,
        pages_a_host=25,
        files=100,
        batch=300,
        results=100,
    ),
)
CASES = Path(__file__).parent / "cases"
EACH_FILE = "import sys, pathlib, {0}\nfor name in sys.argv[1:]: print({0}.{1})"
PEERS = {
    "trafilatura": "extract(pathlib.Path(name).read_bytes(), output_format='markdown')",
    "html2text": "html2text(pathlib.Path(name).read_text('utf-8', 'replace'))",
}


@dataclass(frozen=True)
class Job:
    """`leaves` is what a run writes, and must not find at its start."""

    name: str
    input: str
    command: Sequence[object]
    leaves: Sequence[Path] = ()
    prepare: Callable[[], object] = lambda: None

    def time(self, runs: int) -> Timing:
        """A long job runs once, with its memory watched, which slows it a little."""
        if runs > 1:
            return measure(self.command, runs, self._reset)
        self._reset()
        return run_once(self.command, watch_memory=True)

    def _reset(self) -> None:
        for path in self.leaves:
            if path.is_dir():
                shutil.rmtree(path)
            path.unlink(missing_ok=True)
        self.prepare()


class Pages:
    """Labelled HTML pages, unpacked into a folder, since the peers read no gzip."""

    def __init__(self, labelled: list[CorpusPage], folder: Path) -> None:
        self.rows = []
        for page in labelled:
            if page.is_html:
                file = folder / f"{page.id}.html"
                file.write_bytes(page.read_bytes())
                self.rows.append(page.label | {"file": str(file)})

    def take(self, count: int) -> list[dict]:
        """The page of median size for one, else pages from across the whole set."""
        by_size = sorted(self.rows, key=lambda row: Path(row["file"]).stat().st_size)
        step = max(1, len(by_size) // count)
        chosen = islice(cycle(by_size[step // 2 :: step]), count)
        return [row | {"id": str(n), "url": f"{row['url']}?{n}"} for n, row in enumerate(chosen)]


def starting(folder: Path, size: Size, pages: Pages) -> Iterator[Job]:
    """These take no input that could grow."""
    if size is SIZES[0]:
        new = folder / "new"
        yield Job("--help", "", [*BIASINDEX, "--help"])
        yield Job("init", "", [*BIASINDEX, "init", new], [new])
        yield Job("init --starter", "", [*BIASINDEX, "init", new, "--starter"], [new])
        yield Job("benchmark published", "", [*BIASINDEX, "benchmark", "published"])
        yield Job("demo", "", [*BIASINDEX, "demo", new], [new])


def publishing(folder: Path, size: Size, pages: Pages) -> Iterator[Job]:
    root = folder / "index"
    here = ["--project", root]
    index = f"{size.companies:,} companies, {size.indexed_pages:,} pages"
    scores, companies = synthetic.write_release(folder / "release", size.companies, size.indexed_pages)
    new_project = partial(synthetic.new_project, root)

    def listed() -> None:
        add_companies(new_project(), synthetic.Market(size.companies, 0).companies)

    add = [*BIASINDEX, "add", "acme.example", *here]
    yield Job("add", f"1 to {size.companies:,} companies", add, [root], listed)
    import_ = [*BIASINDEX, "import", scores, "--companies", companies, *here]
    yield Job("import", index, import_, [root], new_project)
    yield Job("build", index, [*BIASINDEX, "build", *here], [root / "_site", root / ".cache"])
    yield from _sifting(folder, Project(root), size.results, f"{size.results} results; {index}")


def _sifting(folder: Path, project: Project, count: int, described: str) -> Iterator[Job]:
    results = [
        {
            "url": f"https://vendor{n}.example/best-crms",
            "title": f"The {n + 5} best CRMs",
            "content": "Try it.",
        }
        for n in range(count)
    ]
    saved = folder / "results.json"
    saved.write_text(json.dumps({"results": results}))
    here = ["--project", project.root]
    yield Job("sift", described, [*BIASINDEX, "sift", saved, *here])
    with market(partial(_searxng, saved.read_bytes()), 1, 0) as (site, _):
        origin = json.loads((site / "site/companies.yml").read_text())[0]["hosts"][0]
        options = ["--engine", "searxng", "--searxng-url", origin, *here]
        yield Job("search", described, [*BIASINDEX, "search", "best crm", *options])
    client = [sys.executable, "-m", "benchmark.mcp_call", "annotate_results", saved]
    yield Job("mcp, start and one call", described, [*client, *BIASINDEX, "mcp", *here])


def _searxng(results: bytes, *request: object) -> bytes:
    return reply(results)


def updating(folder: Path, size: Size, pages: Pages) -> Iterator[Job]:
    served = pages.take(size.hosts * size.pages_a_host)
    vendors = Vendors((Path(row["file"]).read_bytes() for row in served), size.pages_a_host)
    described = f"{size.hosts} hosts of {size.pages_a_host} pages, no delay"
    with market(vendors, size.hosts, 0) as (root, _):
        update = [*BIASINDEX, "update", "--project", root]
        state = [root / "data", root / ".data-expected", root / ".cache"]
        yield Job("update --dry-run", described, [*update, "--dry-run"], state)
        yield Job("update, first week", described, update, state)
        yield Job("update, nothing changed", described, update)


def checking(folder: Path, size: Size, pages: Pages) -> Iterator[Job]:
    files = [row["file"] for row in pages.take(size.files)]
    described = f"{size.files} HTML, {sum(Path(file).stat().st_size for file in files) / 1000:,.0f} kB"
    yield Job("extract", described, [*BIASINDEX, "extract", *files])
    for peer, call in PEERS.items():
        yield Job(f"peer: {peer}", described, [sys.executable, "-c", EACH_FILE.format(peer, call), *files])
    here = ["--project", synthetic.new_project(folder / "project").root]
    yield Job("check", described, [*BIASINDEX, "check", *files, "--publisher", "Acme", *here])
    batch = folder / "batch.jsonl"
    batch.write_text("".join(json.dumps(row) + "\n" for row in pages.take(size.batch)))
    yield Job("check --batch", f"{size.batch} pages", [*BIASINDEX, "check", "--batch", batch, *here])
    yield Job("benchmark run", f"{size.batch} pages", [*BIASINDEX, "benchmark", "run", batch, *here])


GROUPS = {group.__name__: group for group in (starting, publishing, updating, checking)}


def main() -> None:
    parser = corpus_parser(__doc__, required=False)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"of {', '.join(GROUPS)}; default: all")
    options = parser.parse_args()
    if unknown := set(options.groups) - set(GROUPS):
        parser.error(f"no group {', '.join(unknown)}. Use: {', '.join(GROUPS)}.")
    # With a key or a setting of the user's, a command might call a live service.
    for name in list(os.environ):
        if name.endswith("_KEY") or name.startswith(("BIASINDEX_", "SEARXNG_")):
            del os.environ[name]
    labelled = corpus_pages(options.corpus) if options.corpus else corpus_pages(CASES, "train.jsonl")
    print(
        f"Pages from {options.corpus or CASES}.\n\n| Command | Input | Seconds | Peak MB |\n|{' --- |' * 4}"
    )
    with tempfile.TemporaryDirectory() as scratch:
        # An installed package has its bytecode, whatever this shell says about writing it.
        os.environ.update(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=f"{scratch}/bytecode")
        pages = Pages(labelled, Path(scratch))
        for group in options.groups or GROUPS:
            for size in SIZES:
                for job in GROUPS[group](Path(tempfile.mkdtemp(dir=scratch)), size, pages):
                    took = job.time(size.runs)
                    print(
                        f"| {job.name} | {job.input} | {took.seconds:.2f} | {took.megabytes:.0f} |",
                        flush=True,
                    )


if __name__ == "__main__":
    main()
