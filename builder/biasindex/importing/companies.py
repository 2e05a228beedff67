"""A release's companies: its own rows, filled out from the project and from the pages' hosts."""

from collections.abc import Collection

from biasindex.company import Company
from biasindex.domains import clean_host, site_of, url_host
from biasindex.importing.cells import problem
from biasindex.importing.company_list import CompanyList, CompanyRow, name_and_category
from biasindex.importing.pages import ReleasePages
from biasindex.project.companies import refuse_shared_hosts
from biasindex.store.records import CompanyResult

_CUT_SHORT = (
    "It is cut short, or from another release: download both again. "
    "If it is meant to hold only some, add --sample"
)


def release_companies(
    listing: CompanyList,
    pages: ReleasePages,
    known: dict[str, Company],
    dropped_before: Collection[str],
    imported_before: Collection[str],
) -> list[CompanyResult]:
    unnamed = CompanyRow("The project", {}, monitored=False)
    rows = {domain: unnamed for domain in imported_before if listing.has_dropped(domain)}
    rows |= {
        domain: CompanyRow(row[0], name_and_category(row), monitored=_is_seen(domain, pages, dropped_before))
        for domain, row in pages.first_rows.items()
    }
    rows |= listing.rows
    for domain in pages.self_promotion_only.keys() - pages.current.keys():
        rows.pop(domain, None)
    companies = dict(known)
    for domain, row in rows.items():
        earlier = known[domain].model_dump() if domain in known else {"domain": domain}
        companies[domain] = Company(**earlier | row.fields)
    # A dropped company's hosts may since have gone to another.
    dropped = {domain: companies.pop(domain) for domain, row in rows.items() if not row.monitored}
    refuse_shared_hosts(
        (rows[domain].place if domain in rows else "The project", companies[domain])
        for domain in sorted(companies, key=rows.__contains__)
    )
    _adopt_hosts(companies, pages, fixed={domain for domain, row in rows.items() if "hosts" in row.fields})
    return [
        CompanyResult(
            dropped.get(domain) or companies[domain],
            row.status,
            row.monitored,
            # Candidates that have no row were not read.
            row.partly_discovered or (row.candidate_pages > 0 and not pages.current[domain]),
        )
        for domain, row in sorted(rows.items())
    ]


def refuse_missing_rows(listing: CompanyList, pages: ReleasePages, pages_name: str) -> None:
    """A file that is cut at the end of a row looks whole, and the rows that it lost may hold the flags."""
    # Our own download has no pages of a dropped company.
    if any(row.is_our_download for row in listing.rows.values()):
        for domain, (place, _) in pages.first_rows.items():
            if domain not in listing.rows:
                raise problem(place, "domain", f"the companies file lacks {domain}. {_CUT_SHORT}")
    for domain, row in listing.rows.items():
        counts = {}
        if row.is_our_download or (row.monitored and row.status == "ok"):
            counts["compare_pages"] = row.compare_pages, pages.comparisons[domain]
        if row.is_our_download:
            held = pages.current[domain] + pages.self_promotion_only[domain]
            counts["candidate_pages"] = row.candidate_pages, held
        for column, (counted, found) in counts.items():
            if found < counted:
                shortfall = f"{domain} has {counted:,}, but {pages_name} holds {found:,}."
                raise problem(row.place, column, f"{shortfall} {_CUT_SHORT}")


def _is_seen(domain: str, pages: ReleasePages, dropped_before: Collection[str]) -> bool:
    """A dropped company's pages stay current, so it is back only if they were seen with the newest."""
    if domain in dropped_before and pages.last_seen.get(domain) != pages.last_day:
        return False
    return pages.current[domain] > 0


def _adopt_hosts(companies: dict[str, Company], pages: ReleasePages, fixed: set[str]) -> None:
    """Give each company the hosts of its pages, unless they are somebody else's."""
    hostless = [domain for domain, company in companies.items() if not company.hosts]
    owners = {site: domain for domain, company in companies.items() for site in company.sites}
    for (domain, site), (url, place) in pages.first_on_site.items():
        if domain not in companies:
            continue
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
