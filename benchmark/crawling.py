"""The weekly run's speed and memory, against loopback hosts that serve the corpus's real HTML pages.

The judge answers at once. The whole update also finds each new page's ranking, and writes the store.
"""

import argparse
import asyncio
import gzip
import json
import multiprocessing
import resource
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from datetime import date, timedelta
from functools import partial
from itertools import pairwise
from multiprocessing.connection import Connection
from pathlib import Path

from biasindex import method
from biasindex.judge.interface import Usage
from biasindex.judge.verdict import Assessment, JudgeIdentity
from biasindex.project import Project

URLS_PER_SITEMAP = 50_000
PROCESSES = multiprocessing.get_context("spawn")


def reply(body: bytes = b"", status: str = "200 OK", headers: str = "") -> bytes:
    head = f"HTTP/1.1 {status}\r\nContent-Type: text/html\r\nContent-Length: {len(body)}\r\n{headers}\r\n"
    return head.encode() + body


def sitemap(paths: Iterator[str], root: str = "urlset", entry: str = "url") -> bytes:
    entries = "".join(f"<{entry}><loc>{path}</loc><lastmod>2027-01-01</lastmod></{entry}>" for path in paths)
    return reply(f"<{root}>{entries}</{root}>".encode())


class Vendors:
    """Each host has the next `pages` of the corpus, gzipped as real servers send them."""

    def __init__(self, corpus: Path, pages: int) -> None:
        self.pages = pages
        self.bodies = [path.read_bytes() for path in sorted(corpus.glob("pages/w*.gz"))]

    def __call__(self, host: int, path: str, head: bytes) -> bytes:
        if path == "/sitemap.xml":
            return sitemap(f"/vs/rival-{number}" for number in range(self.pages))
        if not path.startswith("/vs/rival-"):
            return reply(b"<html></html>")
        if b"if-none-match" in head.lower():
            return reply(status="304 Not Modified")
        body = self.bodies[(host * self.pages + int(path.rpartition("-")[2])) % len(self.bodies)]
        return reply(body, headers='Content-Encoding: gzip\r\nETag: "1"\r\n')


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


def serve(answer: Callable[[int, str, bytes], bytes], hosts: int, pipe: Connection) -> None:
    """Sends the ports. Then each message is answered with every host's request times since the last."""
    times: list[list[float]] = [[] for _ in range(hosts)]

    async def talk(host: int, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            while head := await reader.readuntil(b"\r\n\r\n"):
                times[host].append(time.monotonic())
                writer.write(answer(host, head.split()[1].decode(), head))
        except (asyncio.IncompleteReadError, ConnectionError):
            writer.close()

    async def run() -> None:
        servers = [await asyncio.start_server(partial(talk, host), "127.0.0.1", 0) for host in range(hosts)]
        pipe.send([server.sockets[0].getsockname()[1] for server in servers])
        while await asyncio.to_thread(pipe.recv):
            pipe.send(times)
            times[:] = [[] for _ in times]

    asyncio.run(run())


@contextmanager
def market(answer: Callable[..., bytes], hosts: int, delay: float) -> Iterator[tuple[Path, Connection]]:
    pipe, far_end = PROCESSES.Pipe()
    server = PROCESSES.Process(target=serve, args=(answer, hosts, far_end), daemon=True)
    server.start()
    with tempfile.TemporaryDirectory() as folder:
        site = Path(folder) / "site"
        site.mkdir()
        listed = [
            {"domain": f"v{port}.example", "hosts": [f"http://127.0.0.1:{port}"]} for port in pipe.recv()
        ]
        (site / "companies.yml").write_text(json.dumps(listed))
        (site / "site.toml").write_text(f"[crawl]\ndelay_seconds = {delay}\n")
        try:
            yield Path(folder), pipe
        finally:
            server.kill()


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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, default=Path("../shared/corpus"))
    parser.add_argument("--hosts", type=int, default=200)
    parser.add_argument("--pages", type=int, default=50, help="for each host; 0 skips the two weeks")
    parser.add_argument("--urls", type=int, default=1_000_000, help="in one host's sitemaps; 0 skips it")
    options = parser.parse_args()
    if options.pages:
        vendors = Vendors(options.corpus, options.pages)
        if not vendors.bodies:
            parser.error(f"{options.corpus} has no pages/w*.gz. Name the corpus with --corpus.")
        size = sum(len(gzip.decompress(body)) for body in vendors.bodies) / len(vendors.bodies)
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
