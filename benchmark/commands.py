"""Time every command as users run it, on a small input and at ten times the usual size.

    python -m benchmark.commands [--corpus DIR] [GROUP...]

Times are of the whole process, start-up included: the median of three for a quick job on a small input,
else one run. Without the corpus, the pages are those of
benchmark/cases, which are much lighter. Hugo stands beside `build` in benchmark.building.
"""

import json
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from pathlib import Path

from benchmark import synthetic
from benchmark.corpus import CorpusPage, corpus_parser, html_pages
from benchmark.loopback import BRAND, Vendors, market, rebranded, reply
from benchmark.timing import BIASINDEX, Timing, median_of, print_heading, print_row, run_once
from biasindex.project import Project

Pages = list[CorpusPage]


@dataclass(frozen=True)
class Size:
    companies: int
    indexed_pages: int
    hosts: int
    pages_a_host: int
    files: int
    batch: int
    results: int


SIZES = {
    "small": Size(companies=20, indexed_pages=200, hosts=1, pages_a_host=5, files=1, batch=5, results=10),
    # Ten times the usual.
    "large": Size(2_000, 100_000, hosts=4, pages_a_host=25, files=100, batch=50, results=100),
}
QUICK_SECONDS = 2
FIRST_PAGE = (sys.executable, "-m", "benchmark.first_page")
MCP_CALL = (sys.executable, "-m", "benchmark.mcp_call")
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

    def time(self, repeats: int) -> Timing:
        """Watching its memory slows a job a little, so a quick one is then timed unwatched."""
        watched = self._run(watch_memory=True)
        if watched.seconds > QUICK_SECONDS or not repeats:
            return watched
        return replace(median_of(self._run() for _ in range(repeats)), megabytes=watched.megabytes)

    def _run(self, *, watch_memory: bool = False) -> Timing:
        for path in self.leaves:
            if path.is_dir():
                shutil.rmtree(path)
            path.unlink(missing_ok=True)
        self.prepare()
        return run_once(self.command, watch_memory=watch_memory)


