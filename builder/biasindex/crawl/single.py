"""Fetching the pages that a person or an agent asks for, one by one."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from threading import Lock
from typing import NamedTuple

import httpx

from biasindex.crawl.client import Client
from biasindex.crawl.connection import origin_of
from biasindex.crawl.failure import Unfetched
from biasindex.crawl.pace import MAX_PAUSE_SECONDS
from biasindex.crawl.settings import CrawlSettings
from biasindex.domains import site_of
from biasindex.errors import BiasIndexError

# After this long a site's robots.txt is read again, and its refusals are forgotten.
MEMORY_SECONDS = 600


class FetchedPage(NamedTuple):
    body: bytes
    url: str
    charset: str | None
    is_markdown: bool | None = None


@dataclass
class _Site:
    client: Client
    known_since: float = field(default_factory=time.monotonic)
    turn: Lock = field(default_factory=Lock)


class PageFetcher:
    """Keeps each site's pace and robots.txt from one page to the next. Any thread may call it.

    `allow_private` lets a given address be private. A redirect to a private origin not given never is.
    """

    def __init__(self, settings: CrawlSettings, base_url: str = "", *, allow_private: bool) -> None:
        self._given: set[str] = set()
        self._new_client = partial(Client, settings, base_url, self._given if allow_private else ())
        self._sites: dict[str, _Site] = {}

    def fetch(self, url: str) -> FetchedPage:
        try:
            self._given.add(origin := origin_of(url))
            site = self._sites.setdefault(site_of(origin), _Site(self._new_client()))
        except (httpx.InvalidURL, ValueError):
            raise BiasIndexError(f"{url!r} is not a web address. Check it.") from None
        # A thread of its own, because the caller may be inside an event loop already.
        with site.turn, ThreadPoolExecutor(1) as thread:
            if time.monotonic() - site.known_since > MEMORY_SECONDS:
                time.sleep(min(site.client.delay(origin), MAX_PAUSE_SECONDS))
                site.client, site.known_since = self._new_client(), time.monotonic()
            return thread.submit(asyncio.run, _fetch(site.client, url)).result()


async def _fetch(client: Client, url: str) -> FetchedPage:
    try:
        page = await client.page(url)
    except Unfetched as failure:
        raise BiasIndexError(f"{url}: {failure}. Check the address, or save the page as a file.") from None
    finally:
        await client.close()
    return FetchedPage(page.body or b"", page.url, page.charset, page.is_markdown)
