"""Reading one sitemap or home page for the addresses that it lists."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol
from urllib.parse import urljoin

from pydantic import Base64Bytes

from biasindex.company import Company
from biasindex.crawl.addresses import MAX_URL_CHARS, clean_url
from biasindex.crawl.candidates import might_be_candidate
from biasindex.crawl.client import Client
from biasindex.crawl.failure import FetchError
from biasindex.crawl.fetched import Page
from biasindex.crawl.frontier import MAX_WITH_VARIANTS, Frontier
from biasindex.crawl.links import links_of
from biasindex.crawl.sitemap import SitemapReader
from biasindex.domains import has_web_scheme

_ERROR_PAGE_BYTES = 2**16


class HomePage(NamedTuple):
    url: str
    body: Base64Bytes
    charset: str | None


@dataclass(slots=True)
class Listing:
    """What one sitemap or home page gave. With a `failure`, it may have had more."""

    pages: list[str] = field(default_factory=list)
    sitemaps: list[str] = field(default_factory=list)
    lists_own_pages: bool = False
    failure: str = ""
    is_no_sitemap: bool = False
    is_gone: bool = False
    is_elsewhere: bool = False
    # Kept only for a company that has names to learn.
    home: HomePage | None = None


class Inspector(Protocol):
    """Reads what came with status 200. Each method raises FetchError if it is not what visitors get."""

    def refuse_outage(self, body: bytes) -> None: ...

    async def drawn_links(self, home: Page) -> Iterable[str]: ...


class ListingReader:
    def __init__(
        self, client: Client, company: Company, frontier: Frontier, inspector: Inspector | None
    ) -> None:
        self._client = client
        self._company = company
        self._frontier = frontier
        self._inspector = inspector

    async def home(self, url: str) -> Listing:
        try:
            page = await self._client.page(url, self._frontier.vet)
            drawn = await self._inspector.drawn_links(page) if self._inspector else ()
        except FetchError as failure:
            is_elsewhere = failure.reason in ("off_site", "led_away", "not_a_page")
            cause = str(failure) if failure.unread else ""
            return Listing(failure=cause, is_gone=failure.reason == "gone", is_elsewhere=is_elsewhere)
        home = HomePage(page.url, page.body or b"", page.charset)
        is_named = self._company.company and self._company.product_names
        return Listing([*links_of(home.body, page.url).candidates, *drawn], home=None if is_named else home)

    async def sitemap(self, url: str) -> Listing:
        collector = _Collector(url, self._company, self._frontier)
        reader = SitemapReader(collector.on_page, collector.on_sitemap)
        start = bytearray()

        def write(chunk: bytes) -> None:
            start.extend(chunk[: _ERROR_PAGE_BYTES - len(start)])
            reader.write(chunk)

        try:
            with reader:
                await self._client.sitemap(url, write)
        except FetchError as failure:
            if failure.reason == "not_a_page":
                collector.listing.is_no_sitemap = True
                collector.listing.failure = self._outage_in(bytes(start))
            elif failure.reason == "gone":
                collector.listing.is_gone = True
            else:
                collector.listing.failure = str(failure)
        return collector.listing

    def _outage_in(self, body: bytes) -> str:
        """Many sites without a sitemap send a page for any address. A challenge may be hiding one."""
        try:
            if self._inspector:
                self._inspector.refuse_outage(body)
        except FetchError as failure:
            return str(failure)
        return ""


class _Collector:
    """Keeps only what is wanted of a sitemap's addresses, as they stream past."""

    def __init__(self, url: str, company: Company, frontier: Frontier) -> None:
        self.listing = Listing()
        self._url = url
        self._company = company
        self._frontier = frontier

    def on_page(self, written: str) -> None:
        if not written or (self.listing.lists_own_pages and not might_be_candidate(written)):
            return
        try:
            url = written if has_web_scheme(written) else urljoin(self._url, written)
        except ValueError:
            return
        self.listing.lists_own_pages = self.listing.lists_own_pages or self._company.owns(url)
        if len(url) <= MAX_URL_CHARS and self._frontier.wants(url) and (cleaned := clean_url(url)):
            self.listing.pages.append(cleaned)
            if len(self.listing.pages) > MAX_WITH_VARIANTS:
                raise FetchError("too_large", f"more than {MAX_WITH_VARIANTS} candidates")

    def on_sitemap(self, written: str) -> None:
        if len(self.listing.sitemaps) <= MAX_WITH_VARIANTS and (url := clean_url(written, self._url)):
            self.listing.sitemaps.append(url)
