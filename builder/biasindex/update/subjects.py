"""What a run starts from: the companies to check, and what the store knows of them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from biasindex.company import Company
from biasindex.crawl.addresses import address_key
from biasindex.domains import clean_domain, site_of
from biasindex.errors import InputError
from biasindex.inputs import did_you_mean
from biasindex.store.records import CompanyResult, Observation
from biasindex.store.store import Store
from biasindex.update.reading import PageReading


@dataclass(frozen=True)
class Subject:
    """A company to check, and what the store knows of it."""

    # As it is listed, with the names that were learned for it.
    company: Company
    given: Company
    known: dict[str, Observation]
    last_checked: date | None
    # The aliases that were once its domain, and are no longer searched.
    former_domains: frozenset[str] = frozenset()
    last_searched: date | None = None

    def moved_pages(self, readings: Mapping[str, PageReading]) -> dict[str, PageReading]:
        """A page on a former domain leads to its twin on the new one, even if the old site doesn't say so."""
        old = {url for url in readings if site_of(url) in self.former_domains}
        twins = {_path(url): each for url, each in readings.items() if url not in old and each.hash_to_judge}
        return {url: twins[_path(url)] for url in old if _path(url) in twins}


def _path(url: str) -> str:
    return address_key(url).removeprefix(site_of(url))


def choose(listed: Sequence[Company], typed: Iterable[str]) -> list[Company]:
    """The companies named by domain or alias, or all of them."""
    by_name = {name: company for company in listed for name in (*company.aliases, company.domain)}
    chosen = {}
    for text in typed:
        try:
            company = by_name[clean_domain(text)]
        except (KeyError, ValueError):
            raise InputError(f"{text!r} is not in companies.yml. {did_you_mean(text, by_name)}") from None
        chosen[company.domain] = company
    return list(chosen.values() or listed)


def subjects_of(companies: Iterable[Company], store: Store) -> list[Subject]:
    known: dict[str, dict[str, Observation]] = defaultdict(dict)
    for observation in store.current_observations():
        known[observation.domain][observation.url] = observation
    checked, stored = store.last_checked(), store.current_companies()
    subjects = []
    for company in companies:
        former = [alias for alias in company.aliases if alias in stored]
        # The first run under a new domain takes over from the old one.
        domains = [*(alias for alias in former if stored[alias].listed), company.domain]
        before = next((stored[domain] for domain in reversed(domains) if domain in stored), None)
        pages = {url: seen for domain in domains for url, seen in known[domain].items()}
        if domains[1:]:
            pages = {url: seen._replace(domain=company.domain) for url, seen in pages.items()}
        subjects.append(
            Subject(
                before.named(company) if before else company,
                company,
                pages,
                max(filter(None, map(checked.get, domains)), default=None),
                frozenset(former) - set(map(site_of, company.crawl_hosts)),
                before.last_searched if before else None,
            )
        )
    return subjects


def dropped_companies(
    store: Store, listed: Iterable[Company], only: Iterable[Company] | None = None
) -> list[CompanyResult]:
    """The domains that are no longer listed. With `only`, just the former domains of those companies."""
    domains = {company.domain for company in listed}
    former = {alias for company in only or () for alias in company.aliases}
    return [
        CompanyResult(result.company, result.status, listed=False)
        for domain, result in store.current_companies().items()
        if result.listed and domain not in domains and (only is None or domain in former)
    ]
