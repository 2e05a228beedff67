"""Fetching and reading one company's pages."""

import asyncio
import hashlib
from collections import defaultdict
from dataclasses import dataclass

from biasindex.crawl.candidates import is_hub
from biasindex.crawl.client import Client, Page
from biasindex.crawl.failure import Unfetched
from biasindex.crawl.frontier import MAX_CANDIDATES, Frontier
from biasindex.crawl.links import candidate_links
from biasindex.domains import site_of
from biasindex.read.page import read_page
from biasindex.update.cache import Cache, pack
from biasindex.update.journal import Journal
from biasindex.update.progress import Bar
from biasindex.update.stand_ins import refuse_notice
from biasindex.update.survey import Subject, discover
from biasindex.update.visit import Visit

# How many hubs may lie between a sitemap or home page and a comparison.
MAX_HUB_DEPTH = 5


@dataclass(frozen=True)
class Crawled:
    subject: Subject
    visits: dict[str, Visit]
    found_sitemap: bool
    gaps: list[str]


class Visitor:
    """All visitors share one `desk`, at which one page is read at a time."""

    def __init__(self, client: Client, subject: Subject, cache: Cache, desk: asyncio.Lock, bar: Bar) -> None:
        self._client = client
        self._subject = subject
        self._domain = subject.company.domain
        self._cache = cache
        self._journal = Journal(cache, subject.company)
        self._desk = desk
        self._bar = bar
        self._visits: dict[str, Visit] = {}

    async def crawl(self) -> Crawled:
        frontier, discovery = await discover(self._client, self._subject, self._journal)
        for _ in range(MAX_HUB_DEPTH + 1):
            urls = frontier.take()
            self._bar.expect(len(urls))
            await asyncio.gather(*(self._visit_in_turn(queue, frontier) for queue in self._by_host(urls)))
            frontier.add_linked(link for url in sorted(urls) for link in self._visits[url].links)
        gaps = discovery.gaps
        if frontier.overflowed:
            gaps.append(f"There are more than {MAX_CANDIDATES} candidates")
        if beyond := [url for url in frontier.take() if not is_hub(url)]:
            gaps.append(f"{beyond[0]}: More than {MAX_HUB_DEPTH} hubs away")
        return Crawled(self._subject, self._visits, discovery.found_sitemap, gaps)

    def _by_host(self, urls: list[str]) -> list[list[str]]:
        queues = defaultdict(list)
        for url in sorted(urls, key=self._place_in_line):
            queues[site_of(url)].append(url)
        return list(queues.values())

    def _place_in_line(self, url: str) -> bytes:
        """New pages first. The rest change order daily, so a host that ends early starves none for long."""
        return (
            hashlib.sha256(f"{self._cache.today}{url}".encode()).digest()
            if url in self._subject.known
            else b""
        )

    async def _visit_in_turn(self, urls: list[str], frontier: Frontier) -> None:
        for url in urls:
            visit = self._journal.visit(url)
            if visit is None:
                visit = await self._visit(url, frontier)
                if not visit.failure:
                    self._journal.save_visit(url, visit)
            self._visits[url] = visit
            self._bar.advance()

    async def _visit(self, url: str, frontier: Frontier) -> Visit:
        last, validators = self._cache.last_reading(self._domain, url) or (None, None)
        try:
            page = await self._client.page(url, frontier.vet, validators)
            if last and page.body is None:
                return last
            async with self._desk:
                # Reading stalls the event loop, so requests get a step between any two pages.
                await asyncio.sleep(0)
                visit, packed = _read(url, page)
        except Unfetched as failure:
            return Visit.after(failure)
        self._cache.save_reading(self._domain, url, visit, page.validators, packed)
        return visit


def _read(url: str, page: Page) -> tuple[Visit, bytes]:
    try:
        document = read_page(page.body or b"", markdown=page.is_markdown, charset=page.charset)
        links = candidate_links(page) if is_hub(url) or is_hub(page.url) else []
        reading = Visit.of(document, page.url, links), pack(document)
    except Exception as error:  # One page's surprise must not cost every other page its week.
        raise Unfetched("fetch_failed", f"reading it raised {type(error).__name__}", 200) from error
    refuse_notice(document)
    return reading
