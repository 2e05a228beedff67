"""The pages to check for one company, each once."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterable
from urllib.parse import unquote, urlsplit

from biasindex.company import Company
from biasindex.crawl.addresses import AddressPatterns, address_key, is_other_format, plain_key
from biasindex.crawl.candidates import is_candidate, is_paging
from biasindex.crawl.failure import FetchError
from biasindex.crawl.locales import split_locale
from biasindex.crawl.look_alikes import LookAlikes
from biasindex.crawl.variants import Variant, Variants

# More than a host can be asked for in a run. These only keep memory bounded.
MAX_CANDIDATES = 20_000
MAX_WITH_VARIANTS = 100_000

_USERS_FOLDER = re.compile(
    r"^/(?:@|(?:community|discussions|forums?|marketplace|profiles?|u|users?)/(?=.))|/templates/(?=.)"
)


class Frontier:
    """`seed` picks which translations, regional copies and look-alikes are sampled."""

    def __init__(self, company: Company, seed: str = "") -> None:
        self.overflowed = False
        self.exclusions = AddressPatterns(company.exclude)
        # The folders that were left out for being the users'.
        self.users_folders: set[str] = set()
        self.look_alikes = LookAlikes(seed)
        self._company = company
        self._inclusions = AddressPatterns((*company.include, *company.extra_urls))
        self._variants = Variants(seed)
        self._by_key: dict[str, str] = {}
        # The key of the first address that has each plain key.
        self._by_plain_key: dict[str, str] = {}
        self._main_pages = 0
        # By key, the spellings that are offered.
        self._listed: dict[str, set[str]] = defaultdict(set)
        self._required: set[str] = set()
        # By address, the locale that each claims.
        self._waiting: dict[str, str] = {}
        self._released: list[str] = []

    def is_ours(self, url: str) -> bool:
        return self._company.owns(url) and url not in self.exclusions and not self._is_users(url)

    def wants(self, url: str) -> bool:
        return is_candidate(url) and self.is_ours(url)

    def is_news(self, url: str) -> bool:
        """Whether it is wanted, and resembles no address that we have."""
        return plain_key(url) not in self._by_plain_key and self.wants(url)

    def lists(self, url: str, pages: Container[str]) -> bool:
        """Whether a sitemap, home page or hub offers it, under a spelling that is no other of the `pages`."""
        spellings = self._listed.get(address_key(url), set())
        return url in spellings or (
            url not in self.look_alikes.twins and any(s not in pages for s in spellings)
        )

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
                self._by_plain_key.setdefault(plain_key(url), address_key(url))
                self._required.add(url)
                self._waiting[url] = split_locale(url)[0]

    def add_listed(self, urls: Iterable[str], language: str = "") -> None:
        """`language` is that of the sitemap, for addresses that name none themselves."""
        for url in filter(self.wants, urls):
            self._add(url, split_locale(url)[0] or language, listed=True)

    def add_linked(self, urls: Iterable[str], *, listed: bool) -> None:
        """A link's query mostly picks a tab or names a campaign, so it only makes a look-alike."""
        for url in sorted(filter(self.wants, urls), key=lambda url: "?" in url):
            key = self._by_plain_key.get(plain_key(url))
            if key and "?" in url and address_key(url) not in self._by_key and not is_paging(url):
                twin = self._by_key[key]
                self._add_look_alike(url, twin)
                for each in (url, twin) if listed else ():
                    self._listed[address_key(each)].add(url)
            else:
                self._add(url, split_locale(url)[0], listed=listed)

    def widen(self, is_new: Callable[[list[Variant]], bool]) -> None:
        self._released += self._variants.release(is_new)

    def take(self) -> list[str]:
        """The pages that have not been handed out yet."""
        urls = self._released + self._variants.choose(self._waiting, self._required)
        self._released, self._waiting = [], {}
        return urls + self.look_alikes.take()

    def _add(self, url: str, locale: str, *, listed: bool) -> None:
        key = address_key(url)
        if (first := self._by_key.get(key)) is None:
            if self._main_pages >= MAX_CANDIDATES or len(self._by_key) >= MAX_WITH_VARIANTS:
                self.overflowed = True
                return
            self._main_pages += not locale
            self._by_key[key] = url
            self._by_plain_key.setdefault(plain_key(url), key)
            self._waiting[url] = locale
        else:
            if first in self._waiting and first not in self._required:
                # A page beats its other formats, and a plain sitemap beats a translated one.
                self._by_key[key] = url if is_other_format(first) and not is_other_format(url) else first
                self._waiting[self._by_key[key]] = min(locale, self._waiting.pop(first))
            best = self._by_key[key]
            other = first if best == url else url
            if unquote(urlsplit(other).path) != unquote(urlsplit(best).path):
                self._add_look_alike(other, best)
        if listed:
            self._listed[key].add(url)

    def _add_look_alike(self, url: str, twin: str) -> None:
        if url not in self._required and len(self.look_alikes.twins) < MAX_WITH_VARIANTS:
            self.look_alikes.add(url, twin)

    def _is_users(self, url: str) -> bool:
        folder = _USERS_FOLDER.search(unquote(urlsplit(split_locale(url)[1]).path).lower())
        if folder is None or url in self._inclusions:
            return False
        self.users_folders.add(folder[0])
        return True
