"""The first step: find, fetch and read a company's pages."""

import asyncio
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from biasindex.company import Company
from biasindex.crawl.addresses import clean_url, is_other_format, plain_key, shuffled
from biasindex.crawl.candidates import is_hub, is_paging, last_name
from biasindex.crawl.client import Client
from biasindex.crawl.discovery import Discovery, ListingJournal
from biasindex.crawl.frontier import MAX_CANDIDATES, Frontier
from biasindex.crawl.listings import Inspector
from biasindex.crawl.locales import split_locale
from biasindex.crawl.variants import Variant
from biasindex.domains import site_of
from biasindex.store.records import Observation
from biasindex.update.cache import Cache
from biasindex.update.fetch import Fetcher, SiteInspector
from biasindex.update.names.learner import NameLearner, owners_by_name
from biasindex.update.progress import ProgressBar
from biasindex.update.reading import PageReading
from biasindex.update.repeats import Repeats
from biasindex.update.subjects import Subject

# How many links may lie between a sitemap or home page and a comparison.
MAX_LINK_DEPTH = 50


@dataclass(frozen=True)
class Crawl:
    """One company's pages, by address. Each of `gaps` says why some may be missing."""

    subject: Subject
    readings: dict[str, PageReading]
    # The addresses that a sitemap, home page or hub offers.
    listed: set[str]
    found_sitemap: bool
    gaps: list[str]
    users_folders: list[str]
    homes: list[str]


async def discover(
    client: Client,
    subject: Subject,
    journal: ListingJournal | None = None,
    seed: str = "",
    inspector: Inspector | None = None,
) -> tuple[Frontier, Discovery]:
    frontier = Frontier(subject.company, seed)
    frontier.keep(url for url, seen in subject.known.items() if _is_watched(seen) and frontier.is_ours(url))
    frontier.keep(filter(None, map(clean_url, subject.company.extra_urls)))
    discovery = Discovery(client, subject.given, frontier, journal, inspector)
    await discovery.run()
    return frontier, discovery


def _is_watched(seen: Observation) -> bool:
    """A sample that showed nothing new makes way for another."""
    was_sample = seen.skip_reason in ("copy", "not_english", "redirected") and split_locale(seen.url)[0]
    was_look_alike = not seen.verdict_key and ("?" in seen.url or is_other_format(seen.url))
    return seen.skip_reason != "gone" and not (was_sample or was_look_alike)


class Crawler:
    """Each reading is handed to `on_reading` once its text is cached, and again with the final names.

    With `wait_for_names`, one that may teach the company a name is handed on only then, as a look-alike is.
    """

    def __init__(
        self,
        listed: Iterable[Company],
        cache: Cache,
        fetcher: Fetcher,
        on_reading: Callable[[Company, str, PageReading], None],
        bar: ProgressBar,
        *,
        wait_for_names: bool,
    ) -> None:
        self._wait_for_names = wait_for_names
        self._owners = owners_by_name(listed)
        self._cache = cache
        self._on_reading = on_reading
        self._bar = bar
        self._fetcher = fetcher

    async def crawl(self, client: Client, subject: Subject) -> Crawl:
        company, seed = subject.company, str(self._cache.today)
        journal = self._cache.journal(company)
        inspector = SiteInspector(self._fetcher, client, company)
        frontier, discovery = await discover(client, subject, journal, seed, inspector)
        learner = NameLearner(subject, discovery.home, self._owners)
        readings: dict[str, PageReading] = {}
        # Text that a browser once showed to be hidden must not come back with the page's next edit.
        seen = {url for url, before in subject.known.items() if before.seen_in_browser}
        offers: set[tuple[str, frozenset[str]]] = set()
        repeats = Repeats(frontier, readings, subject.known)

        async def read_in_turn(urls: list[str]) -> None:
            for url in urls:
                if (reading := journal.reading(url)) is None:
                    reading = await self._fetcher.fetch(
                        client, company, url, frontier.vet, must_see=url in seen
                    )
                    if not reading.failure:
                        journal.save_reading(url, reading)
                # A site's menu repeats on every page, and is held in memory once.
                readings[url] = replace(reading, links=tuple(map(sys.intern, reading.links)))
                may_repeat = url in frontier.look_alikes.twins
                if not may_repeat and (not self._wait_for_names or learner.can_judge_now(reading)):
                    self._on_reading(learner.company, url, reading)
                self._bar.advance()

        for _ in range(MAX_LINK_DEPTH + 1):
            if not (urls := frontier.take()):
                break
            self._bar.expect(len(urls))
            await asyncio.gather(*map(read_in_turn, _queues(urls, subject, seed)))
            repeated = repeats.among(urls)
            _follow_links(frontier, {url: readings[url] for url in sorted(urls)}, offers)
            for url in repeated:
                del readings[url]
            frontier.widen(lambda sample: _shows_new_text(sample, readings))
        readings |= subject.moved_pages(readings)
        learner.finish(readings, self._cache.document)
        subject = replace(subject, company=learner.company)
        for url, reading in readings.items():
            self._on_reading(subject.company, url, reading)
        gaps = discovery.gaps
        answers = {reading.skip_reason for reading in readings.values()}
        if answers == {"gone"} and discovery.home_is_gone and not discovery.found_sitemap:
            gaps.append("Every address answers 404 or 410, even the home page")
        if frontier.overflowed:
            gaps.append(f"There are more than {MAX_CANDIDATES} candidates")
        if beyond := frontier.take():
            gaps.append(f"{beyond[0]}: More than {MAX_LINK_DEPTH} links away")
        listed = {url for url in readings if frontier.lists(url, readings)}
        return Crawl(
            subject,
            readings,
            listed,
            discovery.found_sitemap,
            gaps,
            sorted(frontier.users_folders),
            inspector.homes,
        )


def _queues(urls: list[str], subject: Subject, seed: str) -> list[list[str]]:
    """One for each host. New pages go first, and the rest change order daily so that none starves."""
    new = [url for url in urls if url not in subject.known]
    queues = defaultdict(list)
    for url in new + shuffled(subject.known.keys() & urls, seed):
        queues[site_of(url)].append(url)
    return list(queues.values())


def _follow_links(
    frontier: Frontier, readings: Mapping[str, PageReading], offers: set[tuple[str, frozenset[str]]]
) -> None:
    """A hub's paging may be endless, so it is left at a page that `offers` just what another did."""
    by_hubs: dict[str, None] = {}
    by_others: dict[str, None] = {}
    for url, reading in readings.items():
        if not (is_hub(url) or is_hub(reading.final_url or url)):
            by_others |= dict.fromkeys(reading.links)
            continue
        name = last_name(url)
        onward = [link for link in reading.links if last_name(link) != name]
        offer = url.rpartition(name)[0] + name, frozenset(map(plain_key, onward))
        onward += [
            link for link in reading.links if plain_key(link) == plain_key(url) and not is_paging(link)
        ]
        by_hubs |= dict.fromkeys(onward if offer in offers else reading.links)
        offers.add(offer)
    frontier.add_linked(by_hubs, listed=True)
    frontier.add_linked(by_others, listed=False)


def _shows_new_text(sample: list[Variant], readings: Mapping[str, PageReading]) -> bool:
    """Whether it has English that no twin has, or leaves the language of pages without twins unknown."""
    pairs = [(readings[url], readings[twin] if twin else None) for url, twin in sample]
    return all(not twin and page.skip_reason != "not_english" for page, twin in pairs) or any(
        page.hash_to_judge and not (twin and twin.fingerprint == page.fingerprint) for page, twin in pairs
    )
