"""Finding a company's candidate pages in its sitemaps and on its home pages."""

from collections import defaultdict, deque
from collections.abc import Awaitable, Callable
from typing import Protocol
from urllib.parse import urlsplit

from biasindex.company import Company
from biasindex.crawl.addresses import clean_url
from biasindex.crawl.client import Client
from biasindex.crawl.failure import FetchError
from biasindex.crawl.frontier import Frontier
from biasindex.crawl.listings import HomePage, Inspector, Listing, ListingReader
from biasindex.crawl.locales import sitemap_language
from biasindex.domains import registrable_domain, site_of

MAX_SITEMAPS = 2_000
MAX_SITEMAP_DEPTH = 8
# Enough to sample a language's pages from.
SITEMAPS_PER_LANGUAGE = 5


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
        journal: ListingJournal | None,
        inspector: Inspector | None = None,
    ) -> None:
        self.found_sitemap = False
        self.home_is_gone = False
        self.gaps: list[str] = []
        self.home: HomePage | None = None
        self._client = client
        self._company = company
        self._frontier = frontier
        self._journal = journal
        self._reader = ListingReader(client, company, frontier, inspector)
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
        home = await self._journaled(f"{origin}/", self._reader.home)
        self.home = self.home or home.home
        self.home_is_gone |= home.is_gone
        self._frontier.add_linked(home.pages, listed=True)
        if home.failure and not (mapped and home.is_elsewhere):
            self.gaps.append(f"{origin}/: {home.failure}")

    async def _walk(self, roots: list[str], *, guessed: bool = False) -> bool:
        """Whether these sitemaps, or those below them, list any page of the company's."""
        mapped = any(self._has_pages.get(url) for url in roots)
        queue = deque((url, 0) for url in self._unseen(roots))
        while queue and not self._frontier.overflowed:
            url, depth = queue.popleft()
            listing = await self._journaled(url, self._reader.sitemap)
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

    async def _journaled(self, url: str, read: Callable[[str], Awaitable[Listing]]) -> Listing:
        if self._journal and (listing := self._journal.listing(url)):
            return listing
        listing = await read(url)
        if self._journal and not listing.failure:
            self._journal.save_listing(url, listing)
        return listing