def spread(pages: Pages, count: int) -> list[CorpusPage]:
    """The page of median size for one, else pages from across the whole set."""
    by_size = sorted(pages, key=lambda page: len(page.read_bytes()))
    return [by_size[(2 * number + 1) * len(pages) // (2 * count)] for number in range(count)]


def starting(folder: Path, size: Size, pages: Pages) -> Iterator[Job]:
    """These take no input that could grow."""
    if size is SIZES["small"]:
        new = folder / "new"
        yield Job("--help", "", [*BIASINDEX, "--help"])
        yield Job("init", "", [*BIASINDEX, "init", new], [new])
        yield Job("init --starter", "", [*BIASINDEX, "init", new, "--starter"], [new])
        yield Job("benchmark published", "", [*BIASINDEX, "benchmark", "published"])
        yield Job("demo", "", [*BIASINDEX, "demo", new], [new])


def publishing(folder: Path, size: Size, pages: Pages) -> Iterator[Job]:
    index = f"{size.companies:,} companies, {size.indexed_pages:,} pages"
    imported = folder / "imported"
    scores, companies = synthetic.write_release(folder / "release", size.companies, size.indexed_pages)
    import_ = [*BIASINDEX, "import", scores, "--companies", companies, "--project", imported]
    yield Job("import", index, import_, [imported], partial(synthetic.new_project, imported))
    listing = imported / "site/companies.yml"
    add = [*BIASINDEX, "add", "acme.example", "--project", imported]
    yield Job("add", f"{size.companies:,} listed", add, [], partial(listing.write_text, listing.read_text()))
    project = synthetic.judged_project(folder / "quoted", size.companies, size.indexed_pages)
    here, site = ["--project", project.root], project.root / "_site"
    yield Job("build", index, [*BIASINDEX, "build", *here], [site, project.cache])
    for name, shows in (("serve", "first page"), ("review", "first item")):
        served = [*FIRST_PAGE, *BIASINDEX, name, "--port", 0, *here]
        yield Job(f"{name}, to its {shows}", index, served, [project.cache])
    yield Job("notice", index, [*BIASINDEX, "notice", "vendor0.example", *here])
    yield Job("suggest", index, [*BIASINDEX, "suggest", *here])
    yield from _sifting(folder, project, size, index)


def _sifting(folder: Path, project: Project, size: Size, index: str) -> Iterator[Job]:
    """Every result is a page of the index."""
    indexed = map(synthetic.Market(size.companies, size.indexed_pages).address, range(size.results))
    results = [{"url": url, "title": title, "content": "Try it."} for url, title in indexed]
    saved, company = folder / "results.json", folder / "company.json"
    saved.write_text(json.dumps({"results": results}))
    company.write_text(json.dumps({"domain": "vendor0.example"}))
    here, described = ["--project", project.root], f"{size.results} results; {index}"
    yield Job("sift", described, [*BIASINDEX, "sift", saved, *here])
    yield Job(
        "sift, on the built site", described, [*BIASINDEX, "sift", saved, "--index", project.root / "_site"]
    )
    with market(partial(_searxng, saved.read_bytes()), 1, 0) as (site, _):
        origin = json.loads((site / "site/companies.yml").read_text())[0]["hosts"][0]
        options = ["--engine", "searxng", "--searxng-url", origin, *here]
        yield Job("search", f"10 results; {index}", [*BIASINDEX, "search", "best crm", *options])
    server = [*BIASINDEX, "mcp", *here]
    yield Job("mcp, to its first look-up", index, [*MCP_CALL, "lookup_company", company, *server])


def _searxng(results: bytes, *request: object) -> bytes:
    return reply(results)


def updating(folder: Path, size: Size, pages: Pages) -> Iterator[Job]:
    count = size.hosts * size.pages_a_host
    vendors = Vendors(map(rebranded, spread(pages, count)), size.pages_a_host)
    described = f"{count} pages, no delay"
    with market(vendors, size.hosts, 0, BRAND) as (root, _):
        update = [*BIASINDEX, "update", "--project", root]
        state = [root / "data", root / ".data-expected", root / ".cache"]
        yield Job("update --dry-run", described, [*update, "--dry-run"], state)
        yield Job("update, first week", described, update, state)
        yield Job("update, nothing changed", described, update)
        hold = partial(run_once, [*update, "--hold"])
        yield Job("accept", f"{count} pages", [*BIASINDEX, "accept", "--project", root], [], hold)


def checking(folder: Path, size: Size, pages: Pages) -> Iterator[Job]:
    drafts = folder / "drafts"
    drafts.mkdir()
    files = [drafts / f"{number}.html" for number in range(size.files)]
    for file, page in zip(files, spread(pages, size.files), strict=True):
        file.write_bytes(rebranded(page))
    described = f"{size.files} HTML, {sum(file.stat().st_size for file in files) / 1000:,.0f} kB"
    yield Job("extract", described, [*BIASINDEX, "extract", *files])
    for peer, call in PEERS.items():
        yield Job(f"peer: {peer}", described, [sys.executable, "-c", EACH_FILE.format(peer, call), *files])
    here = ["--project", synthetic.new_project(folder / "project").root]
    name, given = ("check, a folder", drafts) if files[1:] else ("check", files[0])
    yield Job(name, described, [*BIASINDEX, "check", given, "--publisher", BRAND, *here])
    labels = folder / "labels.jsonl"
    rows = (
        page.label | {"id": str(n), "url": f"{page.url}?{n}", "file": str(page.file.absolute())}
        for n, page in enumerate(spread(pages, size.batch))
    )
    labels.write_text("".join(json.dumps(row) + "\n" for row in rows))
    yield Job("benchmark run", f"{size.batch} pages", [*BIASINDEX, "benchmark", "run", labels, *here])


GROUPS = {group.__name__: group for group in (starting, publishing, updating, checking)}


def main() -> None:
    parser = corpus_parser(__doc__, required=False)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"of {', '.join(GROUPS)}; default: all")
    parser.add_argument("--size", choices=SIZES, help="default: both")
    parser.add_argument("--repeats", type=int, default=3, help="of a quick job on a small input")
    options = parser.parse_args()
    if unknown := set(options.groups) - set(GROUPS):
        parser.error(f"no group {', '.join(unknown)}. Use: {', '.join(GROUPS)}.")
    # With a key or a setting of the user's, a command might call a live service.
    for name in list(os.environ):
        if name.endswith("_KEY") or name.startswith(("BIASINDEX_", "SEARXNG_")):
            del os.environ[name]
    pages = html_pages(options.corpus) if options.corpus else html_pages(CASES, "train.jsonl")
    print(f"Pages from {options.corpus or CASES}.")
    print_heading("Command", "Input", "Seconds", "CPU seconds", "Memory (MiB)")
    with tempfile.TemporaryDirectory() as scratch:
        # An installed package has its bytecode, whatever this shell says about writing it.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.setdefault("PYTHONPYCACHEPREFIX", f"{scratch}/bytecode")
        for group, size in product(options.groups or GROUPS, [options.size] if options.size else SIZES):
            for job in GROUPS[group](Path(tempfile.mkdtemp(dir=scratch)), SIZES[size], pages):
                took = job.time(options.repeats if size == "small" else 0)
                seconds = f"{took.seconds:.2f}", f"{took.cpu_seconds:.2f}"
                print_row(job.name, job.input, *seconds, f"{took.megabytes:.0f}")


if __name__ == "__main__":
    main()
