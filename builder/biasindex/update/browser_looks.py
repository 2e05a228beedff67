"""Looking at pages in a browser, and knowing when an earlier look still holds."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date

from biasindex.browser.chromium import Chromium, NoBrowser
from biasindex.browser.missing_parts import MissingParts
from biasindex.browser.parts import PartCache, WebParts, are_unchanged
from biasindex.browser.rendering import Renderer
from biasindex.company import Company
from biasindex.crawl.client import Client
from biasindex.crawl.connection import listed_origins
from biasindex.crawl.fetched import Page
from biasindex.read.document import Document
from biasindex.read.encoding import as_utf8

# A script that never changes may still go by the date.
TRUST_SIGHTING_DAYS = 84


@dataclass(frozen=True, slots=True)
class Sighting:
    """A look at a page, with digests of all that went into it."""

    day: date
    page_digest: str
    fingerprints: Mapping[str, str]
    lacks: MissingParts = field(default_factory=MissingParts)

    def is_of(self, page: Page) -> bool:
        return self.page_digest == _digest(page)


def _digest(page: Page) -> str:
    return hashlib.sha256(f"{page.url} {page.canonical}".encode() + (page.body or b"")).hexdigest()[:32]


class Viewer:
    """`no_browser` says why there is none, once one was wanted."""

    def __init__(self, today: date) -> None:
        self.no_browser = ""
        self._today = today
        self._chromium = Chromium()
        self._shelf = PartCache()
        self._parts: dict[str, WebParts] = {}

    async def is_available(self) -> bool:
        try:
            if not self.no_browser:
                await self._chromium.started()
        except NoBrowser as error:
            self.no_browser = str(error)
        return not self.no_browser

    async def still_holds(self, client: Client, company: Company, sighting: Sighting) -> bool:
        """As far as the page's scripts, style sheets and data go."""
        is_recent = 0 <= (self._today - sighting.day).days <= TRUST_SIGHTING_DAYS
        return is_recent and await are_unchanged(sighting.fingerprints, self._parts_for(client, company))

    async def look(
        self, client: Client, company: Company, page: Page, read: Document
    ) -> tuple[Page, Document, Sighting]:
        """The page with its scripts' links added, and its text as seen. Raises FetchError or NoBrowser."""
        markup = as_utf8(page.body or b"", page.charset)
        if page.is_markdown or (page.is_markdown is None and not markup.lstrip().startswith(b"<")):
            return page, read, Sighting(self._today, _digest(page), {})  # Plain text hides nothing.
        parts = self._parts_for(client, company)
        renderer = Renderer(self._chromium, parts, client.user_agent, client.settings.browser_seconds)
        seen = await renderer.render(page.url, markup, read)
        sighting = Sighting(self._today, _digest(page), seen.fingerprints, seen.lacks)
        return replace(page, body=markup + seen.links), seen.document, sighting

    async def rest(self) -> None:
        """Closes the browser. It can then be used in another event loop."""
        await self._chromium.close()
        self._chromium = Chromium()
        self._parts.clear()

    def _parts_for(self, client: Client, company: Company) -> WebParts:
        if company.domain not in self._parts:
            self._parts[company.domain] = WebParts(client, self._shelf, listed_origins(company))
        return self._parts[company.domain]
