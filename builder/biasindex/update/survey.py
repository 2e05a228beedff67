"""What a run starts from, and one company's way from there to its candidate pages."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import date
from typing import TypeVar

from biasindex.company import Company
from biasindex.crawl.addresses import clean_url
from biasindex.crawl.client import Client
from biasindex.crawl.connection import listed_origins
from biasindex.crawl.discovery import Discovery, Notes
from biasindex.crawl.frontier import Frontier
from biasindex.domains import clean_domain
from biasindex.errors import BiasIndexError, InputError
from biasindex.inputs import suggest
from biasindex.project.settings import Settings
from biasindex.store.records import Observation
from biasindex.store.store import Store
from biasindex.update.progress import Bar

T = TypeVar("T")
_LOOKUPS_AT_ONCE = 64


@dataclass(frozen=True)
class Subject:
    """A company to check, and what the store knows of it."""

    company: Company
    known: dict[str, Observation]
    last_checked: date | None


def choose(listed: Sequence[Company], typed: Iterable[str]) -> list[Company]:
    """The companies named by domain or alias, or all of them."""
    by_name = {name: company for company in listed for name in (*company.aliases, company.domain)}
    chosen = {}
    for text in typed:
        try:
            company = by_name[clean_domain(text)]
        except (KeyError, ValueError):
            raise InputError(f"{text!r} is not in companies.yml. {suggest(text, by_name)}") from None
        chosen[company.domain] = company
    return list(chosen.values() or listed)


def subjects_of(companies: Iterable[Company], store: Store) -> list[Subject]:
    known: dict[str, dict[str, Observation]] = defaultdict(dict)
    for observation in store.current_observations():
        known[observation.domain][observation.url] = observation
    checked = store.last_checked()
    return [Subject(company, known[company.domain], checked.get(company.domain)) for company in companies]


async def discover(client: Client, subject: Subject, notes: Notes | None) -> tuple[Frontier, Discovery]:
    frontier = Frontier(subject.company)
    frontier.keep(
        url for url, seen in subject.known.items() if seen.skip_reason != "gone" and frontier.is_ours(url)
    )
    frontier.keep(filter(None, map(clean_url, subject.company.extra_urls)))
    discovery = Discovery(client, subject.company, frontier, notes)
    await discovery.run()
    return frontier, discovery


def client_for(
    settings: Settings, listed: Iterable[Company], routes: Mapping[str, str] | None = None
) -> Client:
    origins = {origin for company in listed for origin in listed_origins(company)}
    return Client(settings.crawl, settings.base_url, origins, routes)


def for_each(
    subjects: Sequence[Subject], work: Callable[[Client, Subject], Awaitable[T]], client: Client, bar: Bar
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

    bar.expect(len(subjects))
    results = asyncio.run(everyone())
    if client.first_silence and not client.replies:
        raise BiasIndexError(
            f"No host answered ({client.first_silence}). Nothing was changed. "
            "Check the network, and the hosts in companies.yml."
        )
    return results
