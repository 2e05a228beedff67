"""Time `biasindex update`, against loopback hosts that serve the corpus's real HTML pages.

python -m benchmark.crawling --corpus DIR [weeks] [memory] [sitemaps]

The politeness floor is the pauses owed to the host that was asked most often.
"""

import argparse
import sys
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import cycle, islice, pairwise
from multiprocessing.connection import Connection
from pathlib import Path

from benchmark.corpus import corpus_parser, html_pages
from benchmark.crawling.judging import judging_alone
from benchmark.crawling.vast_site import vast_site
from benchmark.loopback import BRAND, PROCESSES, Vendors, market, rebranded
from benchmark.timing import BIASINDEX, print_heading, print_row, run_once
from biasindex import method

DELAY = method.MIN_SECONDS_BETWEEN_REQUESTS
UPDATE = (*BIASINDEX, "update", "--project")
COLUMNS = ("Run", "Verdicts", "Seconds", "Floor", "Times the bound", "Least pause", "Memory (MiB)")


def stored_verdicts(root: Path) -> int:
    from pyarrow.parquet import read_metadata

    return sum(read_metadata(file).num_rows for file in root.glob("data/**/verdicts.parquet"))


def report(name: str, command: Sequence[object], root: Path, pipe: Connection, judging: float | None) -> None:
    """Its bound is the larger of the floor and the time of `judging` alone, if that is known."""
    before = stored_verdicts(root)
    took = run_once([*command, root])
    pipe.send(True)
    times = pipe.recv()
    floor = (max(map(len, times)) - 1) * DELAY
    pause = min(later - earlier for host in times for earlier, later in pairwise(host))
    print_row(
        name,
        f"{stored_verdicts(root) - before:,}",
        f"{took.seconds:.1f}",
        f"{floor:.0f}",
        "" if judging is None else f"{took.seconds / max(floor, judging):.2f}",
        f"{pause:.2f}",
        f"{took.megabytes:.0f}",
    )


def weeks(options: argparse.Namespace) -> None:
    """The default judge. A failure to overlap shows most when judging alone takes as long as the floor."""
    bodies = list(islice(cycle(_bodies(options)), options.hosts * options.pages))
    print(
        f"{options.hosts} hosts of {options.pages} pages, {sum(map(len, bodies)) // len(bodies):,} bytes each"
    )
    with ProcessPoolExecutor(1, PROCESSES) as process:
        verdicts, judging = process.submit(judging_alone, bodies).result()
    print_heading(*COLUMNS)
    print_row("Judging alone", f"{verdicts:,}", f"{judging:.1f}", *[""] * 4)
    with market(Vendors(bodies, options.pages), options.hosts, DELAY, BRAND) as (root, pipe):
        report("First week", UPDATE, root, pipe, judging)
        report("Unchanged week", UPDATE, root, pipe, 0)


def memory(options: argparse.Namespace) -> None:
    """The corpus's pages repeat. The default judge reads each once, and its answer is copied to the rest."""
    print(f"{options.many_hosts} hosts of {options.pages} pages")
    print_heading(*COLUMNS)
    with market(Vendors(_bodies(options), options.pages), options.many_hosts, DELAY, BRAND) as (root, pipe):
        report("First week", (sys.executable, "-m", "benchmark.crawling.repeated_pages"), root, pipe, None)
        report("Unchanged week", UPDATE, root, pipe, 0)


def sitemaps(options: argparse.Namespace) -> None:
    """One host that lists very many addresses, with no delay."""
    print_heading("Addresses", "Seconds", "Memory (MiB)")
    for urls in (options.urls // 10, options.urls):
        with market(partial(vast_site, urls), 1, 0) as (root, _):
            took = run_once([*UPDATE, root])
        print_row(f"{urls:,}", f"{took.seconds:.1f}", f"{took.megabytes:.0f}")


def _bodies(options: argparse.Namespace) -> list[bytes]:
    return list(map(rebranded, html_pages(options.corpus)))


def main() -> None:
    parts = {part.__name__: part for part in (weeks, memory, sitemaps)}
    parser = corpus_parser(__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--pages", type=int, default=50, help="for each host")
    parser.add_argument("--hosts", type=int, default=5, help="for weeks")
    parser.add_argument("--many-hosts", type=int, default=200, help="for memory")
    parser.add_argument("--urls", type=int, default=1_000_000, help="for sitemaps")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    for name in options.parts or parts:
        print(f"\n{name}: {parts[name].__doc__}", flush=True)
        parts[name](options)


if __name__ == "__main__":
    main()
