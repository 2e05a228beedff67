"""The weekly run's speed and memory, against loopback hosts that serve the corpus's real HTML pages.

The judge answers at once. The whole update also finds each new page's ranking, and writes the store.
"""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from datetime import date, timedelta
from functools import partial
from itertools import pairwise
from multiprocessing.connection import Connection
from pathlib import Path

from benchmark.corpus import corpus_pages, corpus_parser
from benchmark.loopback import PROCESSES, Vendors, market, reply, sitemap
from biasindex import method
from biasindex.judge.interface import Usage
from biasindex.judge.verdict import Assessment, JudgeIdentity
from biasindex.project import Project

URLS_PER_SITEMAP = 50_000


def vast_site(urls: int, host: int, path: str, head: bytes) -> bytes:
    """One page in 10,000 is a comparison."""
    origin = "http://" + head.lower().split(b"host: ")[1].split(b"\r")[0].decode()
    if path == "/sitemap.xml":
        return sitemap((f"/map/{n}" for n in range(0, urls, URLS_PER_SITEMAP)), "sitemapindex", "sitemap")
    if not path.startswith("/map/"):
        return reply(b"<p>" + b"A page that compares Acme with Bolt. " * 9)
    first = int(path.removeprefix("/map/"))
    numbers = range(first, min(urls, first + URLS_PER_SITEMAP))
    return sitemap(f"{origin}/{'templates' if n % 10_000 else 'compare'}/a-weekly-plan-{n}" for n in numbers)


class InstantJudge:
    identity = JudgeIdentity("instant", "none")
    concurrency = 1

    def __init__(self) -> None:
        self.usage = Usage()

    def assess(self, document: object, publisher: object) -> Assessment:
        self.usage.requests += 1
        return Assessment(method.COMPARISON, 1, dict.fromkeys(method.QUESTION_KEYS, 0.0))


def one_week(root: Path, week: int) -> str:
    from biasindex.update import update

    judge = InstantJudge()
    started, cpu = time.monotonic(), time.process_time()
    summary = update(Project(root), judge=judge, today=date(2027, 1, 4) + timedelta(weeks=week))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    read = sum(page.text_hash is not None for page in summary.run.observations)
    wall, cpu = time.monotonic() - started, time.process_time() - cpu
    return (
        f"{read} pages read, {judge.usage.requests} judge calls; "
        f"whole update {wall:.1f} s ({cpu:.1f} s of CPU), peak {peak:.0f} MB"
    )


def measure(name: str, root: Path, pipe: Connection, week: int, delay: float) -> None:
    with ProcessPoolExecutor(1, mp_context=PROCESSES) as process:
        print(f"{name}: {process.submit(one_week, root, week).result()}")
    pipe.send(True)
    times = pipe.recv()
    if delay:
        floor = (max(map(len, times)) - 1) * delay
        span = max(host[-1] for host in times) - min(host[0] for host in times)
        gap = min(later - earlier for host in times for earlier, later in pairwise(host))
        print(
            f"  first to last request {span:.1f} s, {span / floor:.2f} times the politeness floor "
            f"of {floor:.0f} s; shortest gap at a host {gap:.3f} s"
        )


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--hosts", type=int, default=200)
    parser.add_argument("--pages", type=int, default=50, help="for each host; 0 skips the two weeks")
    parser.add_argument("--urls", type=int, default=1_000_000, help="in one host's sitemaps; 0 skips it")
    options = parser.parse_args()
    if options.pages:
        html = [page.read_bytes() for page in corpus_pages(options.corpus) if page.is_html]
        vendors, size = Vendors(html, options.pages), sum(map(len, html)) / len(html)
        print(f"{options.hosts} hosts of {options.pages} pages, {size / 1000:.0f} kB each on average")
        delay = method.MIN_SECONDS_BETWEEN_REQUESTS
        with market(vendors, options.hosts, delay) as (root, pipe):
            measure("First week", root, pipe, 0, delay)
            measure("Unchanged week", root, pipe, 1, delay)
    for urls in (options.urls // 10, options.urls) if options.urls else ():
        with market(partial(vast_site, urls), 1, 0) as (root, pipe):
            measure(f"Sitemaps of {urls:,} URLs, no delay", root, pipe, 0, 0)


if __name__ == "__main__":
    main()
