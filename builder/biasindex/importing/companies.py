"""A release's companies: its own rows, filled out from the store and from the pages' hosts."""

from collections.abc import Iterable
from typing import Any

from biasindex.company import Company
from biasindex.domains import clean_domain, clean_host, site_of, url_host
from biasindex.importing import cells
from biasindex.importing.cells import cell, problem, required_cell
from biasindex.importing.pages import ReleasePages
from biasindex.importing.release import PlacedRow
from biasindex.project.companies import refuse_shared_hosts
from biasindex.store.records import CompanyResult


def release_companies(
    rows: Iterable[PlacedRow], pages: ReleasePages, known: dict[str, Company]
) -> tuple[list[CompanyResult], bool]:
    """The companies, and whether the release says that it holds only a sample of their pages."""
    given = _given_companies(rows)
    for domain in pages.left_out.keys() - pages.current_domains:
        given.pop(domain, None)
    for (domain, _), (_, place) in pages.first_on_site.items():
        given.setdefault(domain, (place, {"domain": domain, "listed": domain in pages.current_domains}))
    companies = dict(known)
    for domain, (_, details) in given.items():
        earlier = known[domain].model_dump() if domain in known else {}
        companies[domain] = Company(
            **earlier | {key: details[key] for key in details.keys() & Company.model_fields}
        )
    refuse_shared_hosts(
        (given[domain][0] if domain in given else "The project", companies[domain])
        for domain in sorted(companies, key=given.__contains__)
    )
    _adopt_hosts(
        companies, pages, fixed={domain for domain, (_, details) in given.items() if "hosts" in details}
    )
    results = [
        CompanyResult(
            companies[domain],
            details.get("status", "ok"),
            details.get("listed", True),
            # Candidates that have no row were not read.
            details.get("partly", False)
            or (details.get("has_candidates", False) and domain not in pages.current_domains),
        )
        for domain, (_, details) in sorted(given.items())
    ]
    return results, any(details.get("sample") for _, details in given.values())


def _given_companies(rows: Iterable[PlacedRow]) -> dict[str, tuple[str, dict[str, Any]]]:
    given: dict[str, tuple[str, dict[str, Any]]] = {}
    for row in rows:
        domain = required_cell(row, "domain", clean_domain)
        read = {
            "domain": domain,
            "company": cell(row, "company", cells.text),
            "category": cell(row, "category", cells.text),
            "hosts": cell(row, "hosts", lambda typed: [*map(clean_host, cells.names(typed))] or None),
            "aliases": cell(row, "aliases", lambda typed: [*map(clean_domain, cells.names(typed))]),
            "product_names": cell(row, "product_names", cells.names),
            "status": cell(row, "status", cells.status),
            "partly": cell(row, "partly_discovered", cells.truth),
            "has_candidates": cell(row, "candidate_pages", cells.is_above_zero),
            "sample": cell(row, "sample", cells.truth),
            "listed": cell(row, "monitored", cells.truth),
        }
        details = {key: value for key, value in read.items() if value is not None}
        if given.setdefault(domain, (row[0], details))[1] != details:
            raise problem(row[0], "domain", f"an earlier row has {domain} with other values. Keep one")
    return given


def _adopt_hosts(companies: dict[str, Company], pages: ReleasePages, fixed: set[str]) -> None:
    """Give each company the hosts of its pages, unless they are somebody else's."""
    hostless = [domain for domain, company in companies.items() if not company.hosts]
    owners = {site: domain for domain, company in companies.items() for site in company.sites}
    for (domain, site), (url, place) in pages.first_on_site.items():
        labels = site.split(".")
        parents = (".".join(labels[start:]) for start in range(len(labels)))
        owner = next((owners[parent] for parent in parents if parent in owners), None)
        if owner not in (None, domain):
            raise problem(place, "url", f"{site} belongs to {owner}, not to {domain}. Correct the row")
        if owner is None and domain in fixed:
            raise problem(place, "url", f"{site} is not a host of {domain}. Add it to the company's hosts")
        company = companies[domain]
        if site not in map(site_of, company.hosts):
            try:
                host = clean_host(url_host(url) if ":" not in site else url)
            except ValueError as error:
                raise problem(place, "url", str(error)) from None
            companies[domain] = Company.model_validate(
                company.model_dump() | {"hosts": (*company.hosts, host)}
            )
            owners[site] = domain
    for domain in hostless:
        companies[domain] = _with_own_domain(companies[domain])


def _with_own_domain(company: Company) -> Company:
    """A company without hosts is crawled at its domain. Gaining some, unless for staging, keeps it."""
    hosts = company.hosts
    if not hosts or company.domain in map(site_of, hosts) or any("://" in host for host in hosts):
        return company
    return Company.model_validate(company.model_dump() | {"hosts": (company.domain, *hosts)})
