"""From one address to its `PageReading`: fetched, read, and looked at in a browser where that matters."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace

from biasindex.browser.chromium import NoBrowser
from biasindex.browser.rendering import may_be_drawn_by_scripts
from biasindex.company import Company
from biasindex.crawl.client import Client
from biasindex.crawl.failure import FetchError
from biasindex.crawl.fetched import Page
from biasindex.crawl.receiving import Vet
from biasindex.read.document import Document
from biasindex.read.page import read_page
from biasindex.update.browser_looks import Viewer
from biasindex.update.cache import Cache
from biasindex.update.error_pages import refuse_outage
from biasindex.update.reading import PageReading


class Fetcher:
    def __init__(self, cache: Cache, viewer: Viewer) -> None:
        self._cache = cache
        self.viewer = viewer
        self._reading_turn = asyncio.Lock()

    async def fetch(
        self, client: Client, company: Company, url: str, vet: Vet, *, must_see: bool
    ) -> PageReading:
        """With `must_see`, a page that a browser can't draw as visitors get it is unread."""
        try:
            reading = await self._reading(client, company, url, vet, must_see)
        except FetchError as failure:
            return PageReading().after(failure)
        if must_see and reading.lacks.own_hiding:
            return reading.after(FetchError("not_drawn", reading.lacks.own_hiding))
        return reading

    async def drawn_links(self, client: Client, company: Company, home: Page) -> tuple[str, ...]:
        """The links of a home page that is a shell. Raises FetchError for a notice, or if it stays empty."""
        with _surprises_as_failures():
            document = await self._document(home)
        refuse_outage(document)
        if document.skip_reason != "empty_shell":
            return ()
        reading, _ = self._cache.last_reading(company.domain, home.url)
        is_unchanged = reading and reading.sighting and reading.sighting.is_of(home)
        if not (reading and is_unchanged and await self._may_stand(client, company, reading, must_see=False)):
            reading = await self._read(client, company, home.url, home, must_see=False)
        if not (reading.sighting or reading.links):
            raise FetchError("empty_shell")
        return reading.links

    async def rest(self) -> None:
        """It can then be used in another event loop."""
        self._reading_turn = asyncio.Lock()
        await self.viewer.rest()

    async def _reading(
        self, client: Client, company: Company, url: str, vet: Vet, must_see: bool
    ) -> PageReading:
        last, validators = self._cache.last_reading(company.domain, url)
        if last and not await self._may_stand(client, company, last, must_see):
            last, validators = None, None
        page = await client.page(url, vet, validators)
        if last and page.body is None:
            return last
        if last and last.sighting and last.sighting.is_of(page):
            self._cache.renew_reading(company.domain, url, page.validators)
            return last
        return await self._read(client, company, url, page, must_see)

    async def _may_stand(self, client: Client, company: Company, last: PageReading, must_see: bool) -> bool:
        """If the page itself has not changed."""
        if last.sighting:
            return await self.viewer.still_holds(client, company, last.sighting)
        return not ((must_see or last.skip_reason == "empty_shell") and await self.viewer.is_available())

    async def _read(
        self, client: Client, company: Company, url: str, page: Page, must_see: bool
    ) -> PageReading:
        with _surprises_as_failures():
            document = await self._document(page)
            reading = PageReading.of(url, page, document, company)
            wanted = may_be_drawn_by_scripts(document, page.body or b"") or (
                must_see and not reading.is_unread
            )
            if wanted and await self.viewer.is_available():
                needed = must_see or document.skip_reason == "empty_shell"
                with suppress(NoBrowser, *(() if needed else (FetchError,))):
                    page, document, sighting = await self.viewer.look(client, company, page, document)
                    reading = replace(PageReading.of(url, page, document, company), sighting=sighting)
        self._cache.save_reading(company.domain, url, reading, document, page.validators)
        return reading

    async def _document(self, page: Page) -> Document:
        async with self._reading_turn:
            # Reading stalls the event loop, so requests get a step between any two pages.
            await asyncio.sleep(0)
            return read_page(page.body or b"", markdown=page.is_markdown, charset=page.charset)


@dataclass
class SiteInspector:
    """Reads for one company's discovery. `homes` are the home pages that it was shown."""

    fetcher: Fetcher
    client: Client
    company: Company
    homes: list[str] = field(default_factory=list)

    def refuse_outage(self, body: bytes) -> None:
        with _surprises_as_failures():
            refuse_outage(read_page(body))

    async def drawn_links(self, home: Page) -> tuple[str, ...]:
        self.homes.append(home.url)
        return await self.fetcher.drawn_links(self.client, self.company, home)


@contextmanager
def _surprises_as_failures() -> Iterator[None]:
    try:
        yield
    except FetchError:
        raise
    except Exception as error:  # One page's surprise must not cost every other page its week.
        raise FetchError("fetch_failed", f"reading it raised {type(error).__name__}", 200) from error
