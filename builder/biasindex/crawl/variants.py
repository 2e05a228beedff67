"""Translations and regional copies: each folder is sampled, and fetched whole if the sample is new to us."""

from collections import defaultdict
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from biasindex.crawl.addresses import address_key, shuffled
from biasindex.crawl.locales import is_foreign_locale, remoteness, split_locale
from biasindex.domains import site_of

# A page that has a twin outside its folder is nearly always a copy or a translation of it.
SAMPLE_WITH_TWINS = 2
SAMPLE_WITHOUT_TWINS = 20


class Variant(NamedTuple):
    """`twin` is the main page of the same address, if there is one."""

    url: str
    twin: str | None


@dataclass
class _Folder:
    sample: list[Variant] = field(default_factory=list)
    rest: list[Variant] = field(default_factory=list)


class Variants:
    """`seed` picks the samples, so that each run can try others."""

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._mains: dict[str, str] = {}
        self._folders: dict[tuple[str, str, bool], _Folder] = defaultdict(_Folder)

    def choose(self, locales: Mapping[str, str], required: Container[str]) -> list[str]:
        """Of these addresses, each given with its locale, the ones to fetch now."""
        chosen = set()
        in_turn = sorted(shuffled(locales, self._seed), key=lambda url: url not in required)
        for url in sorted(
            in_turn, key=lambda url: (is_foreign_locale(locales[url]), remoteness(locales[url]))
        ):
            locale, key = locales[url], address_key(split_locale(url)[1])
            twin = self._mains.get(key)
            if not locale or not (twin or is_foreign_locale(locale)):
                self._mains[key] = url
                chosen.add(url)
                continue
            folder = self._folders[site_of(url), locale, bool(twin)]
            if url in required or len(folder.sample) < (SAMPLE_WITH_TWINS if twin else SAMPLE_WITHOUT_TWINS):
                folder.sample.append(Variant(url, twin))
                chosen.add(url)
            else:
                folder.rest.append(Variant(url, twin))
        return [url for url in locales if url in chosen]

    def release(self, is_new: Callable[[list[Variant]], bool]) -> list[str]:
        """The rest of each folder whose sample has shown more than copies and translations."""
        released = []
        for folder in self._folders.values():
            if folder.rest and is_new(folder.sample):
                released += [variant.url for variant in folder.rest]
                folder.rest.clear()
        return released
