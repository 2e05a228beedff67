"""Finding a result's company and page in the index. Standings are passed on, never worked out here."""

import difflib
from collections.abc import Sequence
from contextlib import suppress
from urllib.parse import urlsplit

from biasindex import method
from biasindex.crawl.locales import split_region
from biasindex.domains import clean_domain, site_of
from biasindex.errors import BiasIndexError
from biasindex.sift.index_sources import IndexSource, project_sites
from biasindex.sift.reply import IndexEntry, Json

# Every other field goes with each result, so that no standing is passed on without its doubts.
_ONLY_IN_LOOK_UPS = (
    *("aliases", "hosts", "product_names", "category", "band", "questions", "methodology", "methodology_url"),
    *("red_flags_by_question", "percent_flagged_by_question"),
)


class IndexLookup:
    """A snapshot. It reads the list of companies at once, and a company's pages when first needed."""

    def __init__(self, source: IndexSource) -> None:
        self._source = source
        self._companies: dict[str, Json] = {}
        self._by_site: dict[str, str] = {}
        self._pages: dict[str, dict[str, IndexEntry]] = {}
        self._by_spelling: dict[str, dict[object, IndexEntry]] = {}
        for company in source.companies():
            # The domain goes into a path, so one that is no domain is left out.
            with suppress(ValueError):
                self._companies[clean_domain(str(company.get("domain")))] = company
        # A listed host goes before another company's alias.
        for key in ("aliases", "hosts", "domain"):
            for domain, company in self._companies.items():
                self._by_site |= dict.fromkeys(_sites(company.get(key)), domain)

    def entries_for(self, urls: Sequence[str]) -> tuple[list[IndexEntry | None], list[str]]:
        """An entry for each address on an indexed company's host, and a warning for each failed read."""
        domains = [self._domain_at(url) for url in urls]
        unread = [domain for domain in dict.fromkeys(domains) if domain and domain not in self._pages]
        self._source.expect(unread)
        problems = [problem for problem in map(self._read_pages, unread) if problem]
        return [self._entry(*pair) if pair[0] else None for pair in zip(domains, urls, strict=True)], problems

    def look_up(self, typed: str, max_pages: int | None) -> Json:
        """A company's record, by its domain, a host, an address or its name."""
        wanted = typed.strip()[:2048]
        names = {
            str(company.get("company")).casefold(): domain for domain, company in self._companies.items()
        }
        domain = self._domain_at(wanted) or names.get(wanted.casefold())
        if domain and (record := self._source.company(domain)):
            lists = {key: record.get(key, []) for key in ("pages", "other_pages")}
            shown = {key: pages[:max_pages] for key, pages in lists.items()}
            left_out = sum(len(lists[key]) - len(shown[key]) for key in lists)
            return {"found": True} | record | shown | {"pages_left_out": left_out}
        nearest = difflib.get_close_matches(wanted.casefold()[:100], [*self._companies, *names], cutoff=0.75)
        return {
            "found": False,
            "message": "This company is not in the index, which says nothing about how fair it is.",
            "similar": list(dict.fromkeys(names.get(near, near) for near in nearest)),
        }

    def _domain_at(self, address: str) -> str:
        return next((self._by_site.get(site, "") for site in _sites(address)), "")

    def _standing(self, domain: str) -> Json:
        return {
            name: value for name, value in self._companies[domain].items() if name not in _ONLY_IN_LOOK_UPS
        }

    def _read_pages(self, domain: str) -> str:
        """Returns what went wrong, if anything."""
        try:
            record = self._source.company(domain) or {}
        except BiasIndexError as error:
            return f"The pages of {domain} were not looked up. {error}"
        standing = self._standing(domain)
        entries = [IndexEntry(standing, "not_scored", page) for page in record.get("other_pages", ())]
        entries += [IndexEntry(standing, "scored", _named(page)) for page in record.get("pages", ())]
        self._pages[domain] = {str((entry.page or {}).get("url")): entry for entry in entries}
        return ""

    def _entry(self, domain: str, url: str) -> IndexEntry:
        if domain not in self._pages:
            return IndexEntry(self._standing(domain), "lookup_failed")
        known = self._pages[domain].get(url) or self._spelt_otherwise(domain, url)
        return known or IndexEntry(self._standing(domain), "not_in_index")

    def _spelt_otherwise(self, domain: str, url: str) -> IndexEntry | None:
        """Parsing all of a company's addresses is slow, so it waits until one is not found as it is."""
        if domain not in self._by_spelling:
            self._by_spelling[domain] = {_key(each): entry for each, entry in self._pages[domain].items()}
        return self._by_spelling[domain].get(_key(url))


def may_hold(place: str, urls: Sequence[str]) -> bool:
    known = project_sites(place)
    return known is None or not known.isdisjoint(_sites(list(urls)))


def _sites(listed: object) -> list[str]:
    sites = []
    for host in listed if isinstance(listed, list) else [listed]:
        with suppress(ValueError):
            sites += [site_of(host)] if isinstance(host, str) else []
    return sites


def _key(url: str) -> object:
    """The same for any spelling of an address. Another region's copy may say other things."""
    from biasindex.crawl.addresses import clean_url, page_key  # Loads httpx.

    if not (cleaned := clean_url(url)):
        return url
    path = urlsplit(cleaned).path
    region = path.removesuffix(split_region(path)[1]).lower().replace("_", "-")
    return region, page_key(cleaned)


def _named(page: Json) -> Json:
    """An agent can't know what q1 to q5 ask, so the red flags and unclear answers are also given by name."""
    answers = page.get("answers")
    given = answers if isinstance(answers, dict) else {}
    by_key = dict(zip(method.QUESTION_KEYS, map(given.get, method.QUESTION_IDS), strict=True))
    return page | {
        "flags": [key for key, answer in by_key.items() if answer == "yes"],
        "unclear_questions": [key for key, answer in by_key.items() if answer == "unclear"],
    }
