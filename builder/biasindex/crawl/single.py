"""Fetching one page that a person or an agent asked for."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

import httpx

from biasindex.crawl.client import Client
from biasindex.crawl.connection import origin_of
from biasindex.crawl.failure import Unfetched
from biasindex.crawl.settings import CrawlSettings
from biasindex.errors import BiasIndexError


class FetchedPage(NamedTuple):
    body: bytes
    url: str
    charset: str | None


def fetch_page(url: str, settings: CrawlSettings, base_url: str = "", *, allow_private: bool) -> FetchedPage:
    """`allow_private` lets this address be private. A redirect to another private origin never is."""
    listed = []
    with suppress(httpx.InvalidURL, ValueError):
        listed = [origin_of(url)] if allow_private else []
    # A thread of its own, because the caller may be inside an event loop already.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, _fetch(Client(settings, base_url, listed), url)).result()


async def _fetch(client: Client, url: str) -> FetchedPage:
    try:
        page = await client.page(url)
    except Unfetched as failure:
        raise BiasIndexError(f"{url}: {failure}. Check the address, or save the page as a file.") from None
    finally:
        await client.close()
    return FetchedPage(page.body or b"", page.url, page.charset)
