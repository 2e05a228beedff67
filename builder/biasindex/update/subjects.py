"""What a run starts from: the companies to check, and what the store knows of them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from biasindex.company import Company
from biasindex.domains import clean_domain
from biasindex.errors import InputError
from biasindex.inputs import suggest
from biasindex.store.records import CompanyResult, Observation
from biasindex.store.store import Store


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


def dropped_companies(store: Store, listed: Iterable[Company]) -> list[CompanyResult]:
    domains = {company.domain for company in listed}
    return [
        CompanyResult(result.company, result.status, listed=False)
        for domain, result in store.current_companies().items()
        if result.listed and domain not in domains
    ]
