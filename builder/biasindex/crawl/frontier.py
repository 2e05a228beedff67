"""The pages to check for one company, each once."""

import re
from collections.abc import Callable, Iterable
from urllib.parse import unquote, urlsplit

from biasindex.company import Company
from biasindex.crawl.addresses import AddressPatterns, address_key
from biasindex.crawl.candidates import is_candidate, is_hub
from biasindex.crawl.failure import FetchError
from biasindex.crawl.locales import split_locale
from biasindex.crawl.variants import Variant, Variants

# More than a host can be asked for in a run. These only keep memory bounded.
MAX_CANDIDATES = 20_000
MAX_WITH_VARIANTS = 100_000

_USERS_FOLDER = re.compile(
    r"^/(?:@|(?:community|discussions|forums?|marketplace|profiles?|u|users?)/(?=.))|/templates/(?=.)"
)


class Frontier:
    """`seed` picks which translations and regional copies are sampled."""

    def __init__(self, company: Company, seed: str = "") -> None:
        self.overflowed = False
        self.exclusions = AddressPatterns(company.exclude)
        # The folders that were left out for being the users'.
        self.users_folders: set[str] = set()
        self._company = company
        self._inclusions = AddressPatterns((*company.include, *company.extra_urls))
        self._variants = Variants(seed)
        self._by_key: dict[str, str] = {}
        self._main_pages = 0
        self._listed: set[str] = set()
        self._required: set[str] = set()
        # By address, the locale that each claims.
        self._waiting: dict[str, str] = {}
        self._released: list[str] = []

    def is_ours(self, url: str) -> bool:
        return self._company.owns(url) and url not in self.exclusions and not self._is_users(url)

    def wants(self, url: str) -> bool:
        return is_candidate(url) and self.is_ours(url)

    def lists(self, url: str) -> bool:
        """Whether a sitemap, home page or hub offers this page, under any spelling."""
        return address_key(url) in self._listed

    def vet(self, url: str) -> None:
        """Stops a fetch, or its redirect, before it leaves what may be scored under this name."""
        if not self._company.owns(url):
            raise FetchError("off_site")
        if url in self.exclusions:
            raise FetchError("excluded")
        if self._is_users(url):
            raise FetchError("led_away", "to a folder of users' pages")

    def keep(self, urls: Iterable[str]) -> None:
        """Pages that are checked whatever their address says: known ones, and the publisher's extras."""
        for url in urls:
            if url not in self.exclusions and url not in self._required:
                self._by_key.setdefault(address_key(url), url)
                self._required.add(url)
                self._waiting[url] = split_locale(url)[0]

    def add_listed(self, urls: Iterable[str], language: str = "") -> None:
        """`language` is that of the sitemap, for addresses that name none themselves."""
        for url in filter(self.wants, urls):
            self._add(url, split_locale(url)[0] or language, listed=True)

    def add_linked(self, urls: Iterable[str], *, listed: bool) -> None:
        """A link's query mostly picks a tab or names a campaign, so it makes no second page."""
        for url in sorted(filter(self.wants, urls), key=lambda url: "?" in url):
            bare, locale = url.partition("?")[0], split_locale(url)[0]
            same = address_key(bare) in self._by_key and split_locale(bare)[0] == locale and not is_hub(url)
            self._add(bare if same else url, locale, listed=listed)

    def widen(self, is_new: Callable[[list[Variant]], bool]) -> None:
        self._released += self._variants.release(is_new)

    def take(self) -> list[str]:
        """The pages that have not been handed out yet."""
        urls = self._released + self._variants.choose(self._waiting, self._required)
        self._released, self._waiting = [], {}
        return urls

    def _add(self, url: str, locale: str, *, listed: bool) -> None:
        key = address_key(url)
        if (first := self._by_key.get(key)) is None:
            if self._main_pages >= MAX_CANDIDATES or len(self._by_key) >= MAX_WITH_VARIANTS:
                self.overflowed = True
                return
            self._main_pages += not locale
            self._by_key[key] = url
            self._waiting[url] = locale
        elif first in self._waiting and first not in self._required:
            # A page beats its Markdown source, and a plain sitemap beats a translated one.
            self._by_key[key] = best = url if first.endswith(".md") else first
            self._waiting[best] = min(locale, self._waiting.pop(first))
        if listed:
            self._listed.add(key)

    def _is_users(self, url: str) -> bool:
        folder = _USERS_FOLDER.search(unquote(urlsplit(split_locale(url)[1]).path).lower())
        if folder is None or url in self._inclusions:
            return False
        self.users_folders.add(folder[0])
        return True
