"""The pages to check for one company, each once."""

from collections.abc import Iterable
from urllib.parse import urlsplit

from biasindex.company import Company
from biasindex.crawl.addresses import Exclusions, page_key
from biasindex.crawl.candidates import is_candidate, is_hub
from biasindex.crawl.failure import Unfetched
from biasindex.crawl.locales import is_translation, split_region

# More than a host can be asked for in a run. It only keeps memory bounded.
MAX_CANDIDATES = 20_000


class Frontier:
    def __init__(self, company: Company) -> None:
        self.overflowed = False
        self._company = company
        self.exclusions = Exclusions(company.exclude)
        self._by_key: dict[str, str] = {}
        self._settled: set[str] = set()
        self._waiting: dict[str, None] = {}

    def is_ours(self, url: str) -> bool:
        return self._company.owns(url) and url not in self.exclusions

    def wants(self, url: str) -> bool:
        return self.is_ours(url) and is_candidate(url) and not is_translation(url)

    def vet(self, url: str) -> None:
        """Stops a fetch, or its redirect, before it leaves what may be scored under this name."""
        if not self._company.owns(url):
            raise Unfetched("off_site")
        if url in self.exclusions:
            raise Unfetched("excluded")

    def keep(self, urls: Iterable[str]) -> None:
        """Pages that are checked whatever their address says: known ones, and the publisher's extras."""
        for url in urls:
            if url not in self.exclusions and url not in self._settled:
                self._by_key.setdefault(page_key(url), url)
                self._settled.add(url)
                self._waiting[url] = None

    def add_listed(self, urls: Iterable[str]) -> None:
        for url in filter(self.wants, urls):
            key = page_key(url)
            twin = self._by_key.get(key)
            if twin is None and len(self._by_key) >= MAX_CANDIDATES:
                self.overflowed = True
            elif twin is None or (twin not in self._settled and _remoteness(url) < _remoteness(twin)):
                self._waiting.pop(twin or url, None)
                self._by_key[key] = url
                self._waiting[url] = None

    def add_linked(self, urls: Iterable[str]) -> None:
        """A link's query mostly picks a tab or names a campaign, so it makes no second page."""
        for url in sorted(urls, key=lambda url: "?" in url):
            if is_hub(url) or page_key(url.partition("?")[0]) not in self._by_key:
                self.add_listed([url])

    def take(self) -> list[str]:
        """The pages that have not been handed out yet."""
        urls, self._waiting = list(self._waiting), {}
        self._settled.update(urls)
        return urls


def _remoteness(url: str) -> int:
    return split_region(urlsplit(url).path)[0]
