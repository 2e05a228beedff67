"""Working on many companies at once, through one client."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from biasindex.company import Company
from biasindex.crawl.client import Client
from biasindex.crawl.connection import listed_origins
from biasindex.errors import BiasIndexError
from biasindex.project.settings import Settings
from biasindex.update.progress import ProgressBar
from biasindex.update.subjects import Subject

T = TypeVar("T")
_LOOKUPS_AT_ONCE = 64


def client_for(
    settings: Settings, listed: Iterable[Company], routes: Mapping[str, str] | None = None
) -> Client:
    origins = {origin for company in listed for origin in listed_origins(company)}
    return Client(settings.crawl, settings.base_url, origins, routes)


def for_each(
    subjects: Sequence[Subject],
    work: Callable[[Client, Subject], Awaitable[T]],
    client: Client,
    bar: ProgressBar,
    tidy: Callable[[], Awaitable[None]] | None = None,
) -> list[T]:
    """Works on many companies at once, then closes the client. Fails if no host answered at all."""
    places = asyncio.Semaphore(client.settings.companies_at_once)

    async def one(subject: Subject) -> T:
        async with places:
            result = await work(client, subject)
        bar.advance()
        return result

    async def everyone() -> list[T]:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_LOOKUPS_AT_ONCE))
        try:
            return await asyncio.gather(*map(one, subjects))
        finally:
            await client.close()
            if tidy:
                await tidy()

    bar.expect(len(subjects))
    results = asyncio.run(everyone())
    if client.first_silence and not client.replies:
        raise BiasIndexError(
            f"No host answered ({client.first_silence}). Nothing was changed. "
            "Check the network, and the hosts in companies.yml."
        )
    return results
