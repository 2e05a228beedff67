"""Finding a company's candidate pages in its sitemaps and on its home pages."""

from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol
from urllib.parse import urljoin, urlsplit

from pydantic import Base64Bytes

from biasindex.company import Company
from biasindex.crawl.addresses import MAX_URL_CHARS, clean_url
from biasindex.crawl.candidates import might_be_candidate
from biasindex.crawl.client import Client, Page
from biasindex.crawl.failure import FetchError
from biasindex.crawl.frontier import MAX_WITH_VARIANTS, Frontier
from biasindex.crawl.links import links_of
from biasindex.crawl.locales import sitemap_language
from biasindex.crawl.sitemap import SitemapReader
from biasindex.domains import has_web_scheme, registrable_domain, site_of

MAX_SITEMAPS = 2_000
MAX_SITEMAP_DEPTH = 8
# Enough to sample a language's pages from.
SITEMAPS_PER_LANGUAGE = 5
_NOTICE_BYTES = 2**16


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


class ListingJournal(Protocol):
    """Where finished listings are kept, so that a resumed run need not fetch them again."""

    def listing(self, url: str) -> Listing | None: ...

    def save_listing(self, url: str, listing: Listing) -> None: ...


class Discovery:
    """`run` fills the frontier. Each of `gaps` then says why pages may be missing from it."""

    def __init__(
        self,
        client: Client,
        company: Company,
        frontier: Frontier,
        notes: ListingJournal | None,
        inspector: Inspector | None = None,
    ) -> None:
        self.found_sitemap = False
        self.gaps: list[str] = []
        self.home: HomePage | None = None
        self._client = client
        self._company = company
        self._frontier = frontier
        self._notes = notes
        self._inspector = inspector
        self._has_pages: dict[str, bool] = {}
        self._by_language: dict[str, set[str]] = defaultdict(set)

    async def run(self) -> None:
        await self._walk(list(self._company.sitemaps))
        for host in self._company.crawl_hosts:
            try:
                await self._search(await self._origin(host))
            except FetchError as failure:
                self.gaps.append(f"{host}: {failure}")

    async def _origin(self, host: str) -> str:
        """Some sites answer only under "www."."""
        if "://" in host:
            return host
        bare, www = f"https://{host}", f"https://www.{host}"
        failure = (await self._client.robots(bare)).failure
        if failure and failure.status is None and registrable_domain(host) == host:
            return bare if (await self._client.robots(www)).failure else www
        return bare

    async def _search(self, origin: str) -> None:
        robots = await self._client.robots(origin)
        robots.require_known()
        named = filter(None, (clean_url(url, origin) for url in robots.sitemaps))
        mapped = await self._walk(list(named))
        mapped = mapped or await self._walk([f"{origin}/sitemap.xml"], guessed=True)
        home = await self._noted(f"{origin}/", self._read_home)
        self.home = self.home or home.home
        self._frontier.add_linked(home.pages, listed=True)
        if home.failure and not (mapped and home.is_elsewhere):
            self.gaps.append(f"{origin}/: {home.failure}")

    async def _walk(self, roots: list[str], *, guessed: bool = False) -> bool:
        """Whether these sitemaps, or those below them, list any page of the company's."""
        mapped = any(self._has_pages.get(url) for url in roots)
        queue = deque((url, 0) for url in self._unseen(roots))
        while queue and not self._frontier.overflowed:
            url, depth = queue.popleft()
            listing = await self._noted(url, self._read_sitemap)
            self._frontier.add_listed(listing.pages, language := sitemap_language(url))
            mapped |= listing.lists_own_pages and not language
            if listing.failure:
                self.gaps.append(f"{url}: {listing.failure}")
            elif listing.is_no_sitemap and (depth or not guessed):
                self.gaps.append(f"{url}: Not a sitemap")
            # A stale line in robots.txt is common, and says nothing about today's pages.
            elif listing.is_gone and (depth or url in self._company.sitemaps):
                self.gaps.append(f"{url}: The sitemap is gone (404 or 410)")
            if depth < MAX_SITEMAP_DEPTH:
                queue.extend((child, depth + 1) for child in self._unseen(listing.sitemaps))
            elif listing.sitemaps:
                self.gaps.append(f"{url}: Indexes are nested more than {MAX_SITEMAP_DEPTH} deep")
        self._has_pages |= dict.fromkeys(roots, mapped)
        self.found_sitemap |= mapped
        return mapped

    def _unseen(self, urls: list[str]) -> list[str]:
        new = [url for url in dict.fromkeys(urls) if url not in self._has_pages]
        new = list(filter(self._is_worth_reading, new))
        room = max(0, MAX_SITEMAPS - len(self._has_pages))
        if new[room:]:
            self.gaps.append(f"{new[room]}: There are more than {MAX_SITEMAPS} sitemaps")
        self._has_pages |= dict.fromkeys(new[:room], False)
        return new[:room]

    def _is_worth_reading(self, url: str) -> bool:
        if url in self._frontier.exclusions or urlsplit(url).path.lower() == "/robots.txt":
            return False
        if not (language := sitemap_language(url)) or url in self._company.sitemaps:
            return True
        alike = self._by_language[f"{site_of(url)} {language}"]
        alike.add(url)
        return len(alike) <= SITEMAPS_PER_LANGUAGE

    async def _noted(self, url: str, read: Callable[[str], Awaitable[Listing]]) -> Listing:
        if self._notes and (listing := self._notes.listing(url)):
            return listing
        listing = await read(url)
        if self._notes and not listing.failure:
            self._notes.save_listing(url, listing)
        return listing

    async def _read_home(self, url: str) -> Listing:
        try:
            page = await self._client.page(url, self._frontier.vet)
            drawn = await self._inspector.drawn_links(page) if self._inspector else ()
        except FetchError as failure:
            is_elsewhere = failure.reason in ("off_site", "led_away", "not_a_page")
            return Listing(failure=str(failure) if failure.unread else "", is_elsewhere=is_elsewhere)
        home = HomePage(page.url, page.body or b"", page.charset)
        is_named = self._company.company and self._company.product_names
        return Listing([*links_of(home.body, page.url).candidates, *drawn], home=None if is_named else home)

    async def _read_sitemap(self, url: str) -> Listing:
        collector = _Collector(url, self._company, self._frontier)
        reader = SitemapReader(collector.on_page, collector.on_sitemap)
        start = bytearray()

        def write(chunk: bytes) -> None:
            start.extend(chunk[: _NOTICE_BYTES - len(start)])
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
