"""Fetching the pages that a person or an agent asks for, one by one."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from threading import Lock
from typing import NamedTuple, TypeVar

import httpx

from biasindex.crawl.client import Client
from biasindex.crawl.connection import origin_of
from biasindex.crawl.failure import FetchError
from biasindex.crawl.pace import MAX_PAUSE_SECONDS
from biasindex.crawl.settings import CrawlSettings
from biasindex.domains import site_of
from biasindex.errors import BiasIndexError

T = TypeVar("T")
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
        return self.run(url, partial(_fetch, url))

    def run(self, url: str, work: Callable[[Client], Awaitable[T]]) -> T:
        """Does `work` with the client of this address's site, when it is that site's turn."""
        try:
            self._given.add(origin := origin_of(url))
            site = self._sites.setdefault(site_of(origin), _Site(self._new_client()))
        except (httpx.InvalidURL, ValueError):
            raise BiasIndexError(f"{url!r} is not a web address. Check it.") from None
        with site.turn:
            if time.monotonic() - site.known_since > MEMORY_SECONDS:
                time.sleep(min(site.client.delay(origin), MAX_PAUSE_SECONDS))
                site.client, site.known_since = self._new_client(), time.monotonic()
            return run_in_own_loop(_then_close(site.client, work))


def run_in_own_loop(work: Coroutine[None, None, T]) -> T:
    """On a thread of its own, because the caller may be inside an event loop already."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()


async def _then_close(client: Client, work: Callable[[Client], Awaitable[T]]) -> T:
    try:
        return await work(client)
    finally:
        await client.close()


async def _fetch(url: str, client: Client) -> FetchedPage:
    try:
        page = await client.page(url)
    except FetchError as failure:
        raise BiasIndexError(f"{url}: {failure}. Check the address, or save the page as a file.") from None
    return FetchedPage(page.body or b"", page.url, page.charset, page.is_markdown)
